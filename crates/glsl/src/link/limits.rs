//! The limits on what passes into, between and out of the stages.

use swizzle_core::Diagnostic;

use crate::locations::{fit_in_rows, placed, rows};
use crate::{Holds, Module, Stage, Storage, Target, Usage, Version, builtins, codes};

/// What Chromium's software renderer has, which is more than common GPUs do. WebGL guarantees far
/// fewer, but working pages go past that.
const MOST_WEBGL_UNIFORM_ROWS: u32 = 4096;

/// Checks the uniforms outside blocks that a WebGL shader uses.
pub(super) fn check_uniforms(module: &Module, diagnostics: &mut Vec<Diagnostic>) {
    if !module.language.target.is_webgl() {
        return;
    }
    let counted = module.declared(Storage::Uniform).map(|it| &module[it]).filter(|it| {
        it.usage.contains(Usage::NAMED)
            && module.types.block(it.ty).is_none()
            && !module.types.holds(it.ty).contains(Holds::OPAQUE)
    });
    let types = counted.clone().map(|it| it.ty).collect();
    if !fit_in_rows(module, types, MOST_WEBGL_UNIFORM_ROWS)
        && let Some(largest) = counted.max_by_key(|it| module.types.locations(it.ty))
    {
        let message = format!(
            "the uniforms of the {} shader need more than {MOST_WEBGL_UNIFORM_ROWS} rows",
            module.stage_name()
        );
        diagnostics.push(codes::TOO_MANY_UNIFORMS.at(largest.span, message));
    }
}

/// Checks the inputs that `consumer` reads.
pub(super) fn check_varyings(consumer: &Module, diagnostics: &mut Vec<Diagnostic>) {
    let language = &consumer.language;
    let read: Vec<_> = consumer
        .declared(Storage::Input)
        .filter(|&it| consumer[it].usage.contains(Usage::NAMED))
        .collect();
    let Some(&last) = read.last() else { return };
    let needed = rows(consumer, read.iter().map(|&it| consumer.varying_type(it)));
    let (most, promise) = match (language.target, language.version) {
        (Target::WebGl1, _) => (8, "WebGL 1 guarantees".into()),
        (Target::WebGl2, _) => (15, "WebGL 2 guarantees".into()),
        (Target::OpenGl, version @ Version::ES_100) => (8, format!("{version} guarantees")),
        (Target::OpenGl, version) if version.is_es() => (15, format!("{version} guarantees")),
        _ => (builtins::limit("gl_MaxVaryingVectors", 0, language), "GPUs have".into()),
    };
    if needed > most {
        let message = format!(
            "the varyings that the {} shader reads need {needed} rows, and {promise} only {most}",
            consumer.stage_name()
        );
        diagnostics.push(codes::TOO_MANY_VARYINGS.at(consumer[last].span, message));
    }
}

/// Checks the vertex inputs and the fragment outputs.
pub(super) fn check_ends(module: &Module, diagnostics: &mut Vec<Diagnostic>) {
    let (storage, what, most) = match module.language.stage {
        Some(Stage::Vertex) if module.language.target.is_webgl() => {
            (Storage::Input, "vertex inputs", 16)
        }
        Some(Stage::Vertex) => (
            Storage::Input,
            "vertex inputs",
            builtins::limit("gl_MaxVertexAttribs", 0, &module.language),
        ),
        Some(Stage::Fragment) => (
            Storage::Output,
            "fragment outputs",
            builtins::limit("gl_MaxDrawBuffers", 0, &module.language),
        ),
        _ => return,
    };
    let mut unplaced = 0_u32;
    for id in module.declared(storage).filter(|&it| module[it].usage.contains(Usage::NAMED)) {
        let size = module.types.locations(module[id].ty);
        let first = placed(module, id).first().map(|it| it.location);
        unplaced = unplaced.saturating_add(if first.is_none() { size } else { 0 });
        let needed = first.map_or(unplaced, |first| first.saturating_add(size));
        if needed > most {
            let message =
                format!("with this, the {what} need {needed} locations, and there are {most}");
            return diagnostics.push(codes::TOO_MANY_LOCATIONS.at(module[id].span, message));
        }
    }
}
