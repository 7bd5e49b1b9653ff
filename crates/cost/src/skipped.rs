//! The names in the text that one compilation did not read, and that another configuration may.

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::raw::{self, RawKind};
use swizzle_core::{FilePath, IncludeRequest, Includer, Site, SourceFile, Span};

use crate::Shader;

/// Where a name stands. It prints as `file:line`.
#[derive(Clone, Debug)]
pub enum Mention {
    At(Site),
    InEngineText,
}

impl Mention {
    pub(crate) fn of(shader: Shader, span: Span) -> Mention {
        Site::of(shader.sources, span).map_or(Mention::InEngineText, Mention::At)
    }
}

impl std::fmt::Display for Mention {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Mention::At(site) => site.fmt(f),
            Mention::InEngineText => f.write_str("the text that the engine or a setting adds"),
        }
    }
}

/// The branches that `#if` skipped, with all that they include.
#[derive(Debug, Default)]
pub struct SkippedText {
    words: FxHashMap<Box<str>, Mention>,
    /// The words that stand where a declaration or a `#define` has its name.
    declared: FxHashMap<Box<str>, Mention>,
    /// Those of them that a `#define` has.
    defined: FxHashMap<Box<str>, Mention>,
    /// An `#include` of a file that can't be found, and so might hold anything.
    lost_include: Option<Mention>,
}

/// The words after which a name is used, and not declared.
const STATEMENT_WORDS: [&str; 9] =
    ["return", "else", "case", "do", "if", "ifdef", "ifndef", "elif", "defined"];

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
        SkippedText::of_spans(shader, never_compiled(shader), includer)
    }

    /// Only what was skipped inside `extent`.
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
            let from =
                shader.sources.file_of(span).and_then(|it| shader.sources[it].path.as_deref());
            let mention = |start, length| Mention::of(shader, span.slice(start, length));
            unread.extend(skipped.read(shader.text(span), from, includer, &mention));
        }
        // What was skipped in a file that has been read is among the spans already.
        let includes = shader.module.preprocessing.includes.iter();
        let read = includes.filter_map(|&(_, file)| shader.sources[file].path.as_ref());
        let mut seen: FxHashSet<_> = read.map(|path| path.real.clone()).collect();
        while let Some(file) = unread.pop() {
            if seen.insert(file.path.real.clone()) {
                let mention = |start, length| Mention::At(Site::new(&file, start..start + length));
                unread.extend(skipped.read(&file.text, Some(&file.path), includer, &mention));
            }
        }
        skipped
    }

    /// Notes the words of `text`, and returns the files that it includes.
    fn read(
        &mut self,
        text: &str,
        from: Option<&FilePath>,
        includer: &dyn Includer,
        mention: &dyn Fn(usize, usize) -> Mention,
    ) -> Vec<SourceFile> {
        let (mut may_declare, mut follows_define, mut depth) = (false, false, 0_usize);
        for token in raw::code(text) {
            if token.kind == RawKind::Word {
                let lists = [
                    Some(&mut self.words),
                    may_declare.then_some(&mut self.declared),
                    follows_define.then_some(&mut self.defined),
                ];
                for list in lists.into_iter().flatten().filter(|it| !it.contains_key(token.text)) {
                    list.insert(token.text.into(), mention(token.start, token.text.len()));
                }
            }
            follows_define = token.text == "define";
            match token.text {
                "(" => depth += 1,
                ")" => depth = depth.saturating_sub(1),
                _ => {}
            }
            may_declare = match (token.kind, token.text) {
                (RawKind::Word, word) => !STATEMENT_WORDS.contains(&word),
                (_, ",") => depth == 0,
                (_, mark) => matches!(mark, "]" | "}"),
            };
        }
        let mut included = Vec::new();
        for directive in raw::directives(text).filter(|directive| directive.name == "include") {
            let angled = directive.rest.starts_with('<');
            let path = directive.rest.trim_matches(['"', '<', '>']);
            match includer.include(IncludeRequest { path, from, angled }) {
                Ok(file) => included.push(file),
                // A header that C and GLSL share includes the system's headers for C.
                Err(_) if angled => {}
                Err(_) => {
                    let place = || mention(directive.range.start, directive.range.len());
                    self.lost_include.get_or_insert_with(place);
                }
            }
        }
        included
    }

    /// Where it has `word`.
    pub fn mention_of(&self, word: &str) -> Option<&Mention> {
        self.words.get(word)
    }

    /// Where it has `word`, or an include that may have it.
    pub fn possible_mention_of(&self, word: &str) -> Option<&Mention> {
        self.mention_of(word).or(self.lost_include.as_ref())
    }

    /// Where it seems to declare or define `name`.
    pub fn declaration_of(&self, name: &str) -> Option<&Mention> {
        self.declared.get(name)
    }

    /// Where it has `#define name`.
    pub fn definition_of(&self, name: &str) -> Option<&Mention> {
        self.defined.get(name)
    }

    pub(crate) fn possible_declaration_of(&self, name: &str) -> Option<&Mention> {
        self.declaration_of(name).or(self.lost_include.as_ref())
    }
}
