//! The blocks and the placed varyings in some text, as far as they can be told without compiling it.

use std::ops::RangeInclusive;

use swizzle_core::raw::{self, RawKind, RawToken};
use swizzle_glsl::Storage;

use crate::Mention;

/// A block or a struct.
#[derive(Debug)]
pub(crate) struct SkippedBlock {
    pub name: String,
    pub binding: LayoutValue,
    /// The type and the name of each member, up to the first that is not plain to see.
    pub first_members: Vec<(String, String)>,
    pub place: Mention,
}

/// An input or an output with a `location`.
#[derive(Debug)]
pub(crate) struct SkippedVarying {
    /// `None` if the text does not say which.
    pub storage: Option<Storage>,
    /// All that it may take.
    pub locations: RangeInclusive<u32>,
    pub place: Mention,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayoutValue {
    Absent,
    Number(u32),
    /// A macro, a constant or a sum.
    Unknown,
}

/// Makes the mention of a token.
type Locate<'a> = &'a dyn Fn(&RawToken) -> Mention;

/// The code of `text`, in which nothing but its `#` is left of a directive.
pub(super) fn code_outside_directives(text: &str) -> Vec<RawToken<'_>> {
    let (mut code, mut is_in_directive) = (Vec::new(), false);
    for token in raw::tokens(text) {
        match token.kind {
            RawKind::LineBreak => is_in_directive = false,
            RawKind::Comment => {}
            _ if is_in_directive => {}
            _ => {
                is_in_directive = token.text == "#";
                code.push(token);
            }
        }
    }
    code
}

fn statements<'t, 'a>(code: &'t [RawToken<'a>]) -> impl Iterator<Item = &'t [RawToken<'a>]> {
    code.split_inclusive(|token| matches!(token.text, ";" | "{" | "}"))
}

fn has(statement: &[RawToken], word: &str) -> bool {
    statement.iter().any(|token| token.text == word)
}

fn layout_value(statement: &[RawToken], key: &str) -> LayoutValue {
    let is_item = |tokens: &[RawToken]| {
        matches!(tokens[0].text, "(" | ",") && tokens[1].text == key && tokens[2].text == "="
    };
    let Some(start) = statement.windows(3).position(is_item) else { return LayoutValue::Absent };
    match &statement[start + 3..] {
        // A leading zero makes a number octal.
        [value, next, ..]
            if matches!(next.text, ")" | ",")
                && (value.text == "0" || !value.text.starts_with('0')) =>
        {
            value.text.parse().map_or(LayoutValue::Unknown, LayoutValue::Number)
        }
        _ => LayoutValue::Unknown,
    }
}

pub(super) fn varyings(code: &[RawToken], locate: Locate) -> Vec<SkippedVarying> {
    let varying = |statement: &[RawToken]| {
        let locations = match (layout_value(statement, "location"), statement) {
            (LayoutValue::Absent, _) => return None,
            (LayoutValue::Unknown, _) => 0..=u32::MAX,
            (LayoutValue::Number(only), [.., ty, _, end])
                if end.text == ";" && takes_one_location(ty.text) =>
            {
                only..=only
            }
            (LayoutValue::Number(first), _) => first..=u32::MAX,
        };
        let storage = match (has(statement, "in"), has(statement, "out")) {
            _ if has(statement, "uniform") => return None,
            (true, false) => Some(Storage::Input),
            (false, true) => Some(Storage::Output),
            _ => None,
        };
        let place = locate(statement.iter().find(|token| token.text == "location")?);
        Some(SkippedVarying { storage, locations, place })
    };
    statements(code).filter_map(varying).collect()
}

fn takes_one_location(ty: &str) -> bool {
    ["float", "int", "uint", "vec", "ivec", "uvec"].contains(&ty.trim_end_matches(['2', '3', '4']))
}

pub(super) fn blocks(code: &[RawToken], locate: Locate) -> Vec<SkippedBlock> {
    let statements: Vec<_> = statements(code).collect();
    let block = |(position, &head): (usize, &&[RawToken])| {
        let [.., name, brace] = head else { return None };
        if brace.text != "{" || !["uniform", "buffer", "struct"].iter().any(|it| has(head, it)) {
            return None;
        }
        Some(SkippedBlock {
            name: name.text.to_owned(),
            binding: layout_value(head, "binding"),
            first_members: statements[position + 1..].iter().map_while(|it| member(it)).collect(),
            place: locate(name),
        })
    };
    statements.iter().enumerate().filter_map(block).collect()
}

/// `None` unless the statement declares one member, whose place follows from its type.
fn member(statement: &[RawToken]) -> Option<(String, String)> {
    let (end, words) = statement.split_last()?;
    let [.., ty, name] = words.split(|token| token.text == "[").next()? else { return None };
    let is_plain = end.text == ";" && !["#", ",", "("].iter().any(|mark| has(words, mark));
    is_plain.then(|| (ty.text.to_owned(), name.text.to_owned()))
}
