//! The changes that are made to a shader as text: includes, light counts and unrolled loops.

use std::ops::Range;
use std::sync::Arc;

use swizzle_core::{
    Diagnostic, Edit, IncludeRequest, Includer, Origin, SourceMap, Span, limits, nearest_name,
};

use super::Setup;
use super::chunks::Chunk;
use crate::evidence::Evidence;
use crate::text::{Text, UNKNOWN};
use crate::{Host, codes};

/// Each name with how many it counts in a scene with no special feature. A longer name stands
/// before its prefix. A scene may have any number of lights, and four leaves room for constant indices.
const COUNTS: [(&str, u32); 16] = [
    ("NUM_SUN_LIGHTS", 4),
    ("NUM_DIR_LIGHTS", 4),
    ("NUM_SPOT_LIGHTS", 4),
    ("NUM_RECT_AREA_LIGHTS", 4),
    ("NUM_POINT_LIGHTS", 4),
    ("NUM_HEMI_LIGHTS", 4),
    ("NUM_SPOT_LIGHT_MAPS", 0),
    ("NUM_SPOT_LIGHT_COORDS", 0),
    ("NUM_SUN_LIGHT_SHADOWS", 0),
    ("NUM_DIR_LIGHT_SHADOWS", 0),
    ("NUM_SPOT_LIGHT_SHADOWS_WITH_MAPS", 0),
    ("NUM_SPOT_LIGHT_SHADOWS", 0),
    ("NUM_POINT_LIGHT_SHADOWS", 0),
    ("NUM_LIGHT_PROBE_GRIDS", 0),
    ("NUM_CLIPPING_PLANES", 0),
    ("UNION_CLIPPING_PLANES", 0),
];

/// Unrolling stops at this many bytes.
const UNROLLED_BYTES: usize = 4 << 20;

/// The name of the count that was replaced by the `0` at `span`, if one was.
pub fn zero_count_at(sources: &SourceMap, span: Span) -> Option<&'static str> {
    let source = &sources[sources.file_of(span)?];
    let Origin::Derived(segments) = &source.origin else { return None };
    let offset = source.range(span).start;
    let index = segments.binary_search_by_key(&offset, |it| it.offset as usize).ok()?;
    let written = sources.text(segments[index].from);
    let mut zero_counts = COUNTS.iter().filter(|count| count.1 == 0).map(|count| count.0);
    if sources.text(span) == "0" { zero_counts.find(|&name| name == written) } else { None }
}

pub struct Expander<'a> {
    pub sources: &'a mut SourceMap,
    /// The text of the user's file.
    pub own_text: Arc<str>,
    pub host: &'a dyn Host,
    pub includer: &'a dyn Includer,
    pub diagnostics: &'a mut Vec<Diagnostic>,
    /// How much the chunks have added.
    pub bytes: usize,
}

/// Each `#include <name>` that begins a line, with its name. Three.js looks for them as text, so
/// it also finds those in comments.
fn chunk_includes(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    const BLANKS: [char; 2] = [' ', '\t'];
    memchr::memchr_iter(b'#', text.as_bytes()).filter_map(move |start| {
        let before = text[..start].trim_end_matches(BLANKS);
        if !before.is_empty() && !before.ends_with(['\n', '\r']) {
            return None;
        }
        let rest = text[start + 1..].trim_start_matches(BLANKS).strip_prefix("include")?;
        let rest = rest.trim_start_matches(BLANKS).strip_prefix('<')?;
        let name = &rest[..rest.find(['>', '\n', '\r'])?];
        let after = rest[name.len()..].strip_prefix('>')?;
        Some((start..text.len() - after.len(), name))
    })
}

impl Expander<'_> {
    /// `text` as Three.js hands it on, without the prefix.
    pub fn expand(mut self, text: &Text, setup: &Setup) -> Text {
        unroll(replace_counts(self.with_chunks(text, 0), setup))
    }

    fn with_chunks(&mut self, text: &Text, depth: usize) -> Text {
        text.replacing(chunk_includes(text.as_str()), |new, directive, name| {
            let span = text.origin(directive.clone());
            let fits = |it: &Chunk| {
                depth < limits::NESTING && self.bytes + it.as_str().len() < limits::SOURCE_BYTES / 2
            };
            match Chunk::find(self.host, name).filter(fits) {
                Some(chunk) => {
                    self.check_spelling(&text.as_str()[directive], name, span);
                    self.bytes += chunk.as_str().len();
                    let own = chunk.into_text(self.sources, span);
                    new.append(&self.with_chunks(&own, depth + 1));
                }
                None if self.includer.include(IncludeRequest::new(name, None, true)).is_ok() => {
                    new.append_part(text, directive)
                }
                None => {
                    self.report_unknown(name, span);
                    new.make(span, &format!("{UNKNOWN};"));
                }
            }
        })
    }

    /// Three.js leaves any other spelling to WebGL, which has no `#include`.
    fn check_spelling(&mut self, written: &str, name: &str, directive: Span) {
        if !written
            .strip_prefix("#include ")
            .is_some_and(|it| it.trim_start_matches(' ').starts_with('<'))
        {
            let message = "Three.js finds only `#include`, then spaces, then the chunk's name";
            let edit = Edit::new(directive, format!("#include <{name}>"));
            self.diagnostics
                .push(codes::CHUNK_SPELLING.at(directive, message).suggest("write it so", [edit]));
        }
    }

    fn report_unknown(&mut self, name: &str, directive: Span) {
        let Some(revision) = self.host.three_revision() else { return };
        let is_added =
            || Evidence { own: &self.own_text, host: self.host }.some_script_adds_chunk(name);
        if name.contains(UNKNOWN) || is_added() {
            return;
        }
        let diagnostic = codes::UNKNOWN_CHUNK
            .at(directive, format!("Three.js r{revision} has no chunk `{name}`"));
        let names = self.host.chunk_names();
        self.diagnostics.push(match nearest_name(name, names.iter().map(String::as_str)) {
            Some(near) => diagnostic.suggest(
                format!("did you mean `{near}`?"),
                [Edit::new(directive, format!("#include <{near}>"))],
            ),
            None => diagnostic,
        });
    }
}

fn replace_counts(text: Text, setup: &Setup) -> Text {
    let source = text.as_str();
    let mut found: Vec<_> = ["NUM_", "UNION_"]
        .iter()
        .flat_map(|start| memchr::memmem::find_iter(source.as_bytes(), start))
        .filter_map(|at| {
            let &(name, count) = COUNTS.iter().find(|(name, _)| source[at..].starts_with(name))?;
            Some((at..at + name.len(), setup.count(name).unwrap_or(count)))
        })
        .collect();
    if found.is_empty() {
        return text;
    }
    found.sort_by_key(|(range, _)| range.start);
    text.replacing(found, |new, range, count| new.make(text.origin(range), &count.to_string()))
}

/// A loop between the two pragmas, in exactly the form that Three.js unrolls.
struct Loop {
    indices: Range<u32>,
    body: Range<usize>,
}

fn unroll(text: Text) -> Text {
    const START: &str = "#pragma unroll_loop_start";
    const END: &str = "#pragma unroll_loop_end";
    let source = text.as_str();
    let (mut loops, mut at, mut bytes) = (Vec::new(), 0, 0);
    while let Some(start) = source[at..].find(START).map(|found| at + found)
        && let Some(end) = source[start..].find(END).map(|found| start + found)
    {
        at = end;
        let Some(found) = parse_loop(&source[..end], start + START.len()) else { continue };
        bytes += found.indices.len().saturating_mul(found.body.len() + 1);
        if bytes < UNROLLED_BYTES {
            loops.push((start..end + END.len(), found));
        }
    }
    if loops.is_empty() {
        return text;
    }
    text.replacing(loops, |new, _, Loop { indices, body }| {
        let body = text.part(body);
        for index in indices {
            new.append(&body.replacing(index_places(body.as_str()), |new, range, ()| {
                new.make(body.origin(range), &index.to_string())
            }));
        }
    })
}

/// Reads `for (int i = N; i < M; i++) {…}`, which has to fill `source` from `start` on.
fn parse_loop(source: &str, start: usize) -> Option<Loop> {
    let mut rest = &source[start..];
    let mut bounds = Vec::new();
    for word in ["for", "(", "int ", "i", "=", "", ";", "i", "<", "", ";", "i", "++", ")", "{"] {
        rest = rest.trim_start().strip_prefix(word)?;
        if word.is_empty() {
            let (digits, after) =
                rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            bounds.push(digits.parse().ok()?);
            rest = after;
        }
    }
    let start = source.len() - rest.len();
    Some(Loop {
        indices: bounds[0]..bounds[1],
        body: start..start + rest.trim_end().strip_suffix('}')?.len(),
    })
}

/// Each `i` that stands alone in brackets, and each `UNROLLED_LOOP_INDEX`.
fn index_places(body: &str) -> Vec<(Range<usize>, ())> {
    let is_index = |at: usize| {
        body[..at].trim_end().ends_with('[') && body[at + 1..].trim_start().starts_with(']')
    };
    let found = body
        .match_indices('i')
        .filter(|found| is_index(found.0))
        .chain(body.match_indices("UNROLLED_LOOP_INDEX"));
    let mut places: Vec<_> = found.map(|(at, word)| (at..at + word.len(), ())).collect();
    places.sort_by_key(|place| place.0.start);
    places
}
