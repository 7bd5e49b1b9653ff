//! Holds the `uniforms` of a material against what its shaders declare. The browser says nothing of
//! a mistake here: the uniform just stays 0.

use rustc_hash::FxHashSet;
use swizzle_core::{Diagnostic, Edit, SourceMap, Span, nearest_name, raw};
use swizzle_glsl::{Module, Storage, Type, Usage};

use crate::engine::Engine;
use crate::evidence::Evidence;
use crate::material::{Material, UniformEntry, Uniforms, ValueKind};
use crate::{CheckedShader, codes};

/// A uniform outside a block that the user's own text declares.
struct Declared<'a> {
    name: &'a str,
    span: Span,
    module: &'a Module,
    ty: Type,
    is_used: bool,
}

fn declared<'a>(shaders: &[&'a CheckedShader], sources: &'a SourceMap) -> Vec<Declared<'a>> {
    let mut all = Vec::new();
    for module in shaders.iter().map(|shader| &shader.module) {
        for variable in module.declared(Storage::Uniform).map(|id| &module[id]) {
            let own = sources
                .editable_span(variable.span)
                .filter(|_| module.types.block(variable.ty).is_none());
            all.extend(own.map(|span| Declared {
                name: sources.text(span),
                span: variable.span,
                module,
                ty: variable.ty,
                is_used: variable.usage.contains(Usage::NAMED),
            }));
        }
    }
    all
}

pub fn check(
    material: &Material,
    Uniforms { entries, is_complete }: &Uniforms,
    shaders: &[&CheckedShader],
    sources: &SourceMap,
    evidence: Evidence,
) -> Vec<Diagnostic> {
    let (declared, mut diagnostics) = (declared(shaders, sources), Vec::new());
    let given: FxHashSet<_> = entries.iter().map(|entry| &*entry.name).collect();
    let engine = material.engine().unwrap_or(Engine::three());
    let by_engine =
        if engine.is_on_three() { &Engine::three().sets_uniforms } else { &engine.sets_uniforms };
    let mut unset: Vec<_> = declared
        .iter()
        .filter(|it| !given.contains(it.name) && !by_engine.iter().any(|own| own == it.name))
        .collect();
    let is_all_known =
        material.is_final && shaders.iter().all(|it| it.module.preprocessing.unknown.is_empty());
    // Another branch, or the engine's own text, may be the one that has it.
    let is_in_text = |name: &str| {
        shaders.iter().any(|it| has_word(&sources[it.text].text, name))
            || material.defines.iter().any(|it| has_word(it.value.as_str(), name))
    };
    for entry in entries {
        if let Some(uniform) = declared.iter().find(|it| it.name == entry.name) {
            diagnostics.extend(wrong_value(entry, uniform));
        } else if let Some(near) = nearest_name(&entry.name, unset.iter().map(|it| it.name))
            .filter(|_| !is_in_text(&entry.name))
        {
            let near = near.to_owned();
            diagnostics.push(unknown_key(entry, Some(&near), sources));
            unset.retain(|it| it.name != near);
        } else if entry.is_own
            && is_all_known
            && !is_in_text(&entry.name)
            && !by_engine.contains(&entry.name)
        {
            diagnostics.push(unknown_key(entry, None, sources));
        }
    }
    let mut seen = FxHashSet::default();
    for uniform in unset
        .into_iter()
        .filter(|it| *is_complete && material.is_final && it.is_used && seen.insert(it.name))
    {
        if !evidence.some_script_mentions(uniform.name) {
            let warning = codes::UNSET_UNIFORM
                .at(uniform.span, format!("nothing sets the uniform `{}`", uniform.name));
            let place = material.construction.unwrap_or(Span::NONE).slice(0, 0);
            diagnostics.push(warning.label(place, "this material's `uniforms` do not have it"));
        }
    }
    diagnostics
}

/// For objects that may be meant for any shader of their script. A key is told only if it looks like
/// a slip for a uniform that its object lacks, and nothing in the project declares it.
pub fn check_unattached(
    objects: &[Vec<UniformEntry>],
    shaders: &[&CheckedShader],
    sources: &SourceMap,
    evidence: Evidence,
) -> Vec<Diagnostic> {
    let (declared, mut diagnostics) = (declared(shaders, sources), Vec::new());
    let is_told =
        |key: Span| shaders.iter().flat_map(|it| &it.diagnostics).any(|it| it.span == key);
    for entries in objects {
        let names = declared.iter().map(|it| it.name);
        let lacked = names.clone().filter(|name| entries.iter().all(|it| it.name != *name));
        for entry in
            entries.iter().filter(|it| it.is_own && names.clone().all(|own| own != it.name))
        {
            if let Some(near) = nearest_name(&entry.name, lacked.clone())
                && !is_told(entry.key)
                && !shaders.iter().any(|it| has_word(&sources[it.text].text, &entry.name))
                && !Engine::three().sets_uniforms.contains(&entry.name)
                && !evidence.anything_declares(&entry.name)
            {
                diagnostics.push(unknown_key(entry, Some(near), sources));
            }
        }
    }
    diagnostics
}

fn has_word(text: &str, name: &str) -> bool {
    text.contains(name) && raw::words(text).any(|word| word.text == name)
}

fn unknown_key(entry: &UniformEntry, near: Option<&str>, sources: &SourceMap) -> Diagnostic {
    let warning = codes::UNKNOWN_UNIFORM
        .at(entry.key, format!("the shaders have no uniform `{}`", entry.name));
    let Some(near) = near else { return warning };
    let key = sources.text(entry.key).replace(&entry.name, near);
    warning.suggest(format!("did you mean `{near}`?"), [Edit::new(entry.key, key)])
}

fn wrong_value(entry: &UniformEntry, uniform: &Declared) -> Option<Diagnostic> {
    let (kind, place) = entry.value?;
    // Three.js reads `x`, `y`, `z` and `w`, so a longer vector will do.
    let fits = match (uniform.ty, kind) {
        (_, ValueKind::Unboxed) => false,
        (Type::Scalar(_), kind) => kind == ValueKind::Number,
        (Type::Vector(_, wanted), ValueKind::Vector(given)) => given >= wanted,
        (Type::Vector(_, wanted), ValueKind::Color) => wanted == 3,
        (Type::Matrix { columns, .. }, ValueKind::Matrix(given)) => columns == given,
        (Type::Vector(..) | Type::Matrix { .. }, _) => false,
        _ => true,
    };
    let given = match kind {
        ValueKind::Number => "a number".to_owned(),
        ValueKind::Vector(lanes) => format!("a vector of {lanes}"),
        ValueKind::Unboxed => "not inside `{ value: … }`".to_owned(),
        ValueKind::Color => "a colour".to_owned(),
        ValueKind::Matrix(size) => format!("a {size} by {size} matrix"),
    };
    let message = format!(
        "`{}` is a `{}`, and this is {given}",
        entry.name,
        uniform.module.type_name(uniform.ty)
    );
    (!fits).then(|| codes::UNIFORM_VALUE.at(place, message).label(uniform.span, "declared here"))
}
