//! Defining macros, and the ones that are defined from the start.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::{FileId, Origin, SourceMap, Span, Symbol};

use super::Preprocessor;
use crate::token::{Marks, Punct, Token, TokenKind};
use crate::{
    Definition, Extension, MacroDefinition, Profile, Purpose, Reference, Target, Tool, codes,
};

pub(super) struct Macro {
    /// The name in the `#define`.
    pub span: Span,
    /// `None` for a macro without parentheses.
    pub parameters: Option<Vec<Symbol>>,
    pub body: Rc<[Piece]>,
    pub is_expanding: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub token: Token,
    /// The position of the parameter that the token names.
    pub parameter: Option<u32>,
}

/// The `-D` options as a source of their own.
pub(super) fn command_line_source(sources: &mut SourceMap, defines: &[(String, String)]) -> FileId {
    let line = |(name, body): &(String, String)| {
        format!("#define {name} {}\n", body.replace(['\n', '\r'], " "))
    };
    sources.add(
        "<command line>",
        defines.iter().map(line).collect::<String>(),
        Origin::Foreign(None),
    )
}

/// A string literal that holds `text`.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

impl Preprocessor<'_> {
    pub(super) fn define(&mut self, directive: Span) {
        let line = self.rest_of_line();
        let Some((name, span)) = self.macro_name(&line, directive, "define") else { return };
        if !self.may_change(name, span) {
            return;
        }
        let (parameters, body) = match &line[1..] {
            [open, rest @ ..]
                if open.is(Punct::LeftParen) && !open.marks.contains(Marks::AFTER_SPACE) =>
            {
                let Some((parameters, body)) = self.macro_parameters(open.span, rest) else {
                    return;
                };
                (Some(parameters), body)
            }
            body => (None, body),
        };
        if let Some(paste) =
            [body.first(), body.last()].into_iter().flatten().find(|it| it.is(Punct::Paste))
        {
            return self
                .report
                .add(codes::BAD_PASTE.at(paste.span, "`##` needs a token on each side"));
        }
        let positions: FxHashMap<_, u32> = parameters.iter().flatten().copied().zip(0..).collect();
        let position = |token: &Token| positions.get(&token.word()?).copied();
        let body: Rc<[Piece]> =
            body.iter().map(|token| Piece { token: *token, parameter: position(token) }).collect();
        if parameters.is_some() {
            self.check_stringifying(&body);
        }
        let definition = Macro { span, parameters, body, is_expanding: false };
        if let Some(old) = self
            .word(name)
            .definition
            .map(|old| &self.macros[old])
            .filter(|old| !old.is_same(&definition))
        {
            let message =
                format!("the macro `{}` is already defined differently", &self.names[name]);
            self.report.add(
                codes::MACRO_REDEFINED.at(span, message).label(old.span, "first defined here"),
            );
        }
        self.word(name).definition = Some(self.macros.push(definition));
        self.record.macros.push(MacroDefinition {
            name,
            span,
            extent: span.to(line[line.len() - 1].span),
        });
        self.note_reference(span, span);
    }

    /// `#` makes a string in glslang, for `debugPrintfEXT`. The specification has no such operator.
    fn check_stringifying(&mut self, body: &[Piece]) {
        for (index, hash) in body.iter().enumerate().filter(|(_, it)| it.token.is(Punct::Hash)) {
            let message = if !self.follows_glslang() {
                "GLSL has no `#` that makes a string of an argument"
            } else if body.get(index + 1).is_none_or(|next| next.parameter.is_none()) {
                "a parameter has to follow `#`, which makes a string of its argument"
            } else {
                continue;
            };
            let code = self.language.strict(&codes::MALFORMED_DIRECTIVE);
            return self.report.add(code.at(hash.token.span, message));
        }
    }

    /// Whether the shader is written for glslang, as nearly all are that become SPIR-V.
    fn follows_glslang(&self) -> bool {
        self.language.follows_glslang() || self.options.purpose == Purpose::SpirV
    }

    /// Reads the parameters after their `(`, and returns them with the body.
    fn macro_parameters<'t>(
        &mut self,
        open: Span,
        mut rest: &'t [Token],
    ) -> Option<(Vec<Symbol>, &'t [Token])> {
        let (mut parameters, mut seen) = (Vec::new(), FxHashSet::default());
        loop {
            match rest {
                [close, body @ ..] if close.is(Punct::RightParen) && parameters.is_empty() => {
                    return Some((parameters, body));
                }
                [Token { kind: TokenKind::Word(name), span, .. }, after, tail @ ..]
                    if after.is(Punct::Comma) || after.is(Punct::RightParen) =>
                {
                    if !seen.insert(*name) {
                        self.malformed(
                            *span,
                            format!("the parameter `{}` is named twice", &self.names[*name]),
                        );
                    }
                    parameters.push(*name);
                    if after.is(Punct::RightParen) {
                        return Some((parameters, tail));
                    }
                    rest = tail;
                }
                _ => {
                    self.malformed(
                        rest.first().map_or(open, |it| it.span),
                        "a macro's parameters are names between commas, then `)`",
                    );
                    return None;
                }
            }
        }
    }

    pub(super) fn undefine(&mut self, directive: Span) {
        let line = self.rest_of_line();
        let Some((name, span)) = self.macro_name(&line, directive, "undef") else { return };
        self.expect_no_more(&line[1..], "undef");
        // On the desktop, drivers let a shader take back an extension's macro.
        let is_extension = !self.language.is_es() && self.names[name].starts_with("GL_");
        if is_extension || self.may_change(name, span) {
            self.is_defined(name, span);
            self.word(name).definition = None;
        }
    }

    /// The name that `line` starts with.
    pub(super) fn macro_name(
        &mut self,
        line: &[Token],
        span: Span,
        directive: &str,
    ) -> Option<(Symbol, Span)> {
        match line.first() {
            Some(&Token { kind: TokenKind::Word(name), span, .. }) => return Some((name, span)),
            Some(Token { kind: TokenKind::Unknown, .. }) => self.stand_in_for_unknown_text(span),
            other => self.malformed(
                other.map_or(span, |it| it.span),
                format!("`#{directive}` needs a macro's name"),
            ),
        }
        None
    }

    fn may_change(&mut self, name: Symbol, span: Span) -> bool {
        let text = &self.names[name];
        let reason = if text.starts_with("GL_")
            && !self.language.extensions.has(crate::Extension::EXT_spirv_intrinsics)
        {
            "macro names that start with `GL_` are reserved".into()
        } else if matches!(text, "defined" | "__LINE__" | "__FILE__" | "__VERSION__") {
            format!("`{text}` is built in, and cannot be defined or undefined")
        } else {
            return true;
        };
        self.report.add(codes::RESERVED_NAME.at(span, reason));
        false
    }

    pub(super) fn is_defined(&mut self, name: Symbol, span: Span) -> bool {
        match self.word(name).definition {
            Some(definition) => {
                self.note_reference(span, self.macros[definition].span);
                true
            }
            None => self.predefined(name, span).is_some(),
        }
    }

    pub(super) fn note_reference(&mut self, span: Span, definition: Span) {
        if self.options.index {
            self.references.push(Reference {
                span,
                definition: Definition::Macro(definition),
                declares: span == definition,
            });
        }
    }

    /// `__FILE__` where it is a name and no number: in glslc, and in glslang once `#line` takes names.
    pub(super) fn quoted_file_name(&self, span: Span) -> Option<String> {
        let takes_names = self.language.extensions.has(Extension::GOOGLE_cpp_style_line_directive);
        if self.options.tool? == Tool::Glslang && !takes_names {
            return None;
        }
        let source = &self.sources[self.sources.file_of(span)?];
        source
            .presumed_number(span.start)
            .is_none()
            .then(|| quoted(source.presumed_line(span.start).0))
    }

    /// The value of the built-in macro `name` where it is used at `span`.
    pub(super) fn predefined(&self, name: Symbol, span: Span) -> Option<u32> {
        let language = &self.language;
        let text = &self.names[name];
        if !matches!(text.as_bytes(), [b'G', b'L', b'_', ..] | [b'_', b'_', ..] | b"VULKAN") {
            return None;
        }
        let has_profile =
            |profile| language.version.number >= 150 && language.version.profile == profile;
        match text {
            "__LINE__" => {
                Some(self.sources[self.sources.file_of(span)?].presumed_line(span.start).1)
            }
            "__FILE__" => Some(self.file.number),
            "__VERSION__" => Some(language.version.number.into()),
            "VULKAN" => language.target.is_vulkan().then_some(100),
            "GL_SPIRV" => (self.options.purpose == Purpose::SpirV
                && language.target == Target::OpenGl)
                .then_some(100),
            "GL_ES" => language.is_es().then_some(1),
            "GL_es_profile" => has_profile(Profile::Es).then_some(1),
            "GL_core_profile" => {
                (has_profile(Profile::Core) || has_profile(Profile::Compatibility)).then_some(1)
            }
            "GL_compatibility_profile" => has_profile(Profile::Compatibility).then_some(1),
            "GL_FRAGMENT_PRECISION_HIGH" => language.at_least(130, 100).then_some(1),
            _ if language.stage.is_some_and(|stage| stage.glslang_macro() == text) => {
                (self.follows_glslang() && !language.is_es()).then_some(1)
            }
            _ => Extension::from_name(text).filter(|it| it.exists_in(language)).map(|_| 1),
        }
    }
}

impl Macro {
    fn is_same(&self, other: &Macro) -> bool {
        let spelled = |(index, piece): (usize, &Piece)| {
            (piece.token.kind, index > 0 && piece.token.marks.contains(Marks::AFTER_SPACE))
        };
        self.parameters == other.parameters
            && self.body.iter().enumerate().map(spelled).eq(other
                .body
                .iter()
                .enumerate()
                .map(spelled))
    }
}
