//! Runs the JavaScript parser, on a stack that is known to be large enough.

use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;
use swizzle_core::{Diagnostic, Source};

use super::depth;
use crate::codes;

/// The stack for one step of [`depth`]. The parser, or a walk of its tree, takes up to 700 bytes.
const BYTES_A_STEP: usize = 1024;
/// What a caller can spare. Whatever people write, and their bundlers too, stays far below it.
const STACK_AT_HAND: usize = 1 << 20;
const LARGEST_STACK: usize = 256 << 20;

/// What `reader` makes of the script's syntax tree, and why some or all of it could not be parsed.
///
/// The parser takes `a + b + …` and `a.b.c…` in a loop, so the tree may be deeper to the left than
/// any stack has room for. `reader` must not follow expressions or types by recursion alone.
pub fn read<T: Default + Send>(
    source: &Source,
    reader: impl for<'a> FnOnce(&'a Program<'a>) -> T + Send,
) -> (T, Option<Diagnostic>) {
    let syntax = SourceType::from_path(&*source.name).unwrap_or_else(|_| SourceType::unambiguous());
    let syntax = if syntax.is_typescript() { syntax } else { syntax.with_jsx(true) };
    let depth = depth::measure(&source.text, syntax, LARGEST_STACK / BYTES_A_STEP);
    let result = depth.and_then(|depth| {
        with_stack(depth.steps * BYTES_A_STEP, || read_start(source, depth.length, syntax, reader))
    });
    result.unwrap_or_else(|| (T::default(), Some(not_parsed(source, 0, "it is nested too deeply"))))
}

/// Runs `work` where it has `bytes` of stack. `None` if that takes a thread and none can be had.
fn with_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> Option<T> {
    if bytes <= STACK_AT_HAND {
        return Some(work());
    }
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(bytes + STACK_AT_HAND);
        let thread = builder.spawn_scoped(scope, work).ok()?;
        Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Reads the first `length` bytes, which are all unless they end in a syntax error.
fn read_start<T>(
    source: &Source,
    length: usize,
    syntax: SourceType,
    reader: impl for<'a> FnOnce(&'a Program<'a>) -> T,
) -> (T, Option<Diagnostic>) {
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed =
        Parser::new(&allocator, &source.text[..length], syntax).with_options(options).parse();
    let failure = match parsed.diagnostics.iter().next() {
        Some(error) => {
            let offset = error.labels.first().map_or(0, |label| label.offset() as usize);
            Some(not_parsed(source, offset, &error.message))
        }
        None if length < source.text.len() => Some(not_parsed(source, length, "unexpected token")),
        None => None,
    };
    (reader(&parsed.program), failure)
}

fn not_parsed(source: &Source, offset: usize, reason: &str) -> Diagnostic {
    let place = source.span().slice(offset.min(source.text.len()), 0);
    codes::SCRIPT_NOT_PARSED.at(place, format!("the script's shaders may be missed: {reason}"))
}

#[test]
fn only_deep_work_takes_a_thread_and_none_is_done_without_one() {
    let thread = || std::thread::current().id();
    assert_eq!(with_stack(STACK_AT_HAND, thread), Some(thread()));
    assert!(with_stack(STACK_AT_HAND + 1, thread).is_some_and(|other| other != thread()));
    assert_eq!(with_stack(usize::MAX / 2, thread), None);
}
