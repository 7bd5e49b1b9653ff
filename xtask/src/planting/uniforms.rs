//! A misspelt key in each `uniforms` object.

use std::collections::BTreeSet;
use std::ops::Range;

use fastrand::Rng;

use super::text::{self, Pattern, pattern};
use super::{Expected, Mistake, Source};
use crate::files;

/// An object that is given to a property, an attribute or a variable whose name ends in `uniforms`.
static OBJECT: Pattern = Pattern::new(|| {
    pattern(
        r#"[uU]niforms['"]?\s*(:\s*[\w.]+\s*=|[:=])\s*(\{|(React\.)?useMemo\(\s*\(\)\s*=>\s*\()?\s*\{"#,
    )
});
/// What only a TypeScript type has.
static TYPE_SYNTAX: Pattern =
    Pattern::new(|| pattern(r";|:\s*(number|boolean|any)\b|:\s*(THREE\.)?I?Uniform\b[^(]"));

pub fn misspelt_keys(source: &Source, random: &mut Rng) -> Vec<Option<Mistake>> {
    if !source.text.contains("niforms") {
        return Vec::new();
    }
    let (mut mistakes, mut declared) = (Vec::new(), None);
    for head in OBJECT.find_iter(&source.text) {
        let start = head.end();
        let code = without_comments(&source.text[start..]);
        let object = &code[..text::end_of_block(&code)];
        if TYPE_SYNTAX.is_match(object) || text::is_in_comment(&source.text, head.start()) {
            continue;
        }
        let declared = declared.get_or_insert_with(|| declared_uniforms(source));
        let mut keys = own_keys(object);
        keys.retain(|key| declared.contains(&object[key.clone()]));
        mistakes.push(random.choice(keys).map(|key| Mistake {
            expected: Expected::Code("unknown-uniform"),
            ..Mistake::misspelling(&source.text, start + key.start..start + key.end)
        }));
    }
    mistakes
}

/// In JavaScript, `#` starts a colour and no directive.
fn without_comments(javascript: &str) -> String {
    text::only_code(&javascript.replace('#', " "))
}

/// The keys of `object` that have a value, without those of the objects inside it.
fn own_keys(object: &str) -> Vec<Range<usize>> {
    static KEY: Pattern = Pattern::new(|| pattern(r#"(?:^|,)\s*['"]?([A-Za-z_]\w*)['"]?\s*:"#));
    let is_outermost = |key: &Range<usize>| {
        let before = &object[..key.start];
        before.matches(['{', '(', '[']).count() == before.matches(['}', ')', ']']).count()
    };
    let keys = KEY.captures_iter(object).filter_map(|found| found.get(1));
    keys.map(|key| key.range()).filter(is_outermost).collect()
}

/// The uniforms that the file declares, or a file that it imports by a relative path.
fn declared_uniforms(source: &Source) -> BTreeSet<String> {
    static IMPORT: Pattern = Pattern::new(|| pattern(r#"from\s+['"](\.[^'"?]+)"#));
    static UNIFORM: Pattern =
        Pattern::new(|| pattern(r"\buniform\s+(?:(?:high|medium|low)p\s+)?\w+\s+(\w+)\s*[;,\[]"));
    let mut text = source.text.clone();
    for import in IMPORT.captures_iter(&source.text) {
        for suffix in ["", ".js", ".ts"] {
            let path = source.path.with_file_name(format!("{}{suffix}", &import[1]));
            text += &files::read_text(&path).unwrap_or_default();
        }
    }
    let declarations = UNIFORM.captures_iter(&text);
    declarations
        .filter(|found| !text::is_in_comment(&text, found.get(0).map_or(0, |all| all.start())))
        .map(|found| found[1].to_owned())
        .collect()
}
