//! `#version` and `#extension`, which choose the language.

use std::ops::Range;

use swizzle_core::{Edit, FileId, SourceMap, Span, raw};

use super::Preprocessor;
use crate::token::{Punct, Token, TokenKind};
use crate::{Extension, Extensions, Language, Options, Refusal, Target, Version, codes};

/// The language of a shader, which must be known before its first word is.
pub(super) fn language(sources: &SourceMap, roots: &[FileId], options: &Options) -> Language {
    let texts = || roots.iter().map(|&root| &*sources[root].text);
    let stated = || texts().find_map(stated_version).map(|(version, _)| version);
    let by_precision = || {
        let sets_precision = texts().flat_map(raw::words).any(|word| word.text == "precision");
        let is_es = sets_precision || options.target.is_webgl();
        if is_es { Version::ES_100 } else { Version::DESKTOP_110 }
    };
    let version =
        options.version.or_else(stated).or(options.default_version).unwrap_or_else(by_precision);
    // The extension's specification has it enabled until a shader disables it.
    let rectangles = if version.is_es() {
        Extensions::NONE
    } else {
        Extensions::of(&[Extension::ARB_texture_rectangle])
    };
    Language {
        version,
        stage: options.stage,
        target: options.target,
        extensions: rectangles,
        has_relaxed_rules: options.target.is_vulkan() && options.relaxed_vulkan_rules.is_some(),
        follows_tool: options.tool.is_some(),
    }
}

/// What the first `#version` outside an `#if` says, and where it is. One that is misplaced or
/// misspelled still counts, so that it causes one error and not hundreds.
pub fn stated_version(text: &str) -> Option<(Version, Range<usize>)> {
    let mut depth = 0_usize;
    let directive = raw::directives(text).find(|directive| {
        match directive.name {
            "if" | "ifdef" | "ifndef" => depth += 1,
            "endif" => depth = depth.saturating_sub(1),
            _ => {}
        }
        directive.name == "version" && depth == 0
    })?;
    let words: Vec<_> = raw::code(directive.rest).map(|token| token.text).collect();
    let number = words.first()?.parse().ok()?;
    let version = read_version(&words)
        .or_else(|_| Version::new(number, None))
        .or_else(|_| Version::new(number, Some("es")));
    Some((version.unwrap_or(Version::DESKTOP_460), directive.range))
}

fn read_version(words: &[impl AsRef<str>]) -> Result<Version, String> {
    match (words.first().and_then(|number| number.as_ref().parse().ok()), words.len()) {
        (Some(number), 1 | 2) => Version::new(number, words.get(1).map(AsRef::as_ref)),
        _ => Err("`#version` takes a number and perhaps a profile, as in `#version 300 es`".into()),
    }
}

impl Preprocessor<'_> {
    pub(super) fn check_version_suits_target(&mut self) {
        let Language { version, target, .. } = self.language;
        let wanted = match target {
            Target::Vulkan { .. } if !self.language.at_least(140, 310) => {
                "Vulkan needs at least GLSL 1.40 or GLSL ES 3.10"
            }
            Target::WebGl1 if version != Version::ES_100 => "WebGL 1 takes only GLSL ES 1.00",
            Target::WebGl2 if version != Version::ES_100 && version != Version::ES_300 => {
                "WebGL 2 takes only GLSL ES 1.00 and 3.00"
            }
            _ => return,
        };
        let start =
            self.roots.last().map_or(Span::NONE, |&root| Span::at(self.sources[root].span().start));
        let mut diagnostic =
            codes::BAD_VERSION.at(start, format!("{wanted}, and this shader is {version}"));
        if target.is_vulkan() {
            diagnostic = diagnostic.note("state a later `#version`, or give `--target-env opengl`");
            // Vulkan's rules would refuse most of an old shader, line by line.
            self.language.target = Target::OpenGl;
            self.initial_language = self.language;
        }
        self.report.add(diagnostic);
    }

    pub(super) fn version(&mut self, directive: Span) {
        let line = self.rest_of_line();
        let span = line.last().map_or(directive, |last| directive.to(last.span));
        let source = &self.sources[self.file.id];
        let is_first = self.includers.is_empty()
            && !self.file.has_directive
            && self.tokens_made == self.file.first_token;
        let before = Span::new(source.span().start, span.start);
        let words: Vec<_> = line.iter().map(|token| token.spelling(&self.names)).collect();
        match read_version(&words) {
            Err(_) if line.iter().any(|token| token.kind == TokenKind::Unknown) => {}
            Err(problem) => self.report.add(codes::BAD_VERSION.at(span, problem)),
            Ok(_) if !is_first => self
                .report
                .add(codes::BAD_VERSION.at(span, "`#version` must come before everything else")),
            // Drivers let comments and blank lines come first. Browsers don't.
            Ok(Version::ES_300)
                if self.language.target.is_webgl() && source.line_index(span.start) > 0 =>
            {
                let mut diagnostic = codes::BAD_VERSION
                    .at(span, "in WebGL, `#version 300 es` must be on the very first line");
                if self.sources.text(before).trim().is_empty() {
                    diagnostic =
                        diagnostic.fix("remove the blank lines before it", [Edit::new(before, "")]);
                }
                self.report.add(diagnostic);
            }
            Ok(_) => {}
        }
    }

    pub(super) fn extension(&mut self, directive: Span) {
        let (name, behaviour) = match self.rest_of_line()[..] {
            [name, colon, behaviour] if name.word().is_some() && colon.is(Punct::Colon) => {
                (name, behaviour)
            }
            _ => {
                return self
                    .malformed(directive, "`#extension` is written `#extension NAME : enable`");
            }
        };
        let behaviour = match behaviour.spelling(&self.names).as_str() {
            "require" => Behaviour::Require,
            "enable" => Behaviour::Enable,
            "warn" => Behaviour::Warn,
            "disable" => Behaviour::Disable,
            _ => {
                return self.malformed(
                    behaviour.span,
                    "an extension's behaviour is `require`, `enable`, `warn` or `disable`",
                );
            }
        };
        if self.language.is_es() && self.follows_code() && !self.allows_late_extension(behaviour) {
            let code = self.language.strict(&codes::LATE_EXTENSION);
            self.report
                .add(code.at(directive, "in GLSL ES, `#extension` must come before all code"));
        }
        let Some(named) = self.named_extensions(name, behaviour) else { return };
        let before = self.language.extensions;
        self.language.extensions = if behaviour == Behaviour::Disable {
            before.without(named)
        } else {
            before.union(named)
        };
        self.extension_changes.push_back((self.tokens_made, self.language.extensions));
        if self.tokens_made > 0 && self.language.extensions != before {
            // Extensions bring keywords.
            self.words.iter_mut().for_each(|word| word.plain = None);
        }
    }

    fn follows_code(&self) -> bool {
        // Text that is known only at run time may be all directives.
        let in_this_file =
            self.tokens_made > self.file.first_token && self.file.lexer.first_unknown.is_none();
        // A browser gets one string, with the includers and the engine's prefix in it.
        let in_earlier_text =
            self.language.target.is_webgl() && self.file.first_token > self.prelude_tokens;
        in_this_file || in_earlier_text
    }

    /// Only glslang and WebGL 1 let code come first. In WebGL 2, Chromium refuses it in GLSL ES 1.00 too.
    fn allows_late_extension(&self, behaviour: Behaviour) -> bool {
        let is_webgl_1 = self.options.has_webgl_liberties(&self.language)
            && self.language.target != Target::WebGl2;
        self.options.tool.is_some() || is_webgl_1 && behaviour != Behaviour::Disable
    }

    fn named_extensions(&mut self, name: Token, behaviour: Behaviour) -> Option<Extensions> {
        let text = name.spelling(&self.names);
        let language = &self.language;
        if text == "all" {
            if matches!(behaviour, Behaviour::Require | Behaviour::Enable) {
                self.malformed(name.span, "`all` extensions can only be `warn` or `disable`");
                return None;
            }
            let all: Vec<_> = Extension::all().filter(|it| it.exists_in(language)).collect();
            return Some(Extensions::of(&all));
        }
        let extension = Extension::from_name(&text);
        if behaviour != Behaviour::Disable && extension.is_some_and(|it| it.gate().is_vulkan_only())
        {
            self.record.vulkan_extensions.push(name.span);
        }
        let message = match extension {
            Some(extension) if extension.exists_in(language) => {
                return Some(extension.with_implied());
            }
            _ if behaviour == Behaviour::Disable => return None,
            Some(extension)
                if extension.gate().check(language) == Err(Refusal::NeedsVulkan)
                    && behaviour == Behaviour::Require =>
            {
                self.report.add(extension.gate().refuse(language, name.span, &format!("`{text}`")));
                return None;
            }
            Some(_) if behaviour == Behaviour::Require && language.target.is_vulkan() => {
                self.report.add(codes::NONSTANDARD.at(
                    name.span,
                    format!("`{text}` is no extension of {}, and has no effect", language.version),
                ));
                return None;
            }
            Some(_) => format!(
                "the extension `{text}` is not supported in {} for this target",
                language.version
            ),
            None => format!("the extension `{text}` is not supported"),
        };
        let code = if behaviour == Behaviour::Require {
            &codes::UNSUPPORTED_EXTENSION
        } else {
            &codes::IGNORED_EXTENSION
        };
        self.report.add(code.at(name.span, message));
        if extension.is_none() {
            self.record.unsupported_extensions.push(name.span);
        }
        if behaviour == Behaviour::Require {
            self.stand_in_for_unknown_text(name.span);
        }
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Behaviour {
    Require,
    Enable,
    Warn,
    Disable,
}
