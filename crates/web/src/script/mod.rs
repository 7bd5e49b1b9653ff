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
        let failure = |reason: &str| Script {
            failure: Some(not_parsed(source, 0, reason)),
            ..Script::default()
        };
        if bracket_depth(&source.text) > DEEPEST_BRACKETS {
            return failure("its brackets nest too deeply");
        }
        let stack = source.text.len() * STACK_PER_BYTE;
        if stack <= STACK_AT_HAND {
            return parse_here(source);
        }
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new()
                .stack_size(stack.min(LARGEST_STACK))
                .spawn_scoped(scope, || parse_here(source));
            match thread {
                Ok(thread) => thread.join().unwrap_or_else(|_| failure("the parser failed")),
                Err(error) => failure(&error.to_string()),
            }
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

fn parse_here(source: &Source) -> Script {
    let kind = SourceType::from_path(&*source.name).unwrap_or_else(|_| SourceType::unambiguous());
    let kind = if kind.is_typescript() { kind } else { kind.with_jsx(true) };
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, &source.text, kind).with_options(options).parse();
    let failure = parsed.diagnostics.iter().next().map(|error| {
        not_parsed(
            source,
            error.labels.first().map_or(0, |label| label.offset() as usize),
            &error.message,
        )
    });
    Script { failure, ..materials::collect(source, &survey::Survey::of(&parsed.program)) }
}

fn not_parsed(source: &Source, offset: usize, reason: &str) -> Diagnostic {
    let place = source.span().slice(offset.min(source.text.len()), 0);
    codes::SCRIPT_NOT_PARSED.at(place, format!("the script's shaders may be missed: {reason}"))
}

/// The span in `source` of a node.
fn place(source: &Source, node: oxc_span::Span) -> Span {
    source.span().slice(node.start as usize, node.size() as usize)
}
