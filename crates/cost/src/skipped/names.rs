//! Tells, without compiling it, which names some text declares.

use swizzle_core::raw::{self, RawKind, RawToken};

/// The words after which a name is used, and not declared.
const STATEMENT_WORDS: [&str; 9] =
    ["return", "else", "case", "do", "if", "ifdef", "ifndef", "elif", "defined"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum WordRole {
    Used,
    /// A member, a parameter or a local of something that ends within the text.
    DeclaredInside,
    /// Declared so that what follows the text may see it.
    Declared,
    Defined,
}

/// Each word of `text`, with what it seems to be there.
pub(super) fn words_with_roles(text: &str) -> Vec<(RawToken<'_>, WordRole)> {
    let mut words = Vec::new();
    // The positions of the words that are declared inside brackets that the text may not close.
    let mut nested = Vec::new();
    let (mut next_role, mut parentheses, mut braces) = (WordRole::Used, 0_usize, 0_usize);
    for token in raw::code(text) {
        match (token.kind, token.text) {
            (RawKind::Word, _) => {
                if next_role == WordRole::Declared && parentheses + braces > 0 {
                    nested.push(words.len());
                }
                words.push((token, next_role));
            }
            (_, "(") => parentheses += 1,
            (_, ")") => parentheses = parentheses.saturating_sub(1),
            (_, "{") => braces += 1,
            (_, "}") => braces = braces.saturating_sub(1),
            _ => {}
        }
        if matches!(token.text, "}" | ";") && parentheses + braces == 0 {
            for position in nested.drain(..) {
                words[position].1 = WordRole::DeclaredInside;
            }
        }
        next_role = match (token.kind, token.text) {
            (RawKind::Word, "define") => WordRole::Defined,
            (RawKind::Word, word) if !STATEMENT_WORDS.contains(&word) => WordRole::Declared,
            (_, ",") if parentheses == 0 => WordRole::Declared,
            (_, "]" | "}") => WordRole::Declared,
            _ => WordRole::Used,
        };
    }
    words
}
