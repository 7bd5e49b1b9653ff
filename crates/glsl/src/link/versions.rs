//! Whether the stages' versions of GLSL can be linked.

use swizzle_core::Diagnostic;

use crate::{Module, Version, codes};

pub(super) fn mismatch(modules: &[&Module]) -> Option<Diagnostic> {
    let [first, second] = modules.array_windows().find(|[first, second]| {
        !second.language.target.is_vulkan()
            && !can_link(first.language.version, second.language.version)
    })?;
    let message = format!(
        "this shader is {}, and cannot be linked with a {} shader of {}",
        second.language.version,
        first.stage_name(),
        first.language.version
    );
    let label = format!("the {} shader", first.stage_name());
    Some(codes::VERSION_MISMATCH.at(second.main_span(), message).label(first.main_span(), label))
}

fn can_link(first: Version, second: Version) -> bool {
    // A source without `#version` is one of these, and which one may be a guess.
    let may_be_unstated = |version| version == Version::ES_100 || version == Version::DESKTOP_110;
    first == second
        || (!first.is_es() && !second.is_es())
        || (may_be_unstated(first) && may_be_unstated(second))
}
