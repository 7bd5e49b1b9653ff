//! Whether a piece of GLSL without `main` stands between functions or inside one.

use swizzle_core::Span;

use super::{Facts, at_line};
use crate::text::UNKNOWN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnippetKind {
    Declarations,
    Statements,
}

const GLOBAL_WORDS: [&str; 7] =
    ["uniform", "attribute", "varying", "in", "out", "layout", "precision"];
const STATEMENT_WORDS: [&str; 8] = ["if", "for", "while", "do", "switch", "return", "discard", "{"];

/// The kind of the snippet at `own`, and a sentence that says why. One sign of declarations is
/// enough, so that a stray statement among them is an error.
pub fn choose_snippet_kind(snippet: &Facts, own: Span) -> (SnippetKind, String) {
    let outline = &snippet.outline;
    let outermost =
        || snippet.own_tokens().filter(|(_, it)| it.depth == 0 && own.contains(it.span));
    let globals = || snippet.own_globals().filter(|it| own.contains(it.span));
    let global_word = outermost().find(|(_, token)| GLOBAL_WORDS.contains(&token.text));
    let function = || globals().find(|it| outline.is_function(it));
    let reason = match global_word {
        Some((_, token)) => Some(snippet.sentence("has", token.text, token.span)),
        None => function().map(|it| snippet.sentence("declares the function", it.name, it.span)),
    };
    if let Some(reason) = reason {
        return (SnippetKind::Declarations, format!("declarations, because {reason}"));
    }
    let statement = outermost().find(|&(position, token)| {
        let next = outline.tokens.get(position + 1);
        let is_expression =
            token.is_word && next.is_some_and(|next| !next.is_word && next.text != UNKNOWN);
        // Unknown text after a `;` may be whole statements.
        let is_after_unknown = outline.text_before(position) == UNKNOWN;
        matches!(outline.text_before(position - usize::from(is_after_unknown)), ";" | "}")
            && (STATEMENT_WORDS.contains(&token.text) || is_expression)
    });
    // A global variable may only be given a constant, so this is far more often a local one.
    let variable = || {
        globals().find(|it| {
            let has_value = !it.ty.is_empty() && outline.text(it.scope.start + 1) == "=";
            has_value && outline.qualifiers(it).all(|word| word != "const")
        })
    };
    let reason = match statement {
        Some((_, token)) => Some(format!("it has one{}", at_line(snippet.sources, token.span))),
        None => variable().map(|it| snippet.sentence("gives a value to", it.name, it.span)),
    };
    match reason {
        Some(reason) => (SnippetKind::Statements, format!("statements, because {reason}")),
        None => (SnippetKind::Declarations, "declarations, because it has no statement".into()),
    }
}
