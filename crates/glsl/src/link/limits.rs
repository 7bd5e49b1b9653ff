//! The limits on what passes into, between and out of the stages.

use swizzle_core::Diagnostic;

use crate::locations::{placed, rows};
use crate::{Module, Stage, Storage, Target, Usage, Version, builtins, codes};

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
