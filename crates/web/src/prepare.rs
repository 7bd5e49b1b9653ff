//! Makes of a shader's text what its engine would hand to WebGL or to Three.js.

use std::fmt::Write;

use swizzle_core::raw::{self, RawKind};
use swizzle_core::word::is_word_letter;
use swizzle_glsl::{Language, Stage, Target, Version, is_free_name};

use crate::Checker;
use crate::bundler::{self, Bundler};
use crate::engine::{Engine, Translation};
use crate::material::{Material, Shader};
use crate::outline::Outline;
use crate::text::{Text, UNKNOWN};
use crate::three;
use crate::words::{has_phrase, version_line};

/// How templates mark a gap. None of these is GLSL.
const GAPS: [(&str, &str); 4] = [("${", "}"), ("{{", "}}"), ("<%", "%>"), ("%", "%")];

pub struct Prepared {
    /// `None` for a snippet.
    pub stage: Option<Stage>,
    /// What the engine puts in front of it.
    pub before: String,
    pub text: Text,
    /// What is known to be declared, though not how.
    pub given_names: Vec<String>,
}

pub fn is_in_capitals(name: &str) -> bool {
    name.len() > 1
        && !name.bytes().any(|byte| byte.is_ascii_lowercase())
        && name.bytes().any(|it| it.is_ascii_uppercase())
}

/// The length of the gap that `rest` starts with.
fn gap_length(rest: &str) -> Option<usize> {
    if let Some(name) = rest.strip_prefix(['$', '@']).filter(|it| it.starts_with(is_word_letter)) {
        return Some(rest.len() - name.trim_start_matches(is_word_letter).len());
    }
    let (open, close) = GAPS.iter().find(|(open, _)| rest.starts_with(open))?;
    let inside = &rest[open.len()..];
    let inside = &inside[..inside.lines().next()?.find(close)?];
    let is_gap = match *open {
        "%" => inside.chars().all(is_word_letter) && is_in_capitals(inside),
        _ => !inside.contains(';') && !inside.trim().is_empty(),
    };
    is_gap.then_some(open.len() + inside.len() + close.len())
}

impl Checker<'_> {
    pub(crate) fn prepare(
        &mut self,
        shader: &Shader,
        material: &Material,
        calls_webgl: bool,
    ) -> Prepared {
        let mut prepared = self.prepare_text(&shader.text, material.is_final);
        prepared.stage = Some(shader.stage);
        let (engine, has_version) =
            (material.engine(), version_line(prepared.text.as_str()).is_some());
        if let Some(engine) = engine {
            self.add_engine(engine, shader.stage, has_version, &mut prepared);
        }
        let sets_precision = || {
            ["highp", "mediump", "lowp"]
                .iter()
                .any(|it| has_phrase(prepared.text.as_str(), &["precision", it, "float"]))
        };
        let is_whole = material.is_final || (has_version && calls_webgl);
        if !engine.is_some_and(Engine::is_on_three)
            && shader.stage == Stage::Fragment
            && (engine.is_some_and(|it| it.adds_precision) || !is_whole && !sets_precision())
        {
            prepared.text = with_precision(&prepared.text);
        }
        prepared
    }

    pub(crate) fn prepare_text(&mut self, text: &Text, is_final: bool) -> Prepared {
        let (mut text, mut given_names) = (text.clone(), Vec::new());
        if bundler::has_work(text.as_str()) {
            text = Bundler::new(self.sources, self.host, self.includer).bundle(&text);
        }
        if !is_final {
            text = self.with_gaps_unknown(&text);
            text = trimmed_before_version(text);
        }
        // An engine's own pragmas often stand for declarations.
        let pragmas = raw::directives(text.as_str())
            .filter(|it| it.name == "pragma" && it.rest.contains(':'));
        given_names
            .extend(pragmas.filter_map(|it| Some(raw::words(it.rest).last()?.text.to_owned())));
        Prepared { stage: None, before: String::new(), text, given_names }
    }

    /// Finds what a script will replace: a gap in a template's syntax, or a word in capitals that
    /// stands alone on its line and that some script names.
    fn with_gaps_unknown(&self, text: &Text) -> Text {
        let (source, mut gaps, mut end) = (text.as_str(), Vec::new(), 0);
        for token in raw::code(source) {
            let is_alone = || {
                source[..token.start]
                    .rsplit(['\n', '\r'])
                    .next()
                    .is_some_and(|it| it.trim().is_empty())
                    && source[token.range().end..]
                        .lines()
                        .next()
                        .is_none_or(|it| it.trim().is_empty())
            };
            let is_placeholder = || {
                is_in_capitals(token.text)
                    && is_alone()
                    && !has_phrase(source, &["define", token.text])
                    && self.evidence().some_script_names_as_data(token.text)
            };
            let length = match token.kind {
                _ if token.start < end => None,
                RawKind::Word => is_placeholder().then_some(token.text.len()),
                _ if token.text.starts_with(['$', '@', '{', '<', '%']) => {
                    gap_length(&source[token.start..])
                }
                _ => None,
            };
            if let Some(length) = length {
                end = token.start + length;
                gaps.push((token.start..end, ()));
            }
        }
        text.replacing(gaps, |new, gap, ()| new.make(text.origin(gap), UNKNOWN))
    }

    fn add_engine(
        &self,
        engine: &Engine,
        stage: Stage,
        has_version: bool,
        prepared: &mut Prepared,
    ) {
        let additions = engine.additions(stage);
        if !has_version {
            prepared.text = translated(&prepared.text, &additions.without_version);
        }
        if engine.trims_shaders {
            prepared.text = trimmed_before_version(std::mem::take(&mut prepared.text));
        }
        prepared.given_names.extend_from_slice(&additions.other_names);
        prepared.before.clone_from(&additions.before);
        if additions.declarations.is_empty() {
            return;
        }
        let outline = Outline::of_text(prepared.text.as_str());
        for declaration in &additions.declarations {
            let name = Outline::of_text(declaration).declarations.first().map(|it| it.name);
            if !name.is_some_and(|name| outline.declarations_of(name).any(|it| it.is_global)) {
                let _ = writeln!(prepared.before, "{declaration}");
            }
        }
        if engine.renames_globals {
            self.rename_clashing(&outline, &additions.before, &mut prepared.before);
        }
    }

    /// Gives another name to each global of the shader that is a keyword, or that `engine_text` has.
    fn rename_clashing(&self, shader: &Outline, engine_text: &str, before: &mut String) {
        let includes = raw::directives(engine_text).filter(|it| it.name == "include");
        let chunks: Vec<_> = includes
            .filter_map(|it| three::Chunk::find(self.host, it.rest.trim_matches(['<', '>'])))
            .collect();
        let (version, target) = (Version::ES_300, Target::WebGl2);
        let language = Language::plain(version, target);
        let is_declared =
            |name: &str| chunks.iter().any(|chunk| crate::evidence::declares(chunk.as_str(), name));
        let globals = shader
            .declarations
            .iter()
            .filter(|it| it.is_global && !it.ty.is_empty() && it.name.len() > 3);
        let is_reserved = |it: &crate::outline::Declaration| {
            shader.qualifiers(it).any(|it| it == "uniform")
                && (!is_free_name(it.name, &language)
                    || Engine::three().sets_uniforms.iter().any(|own| own == it.name))
        };
        for declaration in globals.filter(|it| {
            is_reserved(it)
                || shader.is_function(it) && (it.name == "luminance" || is_declared(it.name))
        }) {
            let _ = writeln!(before, "#undef {0}\n#define {0} e0_{0}", declaration.name);
        }
    }
}

/// Those who load a shader from a tag or a file often trim it, and `#version` must be on its first line.
fn trimmed_before_version(text: Text) -> Text {
    match version_line(text.as_str()) {
        Some(_) => text.part(text.len() - text.as_str().trim_start().len()..text.len()),
        None => text,
    }
}

fn translated(text: &Text, translation: &Translation) -> Text {
    if translation.words.is_empty() {
        return text.clone();
    }
    let removed = text.as_str().match_indices(&*translation.removes).filter(|it| !it.1.is_empty());
    let text = text.replacing(removed.map(|(at, old)| (at..at + old.len(), ())), |_, _, ()| {});
    let words = raw::words(text.as_str())
        .filter_map(|it| Some((it.range(), translation.words.get(it.text)?)));
    text.replacing(words, |new, word, other| new.make(text.origin(word), other))
}

/// The statement goes after the directives that have to come before any code.
fn with_precision(text: &Text) -> Text {
    let (mut depth, mut is_due, mut place) = (0, false, 0);
    for directive in raw::directives(text.as_str()) {
        depth += i32::from(directive.name.starts_with("if")) - i32::from(directive.name == "endif");
        is_due |= matches!(directive.name, "version" | "extension");
        if is_due && depth == 0 {
            (place, is_due) = (directive.next_line, false);
        }
    }
    text.replacing([(place..place, ())], |new, at, ()| {
        new.make(text.origin(at), "precision highp float;\n")
    })
}
