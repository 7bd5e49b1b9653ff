//! Going from one file to another: `#include`, and the end of a file.

use swizzle_core::{FileId, IncludeError, IncludeRequest, Origin, Span, limits};

use super::{File, Preprocessor};
use crate::codes;
use crate::token::TokenKind;

/// What an include costs against the source limit at least, so that files which include
/// each other twice are stopped in good time however short they are.
const LEAST_INCLUDE_BYTES: usize = 1024;

impl Preprocessor<'_> {
    pub(super) fn include(&mut self, directive: Span) {
        let span = self.file.lexer.include_path();
        let rest = self.rest_of_line();
        let (span, quoted) = match span {
            Some(span) => {
                self.expect_no_more(&rest, "include");
                (span, self.sources.text(span).to_owned())
            }
            None => match self.expand_all(&rest)[..] {
                [token] if matches!(token.kind, TokenKind::String(_)) => {
                    (token.span, token.spelling(&self.names))
                }
                [token] if token.kind == TokenKind::Unknown => {
                    return self.stand_in_for_unknown_text(token.span);
                }
                _ => {
                    return self
                        .malformed(directive, "`#include` takes a path, as \"path\" or <path>");
                }
            },
        };
        let path = &quoted[1..quoted.len() - 1];
        let outer: Vec<_> =
            self.includers.iter().filter_map(|file| self.sources[file.id].path.clone()).collect();
        let request = IncludeRequest {
            outer: &outer,
            path,
            from: self.sources[self.file.id].path.as_deref(),
            angled: quoted.starts_with('<'),
        };
        let included = match self.includer.include(request) {
            Ok(included) => included,
            Err(_) if path.contains(crate::UNKNOWN) => return self.stand_in_for_unknown_text(span),
            Err(error) => {
                self.report.add(match error {
                    IncludeError::NotFound => codes::INCLUDE_NOT_FOUND
                        .at(span, format!("cannot find the include `{path}`")),
                    IncludeError::Unreadable(why) => {
                        codes::INCLUDE_NOT_FOUND.at(span, format!("cannot read `{path}`: {why}"))
                    }
                });
                return self.stand_in_for_unknown_text(span);
            }
        };
        if self.once.contains(&included.path.real) {
            return;
        }
        if self.includers.len() >= limits::NESTING {
            let message = format!(
                "includes nest more than {} deep; does `{path}` include itself?",
                limits::NESTING
            );
            return self.stop(span, message);
        }
        if self.spend_source(included.text.len().max(LEAST_INCLUDE_BYTES), span) {
            let id = self.sources.add_file(included, Origin::Included(span));
            self.record.includes.push((span, id));
            let includer = self.enter(id);
            self.includers.push(includer);
        }
    }

    /// Ends the current file. Returns whether there is another to go on with.
    pub(super) fn next_file(&mut self) -> bool {
        if let Some(span) = self.file.lexer.open_comment.take() {
            self.report.add(codes::UNCLOSED_COMMENT.at(span, "this comment has no `*/`"));
        }
        if let Some(span) =
            self.file.lexer.first_unknown.take().filter(|_| !self.options.has_unknown_text)
        {
            self.report.add(
                codes::STRAY_CHARACTER.at(span, "the character U+FFFC has no meaning in GLSL"),
            );
        }
        for conditional in std::mem::take(&mut self.file.conditionals) {
            self.report.add(
                codes::UNBALANCED_CONDITIONAL
                    .at(conditional.span, "this conditional has no `#endif`"),
            );
        }
        if let Some(includer) = self.includers.pop() {
            self.file = includer;
            return true;
        }
        let Some((&root, rest)) = self.roots.split_first() else { return false };
        self.roots = rest;
        if matches!(self.sources[self.file.id].origin, Origin::Root) {
            self.prelude_tokens += self.tokens_made - self.file.first_token;
        }
        let whole = self.sources[root].span();
        if self.spend_source(whole.len(), Span::at(whole.start)) {
            self.enter(root);
        }
        true
    }

    /// Starts reading `id`, and returns the file that was being read.
    fn enter(&mut self, id: FileId) -> File {
        std::mem::replace(&mut self.file, File::new(self.sources, id, self.tokens_made))
    }

    fn spend_source(&mut self, bytes: usize, span: Span) -> bool {
        self.source_bytes += bytes;
        let is_within = self.source_bytes <= limits::SOURCE_BYTES;
        if !is_within {
            self.stop(
                span,
                format!("the source is larger than {} MiB", limits::SOURCE_BYTES >> 20),
            );
        }
        is_within
    }

    /// Notes that the text at `span` could have declared anything, so that no name after it
    /// is called undeclared.
    pub(super) fn stand_in_for_unknown_text(&mut self, span: Span) {
        self.record.unknown.push(span);
    }
}
