//! Mistakes in each `onBeforeCompile` patch.
//!
//! A patch calls `replace` after naming a shader. It is the function written at `onBeforeCompile`, or
//! else the text around that word, where a helper would be.

use std::ops::Range;

use fastrand::Rng;

use super::text::{self, Pattern, pattern};
use super::{Expected, Mistake, Source};

/// The insides of the arguments of one `replace`, where they are string literals.
struct Replacement {
    search: Option<Range<usize>>,
    code: Option<Range<usize>>,
}

/// The stretches of `text` that may each hold a patch.
fn sections(text: &str) -> Vec<Range<usize>> {
    static FUNCTION_HEAD: Pattern =
        Pattern::new(|| pattern(r"^onBeforeCompile.*(=>|\))\s*\{ *\r?\n"));
    let starts: Vec<_> = text.match_indices("onBeforeCompile").map(|found| found.0).collect();
    let (mut sections, mut has_inline_patch) = (Vec::new(), false);
    for (index, &start) in starts.iter().enumerate() {
        let mut end = starts.get(index + 1).copied().unwrap_or(text.len());
        if let Some(head) = FUNCTION_HEAD.find(&text[start..end]) {
            let body = start + head.end();
            let body_end = body + text::end_of_block(&text[body..end]);
            if text[body..body_end].contains(".replace(") {
                (end, has_inline_patch) = (body_end, true);
            }
        }
        sections.push(start..end);
    }
    if !has_inline_patch {
        sections.extend(starts.first().map(|&first| 0..first));
    }
    sections
}

fn patches(text: &str) -> Vec<Vec<Replacement>> {
    static CALL: Pattern = Pattern::new(|| {
        let literal = r#"(`[^`]*`|'[^'\n]*'|"[^"\n]*")"#;
        let gap = r"(?:\s|//.*|/\*.*?\*/)*";
        pattern(&format!(r"\.replace\({gap}(?:{literal}|[^,]+){gap},{gap}{literal}?"))
    });
    let mut patches = Vec::new();
    for section in sections(text) {
        let shaders =
            ["vertexShader", "fragmentShader"].map(|name| text[section.clone()].find(name));
        let Some(first_shader) = shaders.into_iter().flatten().min() else { continue };
        let start = section.start + first_shader;
        let mut patch = Vec::new();
        for call in CALL.captures_iter(&text[start..section.end]) {
            let inside =
                |group| call.get(group).map(|at| start + at.start() + 1..start + at.end() - 1);
            if !text::is_in_comment(text, start + call.get(0).map_or(0, |all| all.start())) {
                patch.push(Replacement { search: inside(1), code: inside(2) });
            }
        }
        if !patch.is_empty() {
            patches.push(patch);
        }
    }
    patches
}

/// One of the mistakes that `candidates` sees in the replacements of each patch.
fn one_in_each_patch(
    source: &Source,
    random: &mut Rng,
    candidates: fn(&str, &Replacement) -> Vec<Mistake>,
) -> Vec<Option<Mistake>> {
    let choose = |patch: Vec<Replacement>| {
        let all: Vec<_> = patch.iter().flat_map(|call| candidates(&source.text, call)).collect();
        random.choice(all)
    };
    patches(&source.text).into_iter().map(choose).collect()
}

/// The right sides of the assignments in the new code, each with its `;`.
fn assigned_values(text: &str, call: &Replacement) -> Vec<(usize, String)> {
    static VALUE: Pattern = Pattern::new(|| pattern(r"[^=<>!]=([^=;{}]+;)"));
    let Some(range) = call.code.clone() else { return Vec::new() };
    let code = text::only_code(&text[range.clone()]);
    let mut values = Vec::new();
    for value in VALUE.captures_iter(&code).filter_map(|found| found.get(1)) {
        let before = &code[..value.start()];
        let is_in_loop_head = before.matches('(').count() > before.matches(')').count();
        if !is_in_loop_head {
            values.push((range.start + value.start(), value.as_str().to_owned()));
        }
    }
    values
}

pub fn misspelt_names(source: &Source, random: &mut Rng) -> Vec<Option<Mistake>> {
    one_in_each_patch(source, random, |text, call| {
        let mut mistakes = Vec::new();
        for (start, value) in assigned_values(text, call) {
            for name in text::used_names(&value) {
                mistakes.push(Mistake::misspelling(text, start + name.start..start + name.end));
            }
        }
        mistakes
    })
}

pub fn wrong_types(source: &Source, random: &mut Rng) -> Vec<Option<Mistake>> {
    one_in_each_patch(source, random, |text, call| {
        let after = |(start, value): (usize, String)| {
            let wrong = " float planted = vec2(1.0);";
            Mistake::insertion(start + value.len(), wrong, Expected::NewError)
        };
        assigned_values(text, call).into_iter().map(after).collect()
    })
}

pub fn misspelt_searches(source: &Source, random: &mut Rng) -> Vec<Option<Mistake>> {
    static WORD: Pattern = Pattern::new(|| pattern(r"\$\{[^}]*\}|\\.|(\w{3,})"));
    one_in_each_patch(source, random, |text, call| {
        let Some(search) = call.search.clone() else { return Vec::new() };
        let words = WORD.captures_iter(&text[search.clone()]).filter_map(|found| found.get(1));
        let Some(word) = words.last() else { return Vec::new() };
        let range = search.start + word.start()..search.start + word.end();
        let expected = Expected::Code("patch-matches-nothing");
        vec![Mistake { expected, ..Mistake::misspelling(text, range) }]
    })
}
