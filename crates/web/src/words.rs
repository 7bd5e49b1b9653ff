//! What a shader's words tell before it is compiled. Comments tell nothing.

use std::ops::Range;

use swizzle_core::raw::{self, RawKind};

use crate::text::{UNKNOWN, word_places};

/// Whether these tokens follow one another somewhere.
pub fn has_phrase(text: &str, phrase: &[&str]) -> bool {
    phrase_start(text, phrase).is_some()
}

fn phrase_start(text: &str, phrase: &[&str]) -> Option<usize> {
    if !phrase.iter().all(|part| text.contains(part)) {
        return None;
    }
    let mut tokens = raw::code(text);
    while let Some(first) = tokens.find(|token| token.text == phrase[0]) {
        let following = tokens.clone().take(phrase.len() - 1).map(|token| token.text);
        if following.eq(phrase[1..].iter().copied()) {
            return Some(first.start);
        }
    }
    None
}

pub fn defines_function(text: &str, name: &str) -> bool {
    has_phrase(text, &["void", name])
}

pub fn has_main(text: &str) -> bool {
    defines_function(text, "main")
}

/// Where `void main` stands, or a function such as `mainImage` that an engine calls in its place.
/// This is for any string, so it knows nothing of comments.
pub fn entry_point(text: &str) -> Option<usize> {
    word_places(text, "void").map(|place| place.start).find(|&start| {
        let rest = text[start + "void".len()..].trim_start().strip_prefix("main");
        rest.is_some_and(|it| {
            it.trim_start_matches(char::is_alphabetic).trim_start().starts_with('(')
        })
    })
}

/// Where the `#version` line is, and what follows its first word.
pub fn version_line(text: &str) -> Option<(Range<usize>, &str)> {
    if !text.contains("version") {
        return None;
    }
    let directive = raw::directives(text).find(|directive| directive.name == "version")?;
    Some((directive.range, directive.rest))
}

/// Other libraries put a path, an id or a message under the same keys as a shader.
pub fn looks_like_code(text: &str) -> bool {
    raw::code(text).any(|token| matches!(token.text, ";" | "{" | "include"))
}

/// Whether a string that nothing marks as GLSL is nothing else, such as C, WGSL, HLSL, prose, or
/// a script with a shader in it.
pub fn is_plainly_glsl(text: &str) -> bool {
    const FOREIGN: [&str; 9] =
        ["function", "var", "fn", "public", "import", "class", "float4", "half4", "printf"];
    let mut directives = raw::directives(text).peekable();
    let (mut after_directive, mut has_own_word) = (0, false);
    for token in raw::code(text) {
        if let Some(directive) = directives.next_if(|it| it.range.start <= token.start) {
            after_directive = directive.next_line;
            has_own_word |= directive.name == "version" || directive.rest.ends_with("_vertex>");
        } else if token.start >= after_directive {
            let is_foreign_mark = matches!(token.text, "`" | "'" | "@" | "…");
            if token.kind == RawKind::String || is_foreign_mark || FOREIGN.contains(&token.text) {
                return false;
            }
            has_own_word |= ["gl_", "vec", "csm_"].iter().any(|it| token.text.starts_with(it))
                || matches!(token.text, "uniform" | "varying" | "precision" | "discard");
        }
    }
    let is_elided = || raw::code(text).any(|it| text[it.start..].starts_with("..."));
    has_own_word && !(text.contains("...") && is_elided())
}

/// Whether each `{` is closed, as far as the text is known.
pub fn is_balanced(text: &str) -> bool {
    let count = |brace| raw::code(text).filter(|token| token.text == brace).count();
    let (opened, closed) = (count("{"), count("}"));
    // The arms of an `#if` may each open the same block, and unknown text may close it.
    let may_differ = || text.contains("#el") || text.trim_end().ends_with(UNKNOWN);
    opened > 0 && (opened == closed || may_differ())
}
