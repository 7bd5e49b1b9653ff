//! The value of a string literal, with each character mapped to its place in the script.

use swizzle_core::Span;

use crate::text::Text;

/// Adds the value of `raw`, which is the inside of a string or a part of a template, at `span`.
pub fn unescape(text: &mut Text, raw: &str, span: Span) {
    let mut at = 0;
    while let Some(plain) = raw[at..].find('\\') {
        text.copy(span.slice(at, plain), &raw[at..at + plain]);
        at += plain;
        let (value, length) = escape(&raw[at + 1..]);
        text.make(span.slice(at, 1 + length), &value.map(String::from).unwrap_or_default());
        at += 1 + length;
    }
    text.copy(span.slice(at, raw.len() - at), &raw[at..]);
}

/// What the escape at the start of `rest` stands for, and its length after the backslash.
fn escape(rest: &str) -> (Option<char>, usize) {
    let Some(first) = rest.chars().next() else { return (None, 0) };
    let coded = |digits: Option<&str>, length: usize| match digits
        .and_then(|digits| u32::from_str_radix(digits, 16).ok())
    {
        Some(code) => (Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)), length),
        None => (Some(first), 1),
    };
    match first {
        '\r' if rest.starts_with("\r\n") => (None, 2),
        '\n' | '\r' | '\u{2028}' | '\u{2029}' => (None, first.len_utf8()),
        'x' => coded(rest.get(1..3), 3),
        'u' if rest.starts_with("u{") => {
            let end = 2 + rest.bytes().skip(2).take_while(u8::is_ascii_hexdigit).count();
            coded(rest[end..].starts_with('}').then(|| &rest[2..end]), end + 1)
        }
        'u' => coded(rest.get(1..5), 5),
        _ => {
            let controls = [
                ('n', '\n'),
                ('t', '\t'),
                ('r', '\r'),
                ('f', '\x0c'),
                ('v', '\x0b'),
                ('b', '\x08'),
                ('0', '\0'),
            ];
            (
                Some(
                    controls
                        .iter()
                        .find(|control| control.0 == first)
                        .map_or(first, |control| control.1),
                ),
                first.len_utf8(),
            )
        }
    }
}

#[test]
fn escapes_give_their_characters() {
    let (mut text, raw) = (Text::default(), "a\\n\\x41\\u0042\\u{43}\\\r\n\\'\\é");
    unescape(&mut text, raw, Span::new(1, 1 + raw.len() as u32));
    assert_eq!(text.as_str(), "a\nABC'é");
    assert_eq!(text.origin(3..4), Span::new(8, 14));
}
