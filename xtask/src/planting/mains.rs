//! Mistakes in each `main`.

use fastrand::Rng;

use super::text::{self, Pattern, pattern};
use super::{Expected, Mistake, Source};

/// Where the body of each `main` starts. One in a comment or in a search string is no shader.
fn bodies(text: &str) -> Vec<usize> {
    static HEAD: Pattern = Pattern::new(|| pattern(r"void\s+main\s*\(\s*(void)?\s*\)(\s|\\n)*\{"));
    static END_OF_ARGUMENT: Pattern = Pattern::new(|| pattern(r#"^ *['"`]\s*[,)]"#));
    static START_OF_ARGUMENT: Pattern = Pattern::new(|| pattern(r#"\(\s*['"`]$"#));
    if !text.contains("main") {
        return Vec::new();
    }
    let mut bodies = Vec::new();
    for head in HEAD.find_iter(text) {
        let is_searched_for = END_OF_ARGUMENT.is_match(&text[head.end()..])
            && START_OF_ARGUMENT.is_match(&text[..head.start()]);
        if !is_searched_for && !text::is_in_comment(text, head.start()) {
            bodies.push(head.end());
        }
    }
    bodies
}

pub fn bad_swizzles(source: &Source, _: &mut Rng) -> Vec<Option<Mistake>> {
    let mistake =
        |at| Mistake::insertion(at, " float planted = vec2(1.0).z;", Expected::Code("swizzle"));
    bodies(&source.text).into_iter().map(|at| Some(mistake(at))).collect()
}

pub fn misspelt_names(source: &Source, random: &mut Rng) -> Vec<Option<Mistake>> {
    let mut mistakes = Vec::new();
    for start in bodies(&source.text) {
        let code = text::only_code(&source.text[start..]);
        // A template may end before its `main` does, and what follows is JavaScript.
        let end = text::end_of_block(&code).min(code.find('`').unwrap_or(code.len()));
        let name = random.choice(text::used_names(&code[..end]));
        mistakes.push(
            name.map(|at| Mistake::misspelling(&source.text, start + at.start..start + at.end)),
        );
    }
    mistakes
}
