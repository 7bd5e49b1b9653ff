//! Editing the user's files: all of them or none, with every byte outside the edits kept.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use swizzle_core::{Edit, Origin, SourceMap, Span};

use crate::Error;
use crate::inputs::Kind;
use crate::output::Staged;

/// A file's text as it was read, and as it should be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rewrite {
    pub path: PathBuf,
    pub old: Arc<str>,
    pub new: String,
}

/// Edits that do not overlap, gathered by file.
#[derive(Default)]
pub struct Edits {
    files: BTreeMap<Arc<str>, FileEdits>,
}

struct FileEdits {
    text: Arc<str>,
    /// By start and end.
    replacements: BTreeMap<(usize, usize), String>,
}

impl FileEdits {
    /// The same edit twice is no conflict: two stages may include one file.
    fn conflicts(&self, range: &Range<usize>, text: &str) -> bool {
        match self.replacements.get(&(range.start, range.end)) {
            Some(known) => known != text,
            None => self
                .replacements
                .range(..(range.end, 0))
                .next_back()
                .is_some_and(|((_, end), _)| *end > range.start),
        }
    }
}

impl Edits {
    /// Adds all of `edits`, or none if one overlaps an earlier edit or lies in text that is not
    /// the user's, byte for byte. Returns whether they were added.
    pub fn add(&mut self, sources: &SourceMap, edits: &[Edit]) -> bool {
        let located = edits.iter().map(|edit| {
            let span = sources.editable_span(edit.span)?;
            let source = &sources[sources.file_of(span)?];
            let range = source.range(span);
            let text = if takes_line_breaks(sources, edit.span) {
                edit.text.clone()
            } else {
                edit.text.replace('\n', "\\n")
            };
            let conflicts =
                self.files.get(&source.name).is_some_and(|file| file.conflicts(&range, &text));
            (!conflicts).then_some((source, range, text))
        });
        let Some(located) = located.collect::<Option<Vec<_>>>() else { return false };
        for (source, range, text) in located {
            let empty = || FileEdits { text: source.text.clone(), replacements: BTreeMap::new() };
            let file = self.files.entry(source.name.clone()).or_insert_with(empty);
            file.replacements.insert((range.start, range.end), text);
        }
        true
    }

    /// The files that the edits change. New lines end as the file's own do.
    pub fn rewrites(self) -> Vec<Rewrite> {
        let rewrite = |(name, file): (Arc<str>, FileEdits)| {
            let crlf = file.text.contains("\r\n");
            let (mut new, mut copied) = (String::new(), 0);
            for ((start, end), text) in file.replacements {
                new += &file.text[copied..start.max(copied)];
                new += &if crlf { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text };
                copied = end.max(copied);
            }
            new += &file.text[copied..];
            Rewrite { path: PathBuf::from(&*name), old: file.text, new }
        };
        self.files.into_iter().map(rewrite).filter(|rewrite| *rewrite.old != rewrite.new).collect()
    }
}

/// Whether a line break may be put at `span` as it is. In a script only a template literal takes
/// one, and one is known by the line breaks that it has already.
fn takes_line_breaks(sources: &SourceMap, span: Span) -> bool {
    let Some(source) = sources.file_of(span).map(|file| &sources[file]) else { return true };
    let Origin::Derived(segments) = &source.origin else { return true };
    let holding = segments
        .partition_point(|segment| segment.offset as usize <= source.range(span).start)
        .saturating_sub(1);
    Kind::of(Path::new(&*source.name)) != Some(Kind::Script)
        || segments.get(holding).is_some_and(|segment| sources.text(segment.from).contains('\n'))
}

/// Writes every file, in the encoding that it has, or fails before changing any.
pub fn write_all(rewrites: &[Rewrite]) -> Result<(), Error> {
    let stage = |rewrite: &Rewrite| {
        Staged::new(&rewrite.path, &rewrite.bytes()?).map_err(Error::writing(&rewrite.path))
    };
    let staged = rewrites.iter().map(stage).collect::<Result<Vec<_>, _>>()?;
    staged
        .into_iter()
        .zip(rewrites)
        .try_for_each(|(staged, rewrite)| staged.commit().map_err(Error::writing(&rewrite.path)))
}

impl Rewrite {
    /// The new text with the file's byte-order mark and in its encoding.
    fn bytes(&self) -> Result<Vec<u8>, Error> {
        let path: &Path = &self.path;
        let refuse = |reason| Err(Error::Rewrite { path: path.to_owned(), reason });
        let old = std::fs::read(path).map_err(Error::reading(path))?;
        let (text, encoding, malformed) = UTF_8.decode(&old);
        if malformed {
            return refuse("it has bytes that are not UTF-8, and they would be lost");
        } else if text != *self.old {
            return refuse("it changed after it was read");
        } else if path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            return refuse("it is read-only");
        }
        let mut bytes = old[..Encoding::for_bom(&old).map_or(0, |(_, length)| length)].to_vec();
        match encoding {
            _ if encoding == UTF_16LE => {
                bytes.extend(self.new.encode_utf16().flat_map(u16::to_le_bytes))
            }
            _ if encoding == UTF_16BE => {
                bytes.extend(self.new.encode_utf16().flat_map(u16::to_be_bytes))
            }
            _ => bytes.extend(self.new.bytes()),
        }
        Ok(bytes)
    }
}
