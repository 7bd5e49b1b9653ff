//! Changes one token of a shader.

use std::ops::Range;

use fastrand::Rng;

const PUNCTUATION: [&str; 14] =
    ["+", "-", "*", "/", "<", "==", "=", ",", ";", "(", ")", "{", "}", "."];
const TYPES: [&str; 8] = ["float", "int", "bool", "vec2", "vec3", "vec4", "ivec2", "mat3"];

/// The names, numbers and operators outside comments and directives.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let run = |is_part: fn(char) -> bool| rest.find(|c| !is_part(c)).unwrap_or(rest.len());
        let (length, is_token) = match first {
            _ if first == '#' || rest.starts_with("//") => (run(|c| c != '\n'), false),
            _ if rest.starts_with("/*") => {
                (rest.find("*/").map_or(rest.len(), |end| end + 2), false)
            }
            '0'..='9' => (run(|c| c.is_ascii_alphanumeric() || c == '.'), true),
            'a'..='z' | 'A'..='Z' | '_' => (run(|c| c.is_ascii_alphanumeric() || c == '_'), true),
            _ if first.is_ascii_punctuation() => (run(|c| "+-*=<>!&|".contains(c)).max(1), true),
            _ => (first.len_utf8(), false),
        };
        tokens.extend(is_token.then_some(at..at + length));
        at += length;
    }
    tokens
}

/// `text` with one token dropped or replaced, and what was done to it.
pub fn mutate(text: &str, random: &mut Rng) -> (String, String) {
    let tokens = tokens(text);
    // A change of punctuation is nearly always a syntax error, so it is drawn less often.
    let is_punctuation = |range: &Range<usize>| "(){}[],;.".contains(&text[range.clone()]);
    let draws = [(); 3].map(|()| tokens[random.usize(..tokens.len())].clone());
    let range = draws.iter().find(|range| !is_punctuation(range)).unwrap_or(&draws[0]).clone();
    let old = &text[range.clone()];
    let is_name = |token: &&str| token.starts_with(|c: char| c.is_ascii_alphabetic());
    let choices: Vec<&str> = match old {
        _ if random.u32(..12) == 0 => vec![""],
        _ if TYPES.contains(&old) => TYPES.into(),
        _ if text[..range.start].ends_with('.') && is_name(&old) => {
            vec!["x", "w", "xy", "zyx", "rgba", "xg", "xx"]
        }
        _ if is_name(&old) => tokens
            .iter()
            .map(|range| &text[range.clone()])
            .filter(|it| is_name(it) && !TYPES.contains(it))
            .collect(),
        _ if old.starts_with(|c: char| c.is_ascii_digit()) => {
            vec!["0", "7", "2.5", "0.0", "1e3", "1u"]
        }
        _ => PUNCTUATION.into(),
    };
    let new = random
        .choice(choices.into_iter().filter(|new| *new != old).collect::<Vec<_>>())
        .unwrap_or_default();
    let line = text[..range.start].matches('\n').count() + 1;
    (
        format!("{} {new} {}", &text[..range.start], &text[range.end..]),
        format!("line {line} `{old}` to `{new}`"),
    )
}
