//! Every diagnostic of the GLSL front end.

mod language;

pub use language::*;
use swizzle_core::Code;

/// Every code, by topic.
pub fn all() -> impl Iterator<Item = &'static Code> {
    [language::ALL].into_iter().flatten().copied()
}
