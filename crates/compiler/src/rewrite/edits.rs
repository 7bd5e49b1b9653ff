//! Gathers edits from many compilations into one new text for each file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use swizzle_core::word::is_word_letter;
use swizzle_core::{Diagnostic, Edit, Origin, Site, SourceFile, SourceMap, Span};

use super::Rewrite;
use crate::{Compiler, SourceKind};

/// An edit of a user's file, which means the same whichever compilation it came from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct FileEdit {
    pub site: Site,
    pub text: String,
}

impl FileEdit {
    /// `None` if the edit lies in text that is not the user's, byte for byte.
    pub fn of(sources: &SourceMap, edit: &Edit) -> Option<FileEdit> {
        let site = Site::of(sources, sources.editable_span(edit.span)?)?;
        let text = if takes_line_breaks(sources, edit.span, &site) {
            edit.text.clone()
        } else if !edit.text.contains("//") {
            // A page's tag knows no escapes.
            edit.text.replace('\n', " ")
        } else {
            edit.text.replace('\n', "\\n")
        };
        Some(FileEdit { site, text })
    }
}

/// Edits that do not overlap, by the real path of their file.
#[derive(Default)]
pub(super) struct Edits {
    files: BTreeMap<PathBuf, FileEdits>,
}

struct FileEdits {
    file: SourceFile,
    /// By start and end.
    replacements: BTreeMap<(usize, usize), String>,
}

impl FileEdits {
    /// The same edit twice is no conflict: two stages may include one file.
    fn conflicts(&self, FileEdit { site, text }: &FileEdit) -> bool {
        let range = &site.range;
        match self.replacements.get(&(range.start, range.end)) {
            Some(known) => known != text,
            None => self
                .replacements
                .range(..(range.end, 0))
                .next_back()
                .is_some_and(|((_, end), _)| *end > range.start),
        }
    }

    /// New lines end as the file's own do.
    fn applied(&self) -> String {
        let old = &*self.file.text;
        let (mut new, mut copied, is_crlf) = (String::new(), 0, old.contains("\r\n"));
        for (&(start, end), text) in &self.replacements {
            new += &old[copied..start.max(copied)];
            if is_crlf {
                new += &text.replace("\r\n", "\n").replace('\n', "\r\n");
            } else {
                new += text;
            }
            copied = end.max(copied);
        }
        new + &old[copied..]
    }
}

impl Edits {
    /// Adds all of `edits`, or none if one overlaps an earlier edit. Returns whether they were added.
    pub fn add(&mut self, edits: &[FileEdit]) -> bool {
        let conflicts = |edit: &FileEdit| {
            self.files.get(edit.site.real_path()).is_some_and(|file| file.conflicts(edit))
        };
        if edits.iter().any(conflicts) {
            return false;
        }
        for FileEdit { site, text } in edits {
            let empty = || FileEdits { file: site.file.clone(), replacements: BTreeMap::new() };
            let file = self.files.entry(site.real_path().to_owned()).or_insert_with(empty);
            file.replacements.insert((site.range.start, site.range.end), text.clone());
        }
        true
    }

    /// The files that the edits change, by their real paths.
    pub fn rewrites(self, compiler: &Compiler) -> BTreeMap<PathBuf, Rewrite> {
        let rewrite = |edits: FileEdits| Rewrite {
            new: edits.applied(),
            path: edits.file.path.spelled.clone(),
            old: edits.file.text,
            file_system: compiler.files.system.clone(),
        };
        let rewrites = self.files.into_iter().map(|(path, edits)| (path, rewrite(edits)));
        rewrites.filter(|(_, rewrite)| *rewrite.old != rewrite.new).collect()
    }
}

impl Compiler {
    /// A compiler that sees the files as `rewrites` leave them.
    pub(super) fn after<'a>(&self, rewrites: impl Iterator<Item = &'a Rewrite>) -> Compiler {
        self.with_texts(rewrites.map(|rewrite| (&*rewrite.path, &*rewrite.new)))
    }
}

/// Whether a line break may be put at `span` as it is. In a script only a template literal takes
/// one, and one is known by the line breaks that it has already.
fn takes_line_breaks(sources: &SourceMap, span: Span, site: &Site) -> bool {
    let Some(source) = sources.file_of(span).map(|file| &sources[file]) else { return true };
    let Origin::Derived(segments) = &source.origin else { return true };
    let holding = segments
        .partition_point(|segment| segment.offset as usize <= source.range(span).start)
        .saturating_sub(1);
    SourceKind::of(site.real_path()) != Some(SourceKind::Script)
        || segments.get(holding).is_some_and(|segment| sources.text(segment.from).contains('\n'))
}

/// Puts a space before a fix that would run into the word before it, as `return(q).xx` would.
pub(crate) fn keep_words_apart(sources: &SourceMap, diagnostics: &mut [Diagnostic]) {
    let fixes = diagnostics.iter_mut().filter_map(|diagnostic| diagnostic.fix.as_mut());
    for edit in fixes.filter(|fix| fix.keeps_meaning).flat_map(|fix| &mut fix.edits) {
        let Some(source) = sources.file_of(edit.span).map(|file| &sources[file]) else { continue };
        let before = &source.text[..source.range(edit.span).start];
        if before.ends_with(is_word_letter) && edit.text.starts_with(is_word_letter) {
            edit.text.insert(0, ' ');
        }
    }
}
