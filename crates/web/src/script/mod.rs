//! Finds the shaders in JavaScript and TypeScript.
//!
//! `survey` walks the syntax tree once and notes what may matter. `evaluate` works out the text of
//! an expression, as far as the file tells. `materials` puts the two together.

mod evaluate;
mod literal;
mod materials;
mod survey;

use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;
use swizzle_core::{Diagnostic, Source, Span};

use crate::codes;
use crate::material::Material;
use crate::text::Text;

/// The parser and the walk recurse, so a large script gets a stack in proportion to its size.
const STACK_PER_BYTE: usize = 2048;
const STACK_AT_HAND: usize = 1 << 20;
const LARGEST_STACK: usize = 512 << 20;
/// Brackets nest at most this deep, counting those in strings and comments.
const DEEPEST_BRACKETS: usize = 4096;

#[derive(Debug, Default)]
pub struct Script {
    pub materials: Vec<Material>,
    /// The whole shaders that belong to no material, each with the name that it is given.
    pub loose: Vec<(String, Text)>,
    /// The pieces of GLSL that are a part of no shader here.
    pub snippets: Vec<Text>,
    /// How many shaders come from where the file does not tell.
    pub unknown: usize,
    /// Whether it imports Three.js or constructs one of its materials.
    pub uses_three: bool,
}

impl Script {
    pub fn parse(source: &Source) -> Result<Script, Box<Diagnostic>> {
        let mentions =
            |word: &str| memchr::memmem::find(source.text.as_bytes(), word.as_bytes()).is_some();
        if !["vertexShader", "fragmentShader", "glsl", "GLSL"].into_iter().any(mentions) {
            return Ok(Script::default());
        }
        let failure = |reason: &str| {
            Box::new(codes::SCRIPT_NOT_PARSED.at(
                source.span().slice(0, 0),
                format!("the script's shaders are not checked: {reason}"),
            ))
        };
        if bracket_depth(&source.text) > DEEPEST_BRACKETS {
            return Err(failure("its brackets nest too deeply"));
        }
        let stack = source.text.len() * STACK_PER_BYTE;
        if stack <= STACK_AT_HAND {
            return parse_here(source);
        }
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new()
                .stack_size(stack.min(LARGEST_STACK))
                .spawn_scoped(scope, || parse_here(source));
            let thread = thread.map_err(|error| failure(&error.to_string()))?;
            thread.join().unwrap_or_else(|_| Err(failure("the parser failed")))
        })
    }
}

fn bracket_depth(text: &str) -> usize {
    let (mut depth, mut deepest) = (0_usize, 0);
    for byte in text.bytes() {
        depth = (depth + usize::from(matches!(byte, b'(' | b'[' | b'{')))
            .saturating_sub(matches!(byte, b')' | b']' | b'}').into());
        deepest = deepest.max(depth);
    }
    deepest
}

fn parse_here(source: &Source) -> Result<Script, Box<Diagnostic>> {
    let kind = SourceType::from_path(&*source.name).unwrap_or_else(|_| SourceType::unambiguous());
    let kind = if kind.is_typescript() { kind } else { kind.with_jsx(true) };
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, &source.text, kind).with_options(options).parse();
    if parsed.panicked {
        let error = parsed.diagnostics.iter().next_back();
        let offset =
            error.and_then(|error| error.labels.first()).map_or(0, |label| label.offset() as usize);
        let message = format!(
            "the script's shaders are not checked: {}",
            error.map_or("it has a syntax error", |error| &error.message)
        );
        return Err(Box::new(
            codes::SCRIPT_NOT_PARSED
                .at(source.span().slice(offset.min(source.text.len()), 0), message),
        ));
    }
    Ok(materials::collect(source, &survey::Survey::of(&parsed.program)))
}

/// The span in `source` of a node.
fn place(source: &Source, node: oxc_span::Span) -> Span {
    source.span().slice(node.start as usize, node.size() as usize)
}
