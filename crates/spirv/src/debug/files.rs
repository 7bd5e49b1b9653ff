//! The source files, their text, and the way from a span to a line of one.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use spirv::{Op, SourceLanguage};
use swizzle_core::{FileId, Origin, Span};

use super::instruction::DebugOp;
use crate::DebugInformation;
use crate::writer::Writer;
use swizzle_ssa::{Id, string};

/// What fits in an `OpSource`, beside its four other words and the zero that ends a string.
pub const MOST_STRING_BYTES: usize = (0xffff - 4) * 4 - 1;

/// Validators want each line that a `DebugSource` is asked for to be in its text, which `#line`
/// does not ensure. So empty lines are added, up to this many in all.
const MOST_PADDED_LINES: u32 = 100_000;

#[derive(Default)]
pub struct Files {
    /// The shader's own is the first, since debuggers take that for the one to compile.
    list: Vec<File>,
    /// Positions in `list`. A file that is included twice is listed once.
    by_source: FxHashMap<FileId, usize>,
    by_name: FxHashMap<Box<str>, Vec<usize>>,
}

struct File {
    /// An `OpString`.
    name: Id,
    /// Its `DebugSource`, at the levels that have any.
    description: Id,
    /// `None` for a name that only `#line` gives.
    source: Option<FileId>,
    highest_line: u32,
}

/// A place in the source, after `#line`. Lines count from 1, and 0 is unknown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Line {
    /// The file's `OpString`, or at the non-semantic levels its `DebugSource`.
    pub file: Id,
    pub number: u32,
}

impl Writer<'_> {
    /// Lists every text that was read, since it takes them all to compile the shader again.
    pub(super) fn list_files(&mut self) {
        let sources = self.sources;
        let root = sources.include_chain(self.span).last().and_then(|span| sources.file_of(span));
        let given = sources.iter().filter(|(_, source)| match source.origin {
            Origin::Root => true,
            Origin::Foreign(None) => !source.text.is_empty(),
            Origin::Included(_) | Origin::Foreign(Some(_)) | Origin::Derived(_) => false,
        });
        let included = self.module.preprocessing.includes.iter().map(|&(_, file)| file);
        for file in root.into_iter().chain(given.map(|(file, _)| file)).chain(included) {
            self.file_with_text(file);
        }
    }

    fn file_with_text(&mut self, id: FileId) -> usize {
        let (files, source) = (&self.debug.files, &self.sources[id]);
        if let Some(&known) = files.by_source.get(&id) {
            return known;
        }
        let mut namesakes = files.by_name.get(&*source.name).into_iter().flatten().copied();
        let same = namesakes.find(|&index| {
            files.list[index].source.is_some_and(|other| self.sources[other].text == source.text)
        });
        let index = same.unwrap_or_else(|| self.add_file(&source.name, Some(id)));
        self.debug.files.by_source.insert(id, index);
        index
    }

    fn file_named(&mut self, name: &str) -> usize {
        match self.debug.files.by_name.get(name) {
            Some(namesakes) => namesakes[0],
            None => self.add_file(name, None),
        }
    }

    fn add_file(&mut self, name: &str, source: Option<FileId>) -> usize {
        let name_id = self.new_string(&name[..name.floor_char_boundary(MOST_STRING_BYTES)]);
        let description = if self.is_non_semantic() { self.out.id() } else { 0 };
        let files = &mut self.debug.files;
        files.by_name.entry(name.into()).or_default().push(files.list.len());
        files.list.push(File { name: name_id, description, source, highest_line: 0 });
        files.list.len() - 1
    }

    /// An `OpString` that nothing else shares.
    pub(super) fn new_string(&mut self, text: &str) -> Id {
        let id = self.out.id();
        self.out.strings.push_parts(Op::String, [id], &string(&embeddable(text)));
        id
    }

    /// The `DebugSource` of the shader's own file.
    pub(super) fn main_source(&self) -> Id {
        self.debug.files.list.first().map_or(0, |file| file.description)
    }

    /// The line on which `span` starts; `None` for what has no place in the source.
    pub(super) fn line_of(&mut self, span: Span) -> Option<Line> {
        let span = self.sources.user_span(span);
        let id = self.sources.file_of(span)?;
        let source = &self.sources[id];
        let (name, mut number) = source.presumed_line(span.start);
        let index =
            if name == &*source.name { self.file_with_text(id) } else { self.file_named(name) };
        let file = &mut self.debug.files.list[index];
        if let (Some(text), DebugInformation::NonSemanticWithSource) =
            (file.source, self.options.debug)
            && number > MOST_PADDED_LINES.max(self.sources[text].line_starts().len() as u32)
        {
            number = 0;
        }
        file.highest_line = file.highest_line.max(number);
        let file = if file.description == 0 { file.name } else { file.description };
        Some(Line { file, number })
    }

    /// The operands `Source`, `Line` and `Column` of what is declared at `span`.
    pub(super) fn declared_at(&mut self, span: Span) -> [Id; 3] {
        let line = self.line_of(span).unwrap_or(Line { file: self.main_source(), number: 0 });
        let column = self.column_of(span);
        [line.file, self.uint(line.number), self.uint(column)]
    }

    /// 0 after `#line`, since the line that it names may be shorter.
    fn column_of(&self, span: Span) -> u32 {
        let span = self.sources.user_span(span);
        let Some(id) = self.sources.file_of(span) else { return 0 };
        let physical = self.sources[id].physical_location(span.start);
        let is_in_place =
            self.sources[id].presumed_line(span.start) == (physical.name, physical.line);
        if is_in_place { physical.column } else { 0 }
    }

    pub(super) fn source_language(&self) -> SourceLanguage {
        if self.module.language.version.is_es() {
            SourceLanguage::ESSL
        } else {
            SourceLanguage::GLSL
        }
    }

    /// Writes `OpSource`: one for each text at the level that embeds them so, and else a bare one.
    pub(super) fn write_sources(&mut self) {
        let head = [self.source_language() as u32, self.module.language.version.number.into()];
        if self.options.debug != DebugInformation::Source {
            return self.out.strings.push(Op::Source, &head);
        }
        for file in &self.debug.files.list {
            let Some(source) = file.source else { continue };
            let text = embeddable(&self.sources[source].text);
            let mut pieces = pieces(&text).map(string);
            if let Some(first) = pieces.next() {
                self.out.strings.push_parts(Op::Source, [head[0], head[1], file.name], &first);
            }
            for piece in pieces {
                self.out.strings.push(Op::SourceContinued, &piece);
            }
        }
    }

    /// Writes each `DebugSource` at the end of the globals, ahead of all that refers to one.
    pub(super) fn write_debug_sources(&mut self) {
        for file in std::mem::take(&mut self.debug.files.list) {
            let mut text = Cow::Borrowed("");
            if let (Some(source), DebugInformation::NonSemanticWithSource) =
                (file.source, self.options.debug)
            {
                let source = &self.sources[source];
                text = embeddable(&source.text);
                let missing =
                    (file.highest_line as usize).saturating_sub(source.line_starts().len());
                if missing > 0 {
                    text.to_mut().push_str(&"\n".repeat(missing + 1));
                }
            }
            let texts: Vec<Id> = pieces(&text).map(|piece| self.new_string(piece)).collect();
            let operands: Vec<Id> = [file.name].into_iter().chain(texts.first().copied()).collect();
            let head = self.debug_head(DebugOp::DebugSource, file.description);
            self.out.globals.push_parts(Op::ExtInst, head, &operands);
            for &piece in texts.iter().skip(1) {
                let id = self.out.id();
                let head = self.debug_head(DebugOp::DebugSourceContinued, id);
                self.out.globals.push_parts(Op::ExtInst, head, &[piece]);
            }
        }
    }
}

/// A zero would end the string, and debuggers don't take a lone CR for the end of a line.
pub fn embeddable(text: &str) -> Cow<'_, str> {
    let replacement = |(at, found): (usize, &str)| match found {
        "\0" => Some((at, " ")),
        _ if text[at + 1..].starts_with('\n') => None,
        _ => Some((at, "\n")),
    };
    let mut result = Cow::Borrowed(text);
    for (at, new) in text.match_indices(['\0', '\r']).filter_map(replacement) {
        result.to_mut().replace_range(at..=at, new);
    }
    result
}

/// Cuts `text` into parts that fit an instruction: after a line, or else between two characters.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut end = text.floor_char_boundary(MOST_STRING_BYTES);
        if end < text.len() {
            end = text[..end].rfind('\n').map_or(end, |line_end| line_end + 1);
        }
        let (piece, rest) = text.split_at(end);
        text = rest;
        (!piece.is_empty()).then_some(piece)
    })
}
