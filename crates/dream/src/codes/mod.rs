//! The diagnostics. The `DSH` numbers are DreamShader's own, and mean what they mean there.

mod declarations;
mod expressions;
mod functions;
mod nodes;
mod settings;
mod syntax;

pub use declarations::*;
pub use expressions::*;
pub use functions::*;
pub use nodes::*;
pub use settings::*;
pub use syntax::*;

swizzle_core::codes! {
    /// A part of DreamShader that Swizzle does not implement.
    ///
    /// These are `.dsi` instances, `.dsp` pipelines and the shorthands for Substrate: its
    /// operators, values built member by member, and a slab's `BaseColor` and the like. The
    /// `Substrate.` nodes that the shorthands stand for all work.
    NOT_SUPPORTED = Error "dream-not-supported";
    /// A DreamShader source is past a limit.
    ///
    /// The limits are 64 MiB or 8 million tokens of source, nesting of 256, 1,024 parameters,
    /// arguments or fields in a list, a million nodes in a graph, 6 million expressions and
    /// statements from inlining and unrolling, and 100,000 diagnostics.
    LIMIT = Error "dream-limit";
    /// A material has a setting or a shading model that the stock engine lacks.
    ///
    /// This is a warning where the source is plainly for another engine: it names nodes that the
    /// stock one lacks, or a catalog is given. No catalog lists settings, so it can't be checked.
    UNCHECKED_SETTING = Warning "unchecked-setting";
    /// An output format can't do all that the source asks, and leaves a step to you.
    ///
    /// The Material Editor can't paste a material's result node, and its Python module can't
    /// connect some attributes or set some properties.
    MANUAL_STEP = Warning "manual-step";
}

/// Every code of this crate.
pub fn all() -> impl Iterator<Item = &'static swizzle_core::Code> {
    let parts = [
        syntax::ALL,
        declarations::ALL,
        expressions::ALL,
        nodes::ALL,
        functions::ALL,
        settings::ALL,
        ALL,
    ];
    parts.into_iter().flatten().copied()
}

/// Adds `diagnostic` to `list`, unless too many errors have closed that.
pub(crate) fn add(list: &mut Vec<swizzle_core::Diagnostic>, diagnostic: swizzle_core::Diagnostic) {
    use swizzle_core::limits::{DIAGNOSTICS, TOO_MANY_DIAGNOSTICS};
    if list.len() < DIAGNOSTICS {
        list.push(diagnostic);
    } else if list.last().is_some_and(|last| *last.code != LIMIT) {
        let end = diagnostic.is_error().then(|| LIMIT.at(diagnostic.span, TOO_MANY_DIAGNOSTICS));
        list.extend([diagnostic].into_iter().chain(end));
    }
}
