//! Runs the JavaScript parser.

use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;
use swizzle_core::{Diagnostic, Source};

use crate::codes;

/// The parser and the walk recurse, so a large script gets a stack in proportion to its size.
const STACK_PER_BYTE: usize = 2048;
const STACK_AT_HAND: usize = 1 << 20;
const LARGEST_STACK: usize = 512 << 20;
/// Brackets nest at most this deep, counting those in strings and comments.
const DEEPEST_BRACKETS: usize = 4096;

/// What `reader` makes of the script's syntax tree, and why some or all of it could not be parsed.
pub fn read<T: Default + Send>(
    source: &Source,
    reader: impl for<'a> FnOnce(&'a Program<'a>) -> T + Send,
) -> (T, Option<Diagnostic>) {
    let failure = |reason: &str| (T::default(), Some(not_parsed(source, 0, reason)));
    if bracket_depth(&source.text) > DEEPEST_BRACKETS {
        return failure("its brackets nest too deeply");
    }
    let stack = source.text.len() * STACK_PER_BYTE;
    if stack <= STACK_AT_HAND {
        return read_here(source, reader);
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(stack.min(LARGEST_STACK))
            .spawn_scoped(scope, || read_here(source, reader));
        match thread {
            Ok(thread) => thread.join().unwrap_or_else(|_| failure("the parser failed")),
            Err(error) => failure(&error.to_string()),
        }
    })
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

fn read_here<T>(
    source: &Source,
    reader: impl for<'a> FnOnce(&'a Program<'a>) -> T,
) -> (T, Option<Diagnostic>) {
    let kind = SourceType::from_path(&*source.name).unwrap_or_else(|_| SourceType::unambiguous());
    let kind = if kind.is_typescript() { kind } else { kind.with_jsx(true) };
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, &source.text, kind).with_options(options).parse();
    let failure = parsed.diagnostics.iter().next().map(|error| {
        let offset = error.labels.first().map_or(0, |label| label.offset() as usize);
        not_parsed(source, offset, &error.message)
    });
    (reader(&parsed.program), failure)
}

fn not_parsed(source: &Source, offset: usize, reason: &str) -> Diagnostic {
    let place = source.span().slice(offset.min(source.text.len()), 0);
    codes::SCRIPT_NOT_PARSED.at(place, format!("the script's shaders may be missed: {reason}"))
}
