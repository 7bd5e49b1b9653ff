//! The lints. Each gives a fix only where the program means the same afterwards.

mod interface;
mod swizzles;

pub(crate) use interface::packable_varyings;
use swizzle_core::{Code, Diagnostic};
pub use swizzles::free_swizzles;

use crate::{Shader, codes};

/// Runs the lints that `is_wanted` on a shader that has no errors.
pub fn lints(shader: Shader, is_wanted: impl Fn(&Code) -> bool) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    if codes::ALL.iter().any(|code| is_wanted(code)) {
        swizzles::check(shader, &mut diagnostics);
        interface::check(shader, &mut diagnostics);
        diagnostics.retain(|it| is_wanted(it.code) && shader.is_users(it.span));
        diagnostics.sort_by_key(|it| it.span.start);
    }
    diagnostics
}
