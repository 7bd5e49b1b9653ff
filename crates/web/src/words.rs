//! What a shader's words tell before it is compiled. Comments tell nothing.

use std::ops::Range;

use swizzle_core::raw;

/// Whether these tokens follow one another somewhere.
pub fn has_phrase(text: &str, phrase: &[&str]) -> bool {
    let mut tokens = raw::code(text).map(|token| token.text);
    while tokens.any(|token| token == phrase[0]) {
        if tokens.clone().take(phrase.len() - 1).eq(phrase[1..].iter().copied()) {
            return true;
        }
    }
    false
}

pub fn has_main(text: &str) -> bool {
    has_phrase(text, &["void", "main"])
}

/// Where the `#version` line is, and what follows its first word.
pub fn version_line(text: &str) -> Option<(Range<usize>, &str)> {
    let directive = raw::directives(text).find(|directive| directive.name == "version")?;
    Some((directive.range, directive.rest))
}

/// Other libraries put a path, an id or a message under the same keys as a shader.
pub fn looks_like_code(text: &str) -> bool {
    raw::code(text).any(|token| matches!(token.text, ";" | "{" | "include"))
}
