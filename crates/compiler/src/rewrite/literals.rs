//! The string literals of a host's code, in whichever language it is written.

use std::ops::Range;
use std::path::Path;

use swizzle_core::word::is_word_byte;

/// The opening and the closing mark of the literals that may run over several lines.
const LONG_LITERALS: [(&str, &str); 4] =
    [("\"\"\"", "\"\"\""), ("'''", "'''"), ("R\"(", ")\""), ("r#\"", "\"#")];

/// What stands between the quotes of each. Some text that only looks like a literal does no harm.
pub(super) fn string_literals(path: &Path, text: &str) -> Vec<Range<usize>> {
    let mut long_literals = LONG_LITERALS.to_vec();
    // Elsewhere a backtick is only ever in a comment.
    if path.extension().is_some_and(|extension| extension == "go") {
        long_literals.push(("`", "`"));
    }
    let (bytes, mut literals, mut position) = (text.as_bytes(), Vec::new(), 0);
    while position < bytes.len() {
        let opens =
            |(opening, _): &&(&str, &str)| bytes[position..].starts_with(opening.as_bytes());
        if let Some((opening, closing)) = long_literals.iter().find(opens) {
            let start = position + opening.len();
            let end = text[start..].find(closing).map_or(text.len(), |length| start + length);
            literals.push(start..end);
            position = end + closing.len();
        } else if let Some(end) = end_of_short_literal(bytes, position) {
            literals.push(position + 1..end);
            position = end + 1;
        } else {
            position += 1;
        }
    }
    literals
}

/// The closing quote, if a literal opens at `start` and closes on the same line.
fn end_of_short_literal(bytes: &[u8], start: usize) -> Option<usize> {
    let quote = bytes[start];
    let is_apostrophe =
        || matches!(bytes[..start], [.., a, b] if is_word_byte(a) && is_word_byte(b));
    if quote != b'"' && (quote != b'\'' || is_apostrophe()) {
        return None;
    }
    let mut position = start + 1;
    loop {
        match *bytes.get(position)? {
            b'\n' => return None,
            b'\\' => position += 2,
            byte if byte == quote => return Some(position),
            _ => position += 1,
        }
    }
}
