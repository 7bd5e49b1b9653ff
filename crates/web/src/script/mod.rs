//! Finds the shaders in JavaScript and TypeScript.
//!
//! `parse` makes the syntax tree, once `depth` has found that it fits the stack.
//! `survey` walks the tree once and notes what may matter. `evaluate` works out the text of
//! an expression, as far as the file tells. `materials` puts the two together.

mod depth;
mod evaluate;
mod literal;
mod materials;
mod parse;
mod strings;
mod survey;

pub use strings::{ScriptString, StringKind, strings};
use swizzle_core::{Diagnostic, Source, Span};

use crate::material::Material;
use crate::text::Text;

#[derive(Debug, Default)]
pub struct Script {
    pub materials: Vec<Material>,
    /// The whole shaders that belong to no material, each with the name that it is given.
    pub loose: Vec<(String, Text)>,
    /// The pieces of GLSL that are a part of no shader here.
    pub snippets: Vec<Text>,
    /// The shaders that come from where the file does not tell.
    pub unknown: Vec<Span>,
    /// Why some or all of it could not be read.
    pub failure: Option<Diagnostic>,
    /// Whether it imports Three.js or constructs one of its materials.
    pub uses_three: bool,
}

impl Script {
    pub fn parse(source: &Source) -> Script {
        let mentions =
            |word: &str| memchr::memmem::find(source.text.as_bytes(), word.as_bytes()).is_some();
        if !["vertexShader", "fragmentShader", "glsl", "GLSL"].into_iter().any(mentions) {
            return Script::default();
        }
        let (script, failure) =
            parse::read(source, |program| materials::collect(source, &survey::Survey::of(program)));
        Script { failure, ..script }
    }
}

/// The span in `source` of a node.
fn place(source: &Source, node: oxc_span::Span) -> Span {
    source.span().slice(node.start as usize, node.size() as usize)
}
