//! The preprocessor's result as text, which compiles as its source does and keeps the lines' numbers.

use std::fmt::Write;
use std::ops::Range;

use swizzle_core::{Diagnostic, FileId, Includer, Interner, SourceMap, Span};

use super::Preprocessor;
use super::lexer::{Lexer, scan};
use crate::token::{Marks, Token, TokenKind};
use crate::{Options, Preprocessing, codes};

/// More lines than this are passed with `#line`, since a source's own `#line` can skip billions.
const MOST_BLANK_LINES: u32 = 1000;

pub struct Preprocessed {
    pub text: String,
    pub record: Preprocessing,
    pub diagnostics: Vec<Diagnostic>,
}

/// Carries out the includes, conditionals and macros of `roots`, as [`compile`](crate::compile) would.
pub fn preprocess(
    sources: &mut SourceMap,
    roots: &[FileId],
    options: &Options,
    includer: &dyn Includer,
) -> Preprocessed {
    let name = roots.last().map_or_else(String::new, |&root| sources[root].name.to_string());
    let mut preprocessor = Preprocessor::new(sources, roots, options, includer);
    // Before 3.30 the number in `#line` was that of the directive's own line.
    let line_offset = u32::from(!preprocessor.language.at_least(330, 100));
    let mut printer = Printer { file: name.clone(), line: 1, line_offset, ..Printer::default() };
    preprocessor.kept_directives = Some(Vec::new());
    loop {
        let mut token = preprocessor.raw_token();
        for span in preprocessor.kept_directives.iter_mut().flat_map(std::mem::take) {
            printer.directive(preprocessor.sources, &mut preprocessor.names, span);
        }
        if token.kind == TokenKind::End {
            if !preprocessor.next_file() {
                break;
            }
        } else if !preprocessor.expand(&mut token) {
            preprocessor.tokens_made += 1;
            printer.move_to(preprocessor.sources, token.span);
            printer.token(&mut preprocessor.names, token);
        }
    }
    let mut diagnostics = preprocessor.report.into_diagnostics();
    // The text may be meant for a compiler that has the extension.
    diagnostics.retain(|it| {
        ![&codes::UNSUPPORTED_EXTENSION, &codes::IGNORED_EXTENSION].contains(&it.code)
    });
    Preprocessed { text: printer.finish(&name), record: preprocessor.record, diagnostics }
}

#[derive(Default)]
struct Printer {
    text: String,
    /// The name and the line that a compiler would give to the end of `text`.
    file: String,
    line: u32,
    line_offset: u32,
    /// Where the last token came from.
    source: Option<FileId>,
    offset: u32,
    /// The last token, if it is on the last line.
    last_token: String,
    ends_in_directive: bool,
    names_files: bool,
    /// Where `#version` stands in `text`.
    version: Range<usize>,
}

impl Printer {
    /// Goes on to the line of `span`.
    fn move_to(&mut self, sources: &SourceMap, span: Span) {
        let Some(id) = sources.file_of(span) else { return };
        // The body of a macro stands at the invocation, and may follow an argument on a later line.
        if self.source == Some(id) && span.start <= self.offset && !self.ends_in_directive {
            return;
        }
        (self.source, self.offset) = (Some(id), span.start);
        let (file, line) = sources[id].presumed_line(span.start);
        let ahead = line.checked_sub(self.line).filter(|_| file == self.file);
        match ahead {
            Some(0) if !self.ends_in_directive => return,
            Some(lines @ 1..=MOST_BLANK_LINES) => {
                self.text.extend(std::iter::repeat_n('\n', lines as usize))
            }
            _ => self.mark_line(file, line),
        }
        self.line = line;
        self.last_token.clear();
        self.ends_in_directive = false;
        let source = &sources[id];
        let start = source.line_starts()[source.line_index(span.start)] as usize;
        self.text.extend(source.text[start..].chars().take_while(|it| matches!(it, ' ' | '\t')));
    }

    fn mark_line(&mut self, file: &str, line: u32) {
        self.end_line();
        _ = write!(self.text, "#line {}", line.saturating_sub(self.line_offset));
        if file != self.file {
            (self.file, self.names_files) = (file.to_owned(), true);
            _ = write!(self.text, " {}", line_name(file));
        }
        self.text.push('\n');
    }

    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    fn token(&mut self, names: &mut Interner, token: Token) {
        let spelling = token.spelling(names);
        if !self.last_token.is_empty()
            && (token.marks.intersects(Marks::AFTER_SPACE | Marks::STARTS_LINE)
                || would_join(&self.last_token, &spelling, names))
        {
            self.text.push(' ');
        }
        self.text += &spelling;
        self.last_token = spelling;
    }

    fn directive(&mut self, sources: &SourceMap, names: &mut Interner, span: Span) {
        let mut lexer = Lexer::new(sources.text(span).into(), span.start);
        let tokens: Vec<_> =
            std::iter::repeat_with(|| lexer.next(names)).take_while(|it| !it.ends_line()).collect();
        let is_word = |position: usize, text: &str| {
            tokens.get(position).and_then(Token::word).is_some_and(|word| &names[word] == text)
        };
        if is_word(1, "pragma") && is_word(2, "once") {
            return;
        }
        let is_version = is_word(1, "version");
        // This makes it start a line, even in the middle of a macro's arguments.
        self.ends_in_directive |= !self.last_token.is_empty();
        self.move_to(sources, span);
        let start = self.text.len();
        tokens.into_iter().for_each(|token| self.token(names, token));
        self.ends_in_directive = true;
        if is_version {
            self.version = start..self.text.len();
        }
    }

    /// A name in `#line` needs an extension, which has to follow `#version` and precede all code.
    fn finish(mut self, root: &str) -> String {
        self.end_line();
        if !self.names_files {
            return self.text;
        }
        let version: String = self.text.drain(self.version).collect();
        let extension = "#extension GL_GOOGLE_include_directive : enable";
        let header =
            format!("{version}\n{extension}\n#line {} {}\n", 1 - self.line_offset, line_name(root));
        header.trim_start().to_owned() + &self.text
    }
}

/// `#line` has no escapes.
fn line_name(file: &str) -> String {
    format!("\"{}\"", file.replace('\\', "/").replace(['"', '\n', '\r'], "_"))
}

/// Whether the two would be read as something else with no space between them.
fn would_join(left: &str, right: &str, names: &mut Interner) -> bool {
    let is_alone = |text: &str| text.starts_with(['(', ')', '[', ']', '{', '}', ',', ';']);
    if is_alone(left) || is_alone(right) {
        return false;
    }
    let starts_comment = left == "/" && right.starts_with(['/', '*']);
    starts_comment || scan(&format!("{left}{right}"), 0, names).1 != left.len()
}
