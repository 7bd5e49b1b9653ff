//! Finds the shaders in JavaScript, TypeScript and pages.
//!
//! `parse` makes the syntax tree, once `depth` has found that it fits the stack, and `module` adds
//! the scopes. `evaluate` works out the text of an expression. With that, `materials` reads what is
//! handed to engines, `patches` what `onBeforeCompile` does, and `loose` finds the GLSL that is left.

mod callees;
mod calls;
mod depth;
mod evaluate;
mod imports;
mod literal;
mod loose;
mod materials;
mod module;
mod objects;
mod options;
mod parse;
mod patches;
mod strings;
mod uniforms;
mod value;
mod variables;

use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use evaluate::Evaluator;
pub use imports::{is_shader_file, source_for};
use module::Module;
pub use strings::{ScriptString, StringKind, strings};
use swizzle_core::{Diagnostic, FileId, SourceMap, Span};
use value::Context;

use crate::material::{EngineChoice, Loose, Material, Obstacle, Unchecked, UniformEntry};
use crate::text::Text;
use crate::{Host, vendored, words};

/// A script without any of these is not parsed.
const MARKS: [&str; 14] = [
    "void main",
    "vertexShader",
    "fragmentShader",
    "glsl",
    "GLSL",
    ".vert'",
    ".vert\"",
    ".frag",
    ".vs'",
    ".fs'",
    ".fs\"",
    "gl_",
    "haderMaterial",
    "GlProgram",
];

#[derive(Debug, Default)]
pub struct Script {
    pub materials: Vec<Material>,
    pub loose: Vec<Loose>,
    pub unchecked: Vec<Unchecked>,
    /// Each object whose name says that it holds uniforms, whether or not a material is seen to take it.
    pub uniform_objects: Vec<Vec<UniformEntry>>,
    /// About the script itself.
    pub diagnostics: Vec<Diagnostic>,
    /// The engine that it imports or names.
    pub engine: Option<EngineChoice>,
    /// Whether it hands shaders to WebGL itself.
    pub calls_webgl: bool,
    /// Whether other scripts may take its strings.
    pub is_shared: bool,
}

/// Gathers what one script has.
struct Collector<'a, 's> {
    evaluator: Evaluator<'a, 's>,
    /// The top level of the script.
    context: Context<'a>,
    script: Script,
    /// Where each piece starts that is a part of a shader already.
    taken: BTreeSet<u32>,
    /// The object literals that a material was made from.
    used_objects: BTreeSet<Span>,
}

impl Collector<'_, '_> {
    fn take(&mut self, text: &Text) {
        self.taken.extend(text.origins().map(|origin| origin.start));
    }

    fn is_taken(&self, literal: Span) -> bool {
        self.taken.range(literal.start..literal.end).next().is_some()
    }

    fn give_up(&mut self, span: Span, reason: Obstacle) {
        let unchecked = Unchecked { span, reason };
        if self.script.unchecked.last() != Some(&unchecked) {
            self.script.unchecked.push(unchecked);
        }
    }
}

impl Script {
    /// The files that the script takes text from are added to `sources`.
    pub fn read(sources: &mut SourceMap, file: FileId, host: &dyn Host) -> Script {
        let source = &sources[file];
        let mentions =
            |word: &str| memchr::memmem::find(source.text.as_bytes(), word.as_bytes()).is_some();
        if !MARKS.into_iter().any(mentions) {
            return Script::default();
        }
        if vendored::is_generated(Path::new(&*source.name), &source.text) {
            let span = words::entry_point(&source.text).map(|at| source.span().slice(at, 0));
            let unchecked = span.map(|span| Unchecked { span, reason: Obstacle::Generated });
            return Script { unchecked: Vec::from_iter(unchecked), ..Script::default() };
        }
        let source = source.clone();
        let (mut script, failure) = parse::read(&source, |allocator, parsed| {
            let module =
                Rc::new(Module::new(file, source.span(), parsed.program, parsed.data_tags));
            let mut evaluator = Evaluator::new(allocator, sources, host);
            evaluator.modules.insert(file, Some(module.clone()));
            let script = Script {
                engine: callees::engine_of(&module),
                calls_webgl: module.mentioned.contains("shaderSource"),
                is_shared: source.text.contains("export") || !module.data_tags.is_empty(),
                ..Script::default()
            };
            let (context, (taken, used_objects)) = (Context::at_top_of(module), Default::default());
            let mut collector = Collector { evaluator, context, script, taken, used_objects };
            collector.add_materials();
            collector.add_patches();
            collector.add_loose();
            collector.add_uniform_objects();
            collector.script
        });
        // Most scripts with such a word have no shader to miss.
        let may_have_shader =
            || ["void main", "Shader", "glsl"].iter().any(|it| source.text.contains(it));
        script.diagnostics.extend(failure.filter(|_| may_have_shader()));
        script
    }
}
