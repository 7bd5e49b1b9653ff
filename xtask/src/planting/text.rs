//! Searches in text that may be GLSL, JavaScript or one inside the other.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

pub type Pattern = LazyLock<Regex>;

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are constants")
}

/// `name` with its last two letters swapped, or without the last if they are the same.
pub fn misspelt(name: &str) -> String {
    let mut letters: Vec<_> = name.chars().collect();
    match letters[..] {
        [_, .., before, last] if before != last => {
            let length = letters.len();
            letters.swap(length - 2, length - 1);
        }
        [_, _, _, ..] => drop(letters.pop()),
        _ => letters.push('q'),
    }
    letters.into_iter().collect()
}

/// `text` with spaces for its comments, directives, interpolations and escapes. Offsets are kept.
pub fn only_code(text: &str) -> String {
    static NOT_CODE: Pattern = Pattern::new(|| {
        pattern(r"(?s:/\*.*?\*/)|\$\{(?:[^{}]|\{[^{}]*\})*\}|(?://|#).*?(?:\\n|\n|$)|\\[nrt]")
    });
    let mut code = text.to_owned();
    for found in NOT_CODE.find_iter(text) {
        code.replace_range(found.range(), &" ".repeat(found.len()));
    }
    code
}

/// Where the block ends whose `{` stands just before `code`.
pub fn end_of_block(code: &str) -> usize {
    let mut depth = 0;
    for (at, character) in code.char_indices() {
        match character {
            '{' => depth += 1,
            '}' if depth == 0 => return at,
            '}' => depth -= 1,
            _ => {}
        }
    }
    code.len()
}

pub fn is_in_comment(text: &str, at: usize) -> bool {
    let line = text[..at].rsplit('\n').next().unwrap_or_default();
    let glsl_line = line.rsplit("\\n").next().unwrap_or_default();
    let start = line.trim_start();
    glsl_line.contains("//") || start.starts_with("//") || start.starts_with('*')
}

/// The variables and functions of three letters or more that `code` uses, where it does not declare them.
pub fn used_names(code: &str) -> Vec<Range<usize>> {
    static WORD: Pattern = Pattern::new(|| pattern(r"\w+"));
    static TYPE: Pattern = Pattern::new(|| {
        pattern(r"^(float|u?int|bool|void|[biu]?vec\d|mat\d(x\d)?|\w?sampler\w+)$")
    });
    const KEYWORDS: &str = "for else while return break continue discard const true false switch case \
        default highp mediump lowp out inout uniform varying attribute struct";
    let mut names = Vec::new();
    let mut declared_from = None;
    for word in WORD.find_iter(code) {
        let name = word.as_str();
        let before = code[..word.start()].trim_end();
        // A name right after a type, be it a structure's, is being declared.
        let is_declared = declared_from == Some(before.len());
        let is_keyword = KEYWORDS.split_whitespace().any(|keyword| keyword == name);
        let is_followed_by_name =
            code[word.end()..].trim_start().starts_with(|next: char| next.is_ascii_alphabetic());
        declared_from = if is_keyword { None } else { Some(word.end()) };
        let is_name = name.len() >= 3 && !name.starts_with(|first: char| first.is_ascii_digit());
        let is_syntax = is_keyword || is_followed_by_name || TYPE.is_match(name);
        if is_name && !is_syntax && !is_declared && !before.ends_with('.') {
            names.push(word.range());
        }
    }
    names
}
