//! What a shader's active text says of its stage and its API, found without checking it.
//!
//! It runs the compiler's own preprocessor, so a comment or a false `#if` says nothing.

use swizzle_core::{FileId, Includer, MemoryIncluder, Origin, SourceMap, Span};

use crate::keyword::{self, Keyword};
use crate::preprocess::Preprocessor;
use crate::token::{Punct, Token, TokenKind};
use crate::{Direction, Gate, Language, Options, Preprocessing, Stage, Storage, Type, builtins};

/// A single span is the first of its kind.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// The name in each `#pragma shader_stage(…)`.
    pub stage_pragmas: Vec<Span>,
    /// The word that tells most about the stage.
    pub stage_word: Option<(Stage, Span)>,
    pub main: Option<Span>,
    /// An `out` outside functions.
    pub output: Option<Span>,
    /// A `precision` statement.
    pub precision: Option<Span>,
    /// The layout qualifiers, types and extensions that only Vulkan has.
    pub vulkan_declarations: Vec<Span>,
    /// A built-in variable that only Vulkan has.
    pub vulkan_name: Option<Span>,
    /// The uniforms outside blocks that are not opaque, which only OpenGL has.
    pub loose_uniforms: Vec<Span>,
    /// A built-in variable that only OpenGL has.
    pub opengl_name: Option<Span>,
    /// The text that conditionals skipped.
    pub inactive: Vec<Span>,
}

/// The words that give a stage away, the most telling first.
const STAGE_WORDS: [(Stage, &[&str]); 10] = [
    (Stage::Task, &["EmitMeshTasksEXT"]),
    (Stage::Mesh, &["SetMeshOutputsEXT"]),
    (Stage::Intersection, &["reportIntersectionEXT"]),
    (Stage::AnyHit, &["ignoreIntersectionEXT", "terminateRayEXT"]),
    (Stage::Compute, &["local_size_x", "local_size_x_id", "gl_GlobalInvocationID"]),
    (Stage::Geometry, &["EmitVertex", "EmitStreamVertex"]),
    (Stage::TessEvaluation, &["gl_TessCoord"]),
    (Stage::TessControl, &["gl_out", "gl_TessLevelOuter"]),
    (Stage::Fragment, &["gl_FragColor", "gl_FragData", "gl_FragCoord", "gl_FragDepth", "discard"]),
    (Stage::Vertex, &["gl_Position", "gl_PointSize", "gl_VertexID", "gl_VertexIndex", "attribute"]),
];

const VULKAN_LAYOUTS: [&str; 7] = [
    "set",
    "push_constant",
    "constant_id",
    "input_attachment_index",
    "local_size_x_id",
    "local_size_y_id",
    "local_size_z_id",
];

/// Where in the text the next token stands.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Context {
    #[default]
    Code,
    /// Between `layout` and its `)`, after a `(` or a `,`.
    LayoutName,
    LayoutValue,
    /// Between `uniform` and the type.
    UniformType,
}

#[derive(Default)]
struct Surveyor {
    survey: Survey,
    context: Context,
    /// How many brackets of any kind are open.
    depth: usize,
    follows_void: bool,
    /// The row of [`STAGE_WORDS`] that the survey's stage word is from.
    stage_row: Option<usize>,
}

/// Surveys `roots` as [`compile`](crate::compile) would read them.
///
/// Where `options` give the stage, only the API is in question, and the survey ends once one
/// API leads by more declarations than a single mistake could explain.
pub fn survey(
    sources: &mut SourceMap,
    roots: &[FileId],
    options: &Options,
    includer: &dyn Includer,
) -> Survey {
    let mut preprocessor = Preprocessor::new(sources, roots, options, includer);
    preprocessor.report.muted += 1;
    let (mut surveyor, mut tokens) = (Surveyor::default(), Vec::new());
    loop {
        tokens.clear();
        preprocessor.fill(&mut tokens);
        for token in &tokens {
            let word = match token.kind {
                TokenKind::Word(name) => &preprocessor.names[name],
                TokenKind::Keyword(keyword) if options.stage.is_none() => keyword.text(),
                _ => "",
            };
            if options.stage.is_none() {
                surveyor.note_stage_word(word, token.span);
            }
            surveyor.read(token, word);
        }
        let survey = &mut surveyor.survey;
        survey.vulkan_declarations.append(&mut preprocessor.record.vulkan_extensions);
        let lead = survey.vulkan_declarations.len().abs_diff(survey.loose_uniforms.len());
        let is_settled = options.stage.is_some() && lead > 1;
        if is_settled || tokens.last().is_none_or(|last| last.kind == TokenKind::End) {
            let Preprocessing { stage_pragmas, inactive, .. } = preprocessor.record;
            return Survey { stage_pragmas, inactive, ..surveyor.survey };
        }
    }
}

impl Surveyor {
    fn note_stage_word(&mut self, word: &str, span: Span) {
        let better_rows = &STAGE_WORDS[..self.stage_row.unwrap_or(STAGE_WORDS.len())];
        if let Some(row) = better_rows.iter().position(|(_, words)| words.contains(&word)) {
            self.stage_row = Some(row);
            self.survey.stage_word = Some((STAGE_WORDS[row].0, span));
        }
    }

    fn read(&mut self, token: &Token, word: &str) {
        let follows_void = std::mem::take(&mut self.follows_void);
        let (survey, span) = (&mut self.survey, token.span);
        match (self.context, token.kind) {
            (_, TokenKind::Punct(punct)) => self.read_punctuation(punct),
            (Context::LayoutName, _) => {
                self.context = Context::LayoutValue;
                if VULKAN_LAYOUTS.contains(&word) {
                    survey.vulkan_declarations.push(span);
                }
            }
            (_, TokenKind::Keyword(keyword)) => self.read_keyword(keyword, span),
            (Context::UniformType, kind) => {
                self.context = Context::Code;
                if matches!(kind, TokenKind::Type(ty) if ty.scalar().is_some()) {
                    survey.loose_uniforms.push(span);
                } else if keyword::lookup(word).is_some_and(|(_, gate)| gate.is_vulkan_only()) {
                    survey.vulkan_declarations.push(span);
                }
            }
            (_, TokenKind::Type(Type::Void)) => self.follows_void = true,
            _ if follows_void && word == "main" => _ = survey.main.get_or_insert(span),
            _ if is_only(word, Gate::is_vulkan_only) => _ = survey.vulkan_name.get_or_insert(span),
            _ if is_only(word, Gate::is_opengl_only) => _ = survey.opengl_name.get_or_insert(span),
            _ => {}
        }
    }

    fn read_keyword(&mut self, keyword: Keyword, span: Span) {
        match keyword {
            Keyword::Layout if self.depth == 0 => self.context = Context::LayoutName,
            Keyword::Storage(Storage::Uniform) => self.context = Context::UniformType,
            Keyword::DefaultPrecision => _ = self.survey.precision.get_or_insert(span),
            Keyword::Direction(Direction::Out) if self.depth == 0 => {
                self.survey.output.get_or_insert(span);
            }
            _ => {}
        }
    }

    fn read_punctuation(&mut self, punct: Punct) {
        match punct {
            Punct::LeftParen | Punct::LeftBrace => self.depth += 1,
            Punct::RightParen | Punct::RightBrace => self.depth = self.depth.saturating_sub(1),
            Punct::Comma if self.context == Context::LayoutValue && self.depth == 1 => {
                self.context = Context::LayoutName
            }
            _ => {}
        }
        if self.depth == 0 {
            self.context = Context::Code;
        }
    }
}

/// Whether `word` is a built-in variable, and every gate of it passes `test`.
fn is_only(word: &str, test: fn(&Gate) -> bool) -> bool {
    if !word.starts_with("gl_") {
        return false;
    }
    let mut variables = builtins::variables_named(word).peekable();
    variables.peek().is_some() && variables.all(|variable| test(&variable.gate))
}

/// Whether `#if condition` is true in `language` with these macros. `None` if it is an error.
pub fn condition_holds(
    condition: &str,
    defines: Vec<(String, String)>,
    language: &Language,
) -> Option<bool> {
    let mut sources = SourceMap::default();
    let roots = [sources.add("", format!("#if {condition}\n#endif\n"), Origin::Root)];
    let version = Some(language.version);
    let options = Options { version, defines, ..Options::new(language.stage, language.target) };
    let includer = MemoryIncluder::default();
    let mut preprocessor = Preprocessor::new(&mut sources, &roots, &options, &includer);
    preprocessor.fill(&mut Vec::new());
    let is_known = !preprocessor.report.has_errors() && preprocessor.record.unknown.is_empty();
    is_known.then_some(preprocessor.record.inactive.is_empty())
}
