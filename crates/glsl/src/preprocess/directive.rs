//! Reading a line that starts with `#`.

use swizzle_core::{LineMarker, Span, nearest_name};

use super::Preprocessor;
use super::condition::Test;
use crate::token::{Token, TokenKind};
use crate::{Pragmas, Stage, codes};

const DIRECTIVES: [&str; 14] = [
    "define",
    "undef",
    "if",
    "ifdef",
    "ifndef",
    "elif",
    "else",
    "endif",
    "include",
    "version",
    "extension",
    "line",
    "pragma",
    "error",
];

impl Preprocessor<'_> {
    #[inline(never)]
    pub(super) fn directive(&mut self, hash: Token) {
        let name = self.file.lexer.next(&mut self.names);
        let span = hash.span.to(name.span);
        let word = name.word().map_or("", |word| &self.names[word]);
        let is_for_compiler = matches!(word, "version" | "extension" | "pragma");
        match word {
            "define" => self.define(span),
            "undef" => self.undefine(span),
            "if" => self.open_conditional(span, Test::Expression),
            "ifdef" => self.open_conditional(span, Test::Defined(true)),
            "ifndef" => self.open_conditional(span, Test::Defined(false)),
            "elif" => self.next_branch(span, Test::Expression),
            "else" => self.next_branch(span, Test::Else),
            "endif" => self.close_conditional(span),
            // It marks its own file, which is no longer the current one afterwards.
            "include" => {
                self.file.has_directive = true;
                return self.include(span);
            }
            "version" => self.version(span),
            "extension" => self.extension(span),
            "line" => self.line(span),
            "pragma" => self.pragma(),
            "error" => self.error(span),
            _ if name.ends_line() => {}
            _ => self.unknown_directive(name),
        }
        if is_for_compiler && let Some(kept) = &mut self.kept_directives {
            kept.push(Span::new(span.start, self.file.lexer.offset()));
        }
        self.file.has_directive = true;
    }

    /// Reads the rest of the directive, and its line break.
    pub(super) fn rest_of_line(&mut self) -> Vec<Token> {
        let Preprocessor { file, names, .. } = self;
        let line: Vec<_> = std::iter::repeat_with(|| file.lexer.next(names))
            .take_while(|token| !token.ends_line())
            .collect();
        if self.language.target.is_webgl() {
            self.check_token_lengths(&line);
        }
        line
    }

    fn check_token_lengths(&mut self, line: &[Token]) {
        let target = self.language.target;
        for token in line {
            if let TokenKind::Word(text) | TokenKind::Number(text) = token.kind
                && let Some(error) = target.refuse_long_token(&self.names[text], token.span)
            {
                self.report.add(error);
            }
        }
    }

    pub(super) fn malformed(&mut self, span: Span, message: impl Into<String>) {
        self.report.add(codes::MALFORMED_DIRECTIVE.at(span, message));
    }

    pub(super) fn expect_no_more(&mut self, rest: &[Token], directive: &str) {
        if let Some(extra) = rest.first() {
            let message =
                format!("unexpected {} at the end of `#{directive}`", extra.describe(&self.names));
            self.malformed(extra.span, message);
        }
    }

    fn unknown_directive(&mut self, name: Token) {
        self.file.lexer.skip_line();
        if name.kind == TokenKind::Unknown {
            return self.stand_in_for_unknown_text(name.span);
        }
        let text = name.spelling(&self.names);
        let mut diagnostic =
            codes::UNKNOWN_DIRECTIVE.at(name.span, format!("there is no directive `#{text}`"));
        if let Some(near) = nearest_name(&text, DIRECTIVES) {
            diagnostic = diagnostic
                .suggest(format!("write `#{near}`"), [swizzle_core::Edit::new(name.span, near)]);
        }
        self.report.add(diagnostic);
    }

    fn error(&mut self, directive: Span) {
        let line = self.rest_of_line();
        let text = line
            .first()
            .zip(line.last())
            .map(|(first, last)| self.sources.text(first.span.to(last.span)));
        self.report
            .add(codes::ERROR_DIRECTIVE.at(directive, text.unwrap_or("`#error` was reached")));
    }

    fn line(&mut self, directive: Span) {
        let line = self.rest_of_line();
        let tokens = self.expand_all(&line);
        let (tokens, name) = match tokens.split_last() {
            Some((Token { kind: TokenKind::String(quoted), span, .. }, rest)) => {
                if self.language.target.is_webgl() {
                    let message = "WebGL does not allow a file name in `#line`";
                    self.report.add(codes::WEBGL_RESTRICTION.at(*span, message));
                }
                (rest, Some(self.names[*quoted].trim_matches('"').into()))
            }
            _ => (&tokens[..], None),
        };
        let Some((number, rest)) = self.evaluate_prefix(tokens, directive) else { return };
        let has_source_number = !rest.is_empty();
        if has_source_number {
            let Some((source, rest)) = self.evaluate_prefix(rest, directive) else { return };
            self.expect_no_more(rest, "line");
            self.file.number = source as u32;
        }
        let Ok(number) = u32::try_from(number) else {
            return self.malformed(directive, format!("`#line` cannot set the line to {number}"));
        };
        // Before 3.30 the number was that of the directive's own line.
        let line = number.saturating_add(u32::from(!self.language.at_least(330, 100)));
        let (offset, number) =
            (self.file.lexer.offset(), has_source_number.then_some(self.file.number));
        self.sources.mark_line(self.file.id, LineMarker { offset, line, name, number });
    }

    /// A pragma that is not understood is ignored, as the specification asks.
    fn pragma(&mut self) {
        let line = self.rest_of_line();
        let words: Vec<_> = line.iter().map(|token| token.spelling(&self.names)).collect();
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["once"] => {
                let path = self.sources[self.file.id].path.as_ref();
                self.once.extend(path.map(|path| path.real.clone()));
            }
            ["debug" | "optimize", "(", "on" | "off", ")"]
                if !self.options.has_webgl_liberties(&self.language) =>
            {
                self.record.global_pragmas.push(line[0].span)
            }
            [word] => self.record.pragmas.extend(Pragmas::from_name(&word.to_ascii_uppercase())),
            ["shader_stage", "(", _, ")"] => self.record.stage_pragmas.push(line[2].span),
            ["STDGL", "invariant", "(", "all", ")"] => {
                if self.language.stage == Some(Stage::Fragment) && self.language.at_least(120, 300)
                {
                    let message = "a fragment shader cannot make all its outputs invariant";
                    self.report.add(codes::MISPLACED_QUALIFIER.at(line[1].span, message));
                }
                self.record.invariant_all = true;
            }
            _ => {}
        }
    }
}
