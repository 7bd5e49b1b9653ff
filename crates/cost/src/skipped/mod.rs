//! The names in the text that one compilation did not read, and that another configuration may.

mod interface;
mod names;

use std::collections::BTreeMap;

pub(crate) use interface::{LayoutValue, SkippedBlock, SkippedVarying};
use names::WordRole;
use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::raw::{self, RawToken};
use swizzle_core::{IncludeRequest, Includer, Origin, SourceFile, SourceMap, Span};
use swizzle_glsl::Storage;

use crate::{Mention, Shader};

/// The branches that `#if` skipped, with all that they include and the macros that they use.
#[derive(Debug, Default)]
pub struct SkippedText {
    words: FxHashMap<Box<str>, Word>,
    pub(crate) blocks: Vec<SkippedBlock>,
    pub(crate) varyings: Vec<SkippedVarying>,
    /// The branches that stop in the middle of a statement, by their end, with their last token.
    unfinished: BTreeMap<u32, Span>,
    /// A `##`, which makes names that are written nowhere.
    pasting: Option<Mention>,
    /// An `#include` of a file that can't be found, and so might hold anything.
    lost_include: Option<Mention>,
}

#[derive(Debug)]
struct Word {
    first_place: Mention,
    /// The most telling of its roles, and the first place where it has that.
    role: WordRole,
    place_of_role: Mention,
}

/// The skipped spans, without those of a header that an earlier include of it has compiled.
fn never_compiled(shader: Shader) -> Vec<Span> {
    let (sources, record) = (shader.sources, &shader.module.preprocessing);
    let mut first_copies = FxHashMap::default();
    for &(_, file) in &record.includes {
        if let Some(path) = &sources[file].path {
            first_copies.entry(&path.real).or_insert(file);
        }
    }
    let mut sorted = record.inactive.clone();
    sorted.sort();
    let is_skipped_in_first_copy = |span: Span| {
        let source = &sources[sources.file_of(span)?];
        let first = &sources[*first_copies.get(&source.path.as_ref()?.real)?];
        let start = first.span().start + (span.start - source.span().start);
        let before = &sorted[..sorted.partition_point(|it| it.start <= start)];
        Some(before.last().is_some_and(|it| start <= it.end))
    };
    let spans = record.inactive.iter().copied();
    spans.filter(|&span| is_skipped_in_first_copy(span).unwrap_or(true)).collect()
}

impl SkippedText {
    pub fn of(shader: Shader, includer: &dyn Includer) -> SkippedText {
        let mut skipped = SkippedText::of_spans(shader, never_compiled(shader), includer);
        skipped.read_macros_in_use(shader);
        skipped.note_unfinished_branches(shader);
        skipped
    }

    /// Only what was skipped inside `extent`, without the macros that it uses.
    pub(crate) fn within(shader: Shader, extent: Span, includer: &dyn Includer) -> SkippedText {
        let skipped = shader.module.preprocessing.inactive.iter().copied();
        SkippedText::of_spans(shader, skipped.filter(|&span| extent.contains(span)), includer)
    }

    /// For a shader with errors or unknown parts, of which any text may have been misread.
    pub fn of_all(shader: Shader, text: Span, includer: &dyn Includer) -> SkippedText {
        let includes = shader.module.preprocessing.includes.iter();
        let texts = includes.map(|&(_, file)| shader.sources[file].span()).chain([text]);
        SkippedText::of_spans(shader, texts, includer)
    }

    fn of_spans(
        shader: Shader,
        spans: impl IntoIterator<Item = Span>,
        includer: &dyn Includer,
    ) -> SkippedText {
        let (mut skipped, mut unread) = (SkippedText::default(), Vec::new());
        for span in spans {
            unread.extend(skipped.read(shader.sources, span, includer));
        }
        // What was skipped in a file that has been read is among the spans already.
        let includes = shader.module.preprocessing.includes.iter();
        let read = includes.filter_map(|&(_, file)| shader.sources[file].path.as_ref());
        let mut seen: FxHashSet<_> = read.map(|path| path.real.clone()).collect();
        while let Some(file) = unread.pop() {
            if seen.insert(file.path.real.clone()) {
                let mut sources = SourceMap::default();
                let file = sources.add_file(file, Origin::Root);
                unread.extend(skipped.read(&sources, sources[file].span(), includer));
            }
        }
        skipped
    }

    /// Adds a value that the settings give to a macro in some variant.
    pub fn add_macro_value(&mut self, value: &str) {
        self.note(value, &|_| Mention::InEngineText);
    }

    /// The bodies of the macros that were compiled, and that the skipped text names.
    fn read_macros_in_use(&mut self, shader: Shader) {
        if self.words.is_empty() {
            return;
        }
        let mut bodies = FxHashMap::<&str, Vec<Span>>::default();
        for definition in &shader.module.preprocessing.macros {
            let body = Span::new(definition.span.end, definition.extent.end);
            bodies.entry(&shader.module[definition.name]).or_default().push(body);
        }
        let used = bodies.extract_if(|name, _| self.words.contains_key(*name));
        let mut unread: Vec<_> = used.flat_map(|(_, bodies)| bodies).collect();
        unread.sort();
        while let Some(body) = unread.pop() {
            self.note_span(shader.sources, body);
            let words = raw::words(shader.text(body));
            unread.extend(words.filter_map(|word| bodies.remove(word.text)).flatten());
        }
    }

    fn note_unfinished_branches(&mut self, shader: Shader) {
        for &branch in &shader.module.preprocessing.inactive {
            let code = interface::code_outside_directives(shader.text(branch));
            if let Some(last) = code.iter().rfind(|token| token.text != "#")
                && !matches!(last.text, ";" | "{" | "}")
            {
                self.unfinished.insert(branch.end, branch.slice(last.start, last.text.len()));
            }
        }
    }

    fn note_span(&mut self, sources: &SourceMap, span: Span) {
        let locate = |it: &RawToken| Mention::of(sources, span.slice(it.start, it.text.len()));
        self.note(sources.text(span), &locate);
    }

    fn note(&mut self, text: &str, locate: &dyn Fn(&RawToken) -> Mention) {
        for (token, role) in names::words_with_roles(text) {
            match self.words.get_mut(token.text) {
                Some(known) if known.role >= role => {}
                Some(known) => (known.role, known.place_of_role) = (role, locate(&token)),
                None => {
                    let place = locate(&token);
                    let word = Word { first_place: place.clone(), role, place_of_role: place };
                    self.words.insert(token.text.into(), word);
                }
            }
        }
        if self.pasting.is_none() && text.contains("##") {
            let pasting = raw::code(text).find(|token| text[token.start..].starts_with("##"));
            self.pasting = pasting.as_ref().map(locate);
        }
        let code = interface::code_outside_directives(text);
        self.blocks.extend(interface::blocks(&code, locate));
        self.varyings.extend(interface::varyings(&code, locate));
    }

    /// Notes what `span` has, and returns the files that it includes.
    fn read(
        &mut self,
        sources: &SourceMap,
        span: Span,
        includer: &dyn Includer,
    ) -> Vec<SourceFile> {
        self.note_span(sources, span);
        let from = sources.file_of(span).and_then(|file| sources[file].path.as_deref());
        let mut included = Vec::new();
        for directive in
            raw::directives(sources.text(span)).filter(|directive| directive.name == "include")
        {
            let angled = directive.rest.starts_with('<');
            let path = directive.rest.trim_matches(['"', '<', '>']);
            match includer.include(IncludeRequest::new(path, from, angled)) {
                Ok(file) => included.push(file),
                // A header that C and GLSL share includes the system's headers for C.
                Err(_) if angled => {}
                Err(_) => {
                    let line = span.slice(directive.range.start, directive.range.len());
                    self.lost_include.get_or_insert_with(|| Mention::of(sources, line));
                }
            }
        }
        included
    }

    /// Where it has `word`.
    pub fn mention_of(&self, word: &str) -> Option<&Mention> {
        self.words.get(word).map(|word| &word.first_place)
    }

    /// Where it has `word`, a `##` that may make it, or an include that may have it.
    pub fn possible_mention_of(&self, word: &str) -> Option<&Mention> {
        let pasted = || {
            let pasting = self.pasting.as_ref()?;
            let mut starts = (1..word.len()).filter_map(|length| word.get(..length));
            starts.any(|start| self.words.contains_key(start)).then_some(pasting)
        };
        self.mention_of(word).or_else(pasted).or(self.lost_include())
    }

    pub(crate) fn lost_include(&self) -> Option<&Mention> {
        self.lost_include.as_ref()
    }

    fn place_as(&self, least_role: WordRole, name: &str) -> Option<&Mention> {
        let word = self.words.get(name)?;
        (word.role >= least_role).then_some(&word.place_of_role)
    }

    /// Where it seems to declare or define `name`, be it as a member or a local.
    pub fn declaration_of(&self, name: &str) -> Option<&Mention> {
        self.place_as(WordRole::DeclaredInside, name)
    }

    /// Where it seems to declare or define `name` for the text after it.
    pub(crate) fn outer_declaration_of(&self, name: &str) -> Option<&Mention> {
        self.place_as(WordRole::Declared, name)
    }

    /// The names that have a [`declaration_of`](Self::declaration_of).
    pub(crate) fn declared_names(&self) -> impl Iterator<Item = &str> {
        self.words.iter().filter(|(_, word)| word.role != WordRole::Used).map(|it| &**it.0)
    }

    /// The names that have an [`outer_declaration_of`](Self::outer_declaration_of).
    pub(crate) fn outer_names(&self) -> impl Iterator<Item = &str> {
        self.words.iter().filter(|(_, word)| word.role >= WordRole::Declared).map(|it| &**it.0)
    }

    /// Where it has `#define name`.
    pub fn definition_of(&self, name: &str) -> Option<&Mention> {
        self.place_as(WordRole::Defined, name)
    }

    /// Where it may declare an input or an output at `location`.
    pub(crate) fn varying_at(&self, storage: Storage, location: u32) -> Option<&Mention> {
        let is_there = |varying: &&SkippedVarying| {
            varying.storage.is_none_or(|it| it == storage) && varying.locations.contains(&location)
        };
        self.varyings.iter().find(is_there).map(|varying| &varying.place)
    }

    /// The last token of a branch that is, under other defines, an earlier part of the statement
    /// at `span`: the `flat` in `#ifdef FLAT`, `flat`, `#endif`, `in float a;`.
    pub(crate) fn start_of_statement_at(&self, shader: Shader, span: Span) -> Option<Span> {
        let (&end, &last_token) = self.unfinished.range(..=span.start).next_back()?;
        if shader.sources.file_of(last_token) != shader.sources.file_of(span) {
            return None;
        }
        let mut between = raw::code(shader.text(Span::new(end, span.start)));
        between.all(|token| !matches!(token.text, ";" | "{" | "}")).then_some(last_token)
    }
}
