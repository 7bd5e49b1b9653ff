//! The preprocessor. It makes tokens as the parser asks for them, so they stay in the cache.

mod condition;
mod directive;
mod expand;
mod include;
mod lexer;
mod macros;
mod text;
mod version;

use std::collections::VecDeque;
use std::path::PathBuf;

use expand::Pending;
use lexer::Lexer;
use macros::Macro;
use rustc_hash::FxHashSet;
use swizzle_core::{Arena, FileId, Id, Includer, Interner, SourceMap, Span, Symbol};

pub use text::{Preprocessed, preprocess};
pub use version::stated_version;

use crate::keyword::{self, WordClass};
use crate::report::Report;
use crate::token::{Marks, Punct, Token, TokenKind};
use crate::{Extensions, Language, Options, Preprocessing, Reference, codes};

/// How many tokens [`Preprocessor::fill`] makes at once.
const BATCH: usize = 128;

pub struct Preprocessor<'a> {
    pub names: Interner,
    pub report: Report,
    pub initial_language: Language,
    /// As of the last token made, which may be ahead of the parser.
    pub language: Language,
    /// The extensions in force from each token on, by the count of tokens before it.
    pub extension_changes: VecDeque<(usize, Extensions)>,
    pub record: Preprocessing,
    /// The uses and definitions of macros, if an index is wanted.
    pub references: Vec<Reference>,
    sources: &'a mut SourceMap,
    includer: &'a dyn Includer,
    options: &'a Options,
    /// The roots not yet begun.
    roots: &'a [FileId],
    file: File,
    /// The files that include the current one, outermost first.
    includers: Vec<File>,
    /// The files that said `#pragma once`.
    once: FxHashSet<PathBuf>,
    words: Vec<Word>,
    macros: Arena<Macro>,
    /// What macros have produced and is not yet read, last first.
    pending: Vec<Pending>,
    /// How many expansions are under way, one inside the other.
    expansion_depth: usize,
    macro_tokens: usize,
    source_bytes: usize,
    tokens_made: usize,
    /// How many of them came from a user's prelude, which stands for text in an unknown place.
    prelude_tokens: usize,
    recent_words: lexer::RecentWords,
    /// Where text is wanted: the lines of directives that it has to keep, and does not have yet.
    kept_directives: Option<Vec<Span>>,
}

struct File {
    id: FileId,
    lexer: Lexer,
    conditionals: Vec<condition::Conditional>,
    /// The value of `__FILE__`.
    number: u32,
    /// The count of tokens made when the file began.
    first_token: usize,
    has_directive: bool,
}

/// What a name means to the preprocessor.
#[derive(Clone, Copy, Default)]
struct Word {
    /// What the parser gets for it, once that is known and needs no diagnostic.
    plain: Option<TokenKind>,
    definition: Option<Id<Macro>>,
}

impl<'a> Preprocessor<'a> {
    pub fn new(
        sources: &'a mut SourceMap,
        roots: &'a [FileId],
        options: &'a Options,
        includer: &'a dyn Includer,
    ) -> Self {
        let language = version::language(sources, roots, options);
        let defines = macros::command_line_source(sources, &options.defines);
        let mut preprocessor = Preprocessor {
            file: File::new(sources, defines, 0),
            names: Interner::with_capacity(128),
            report: Report::default(),
            initial_language: language,
            language,
            extension_changes: VecDeque::new(),
            record: Preprocessing::default(),
            references: Vec::new(),
            sources,
            includer,
            options,
            roots,
            includers: Vec::new(),
            once: FxHashSet::default(),
            words: Vec::new(),
            macros: Arena::default(),
            pending: Vec::new(),
            expansion_depth: 0,
            macro_tokens: 0,
            source_bytes: 0,
            tokens_made: 0,
            prelude_tokens: 0,
            recent_words: lexer::RecentWords::default(),
            kept_directives: None,
        };
        preprocessor.check_version_suits_target();
        preprocessor
    }

    /// Appends some tokens to `tokens`. At the end of the input it appends [`TokenKind::End`].
    pub fn fill(&mut self, tokens: &mut Vec<Token>) {
        let goal = self.tokens_made + BATCH;
        while self.tokens_made < goal {
            if self.pending.is_empty() {
                let before = tokens.len();
                let plain = |name: Symbol| {
                    self.words.get(name.index()).filter(|word| word.definition.is_none())?.plain
                };
                self.file.lexer.plain_run(
                    (&mut self.names, &mut self.recent_words),
                    tokens,
                    goal - self.tokens_made,
                    plain,
                );
                self.tokens_made += tokens.len() - before;
            }
            let mut token =
                if self.pending.is_empty() { self.file_token() } else { self.raw_token() };
            match token.kind {
                TokenKind::Punct(_) | TokenKind::Number(_) => {}
                TokenKind::Word(name) => match self.words.get(name.index()).copied() {
                    Some(Word { plain: Some(kind), definition: None }) => token.kind = kind,
                    _ if self.expand(&mut token) => continue,
                    _ => token.kind = self.classify(name, token.span),
                },
                TokenKind::End if self.next_file() => continue,
                TokenKind::End => return tokens.push(token),
                _ => {}
            }
            tokens.push(token);
            self.tokens_made += 1;
        }
    }

    /// The next token of the current file that is no part of a directive.
    #[inline(always)]
    fn file_token(&mut self) -> Token {
        loop {
            let token = self.file.lexer.next(&mut self.names);
            match token.kind {
                TokenKind::Newline => {}
                TokenKind::Punct(Punct::Hash) if token.marks.contains(Marks::STARTS_LINE) => {
                    self.directive(token)
                }
                _ => return token,
            }
        }
    }

    /// Reports a limit and drops all the input that is left.
    #[cold]
    pub fn stop(&mut self, span: Span, message: impl Into<String>) {
        self.report.stop(span, message);
        self.pending.clear();
        self.includers.clear();
        self.roots = &[];
        self.file.lexer = Lexer::new("".into(), span.start);
    }

    fn word(&mut self, name: Symbol) -> &mut Word {
        if self.words.len() <= name.index() {
            self.words.resize(self.names.len(), Word::default());
        }
        &mut self.words[name.index()]
    }

    fn classify(&mut self, name: Symbol, span: Span) -> TokenKind {
        if let Some(kind) = self.word(name).plain {
            return kind;
        }
        let text = &self.names[name];
        let kind = match keyword::classify(text, &self.language) {
            WordClass::Identifier => TokenKind::Word(self.with_entry_as_main(name)),
            WordClass::Keyword(kind) => kind,
            WordClass::Refused(kind, gate) => {
                self.report.add(gate.refuse(&self.language, span, &format!("`{text}`")));
                return kind;
            }
            WordClass::Reserved => {
                let message = format!("`{text}` is a reserved word in {}", self.language.version);
                self.report.add(codes::RESERVED_WORD.at(span, message));
                return TokenKind::Word(name);
            }
        };
        self.word(name).plain = Some(kind);
        kind
    }

    /// The source's entry point and `main` change names.
    fn with_entry_as_main(&mut self, name: Symbol) -> Symbol {
        match self.options.source_entry.as_deref() {
            Some(entry) if &self.names[name] == entry => self.names.intern("main"),
            Some(entry) if &self.names[name] == "main" => self.names.intern(entry),
            _ => name,
        }
    }
}

impl File {
    fn new(sources: &SourceMap, id: FileId, first_token: usize) -> File {
        let lexer = Lexer::new(sources[id].text.clone(), sources[id].span().start);
        File { id, lexer, conditionals: Vec::new(), number: 0, first_token, has_directive: false }
    }
}
