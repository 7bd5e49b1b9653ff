//! Every diagnostic of the GLSL front end.

mod declarations;
mod expressions;
mod language;
mod linking;
mod syntax;

use swizzle_core::Code;

// Each module has an `ALL` of its own, which is not meant to be seen from here.
#[allow(ambiguous_glob_reexports)]
pub use {declarations::*, expressions::*, language::*, linking::*, syntax::*};

/// Every code, by topic.
pub fn all() -> impl Iterator<Item = &'static Code> {
    [language::ALL, syntax::ALL, expressions::ALL, declarations::ALL, linking::ALL]
        .into_iter()
        .flatten()
        .copied()
}
