//! Runs the JavaScript parser, on a stack that is known to be large enough.

use std::path::Path;

use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;
use swizzle_core::{Diagnostic, FileId, Source};

use super::depth;
use super::module::Module;
use crate::codes;
use crate::page::{self, DataTag, Page};

/// The stack for one step of [`depth`]. The parser, or a walk of its tree, takes up to 700 bytes.
const BYTES_A_STEP: usize = 1024;
/// What a caller can spare. Whatever people write, and their bundlers too, stays far below it.
const STACK_AT_HAND: usize = 1 << 20;
/// An imported script is parsed in the middle of other work.
const STACK_FOR_IMPORT: usize = STACK_AT_HAND / 4;
const LARGEST_STACK: usize = 256 << 20;

/// The JavaScript of a script or a page, and how deep the parser will go in it.
struct Code {
    page: Option<Page>,
    syntax: SourceType,
    depth: depth::Depth,
}

pub struct Parsed<'a> {
    pub program: &'a Program<'a>,
    pub data_tags: Vec<DataTag>,
}

impl Code {
    fn of(source: &Source, stack: usize) -> Option<Code> {
        let path = Path::new(&*source.name);
        let page = page::is_page(path).then(|| Page::read(path, &source.text));
        let syntax = page.as_ref().map(Page::syntax).unwrap_or_else(|| {
            let syntax = SourceType::from_path(path).unwrap_or_else(|_| SourceType::unambiguous());
            if syntax.is_typescript() { syntax } else { syntax.with_jsx(true) }
        });
        let text = page.as_ref().map_or(&*source.text, |page| &page.code);
        let depth = depth::measure(text, syntax, stack / BYTES_A_STEP)?;
        Some(Code { page, syntax, depth })
    }

    /// Reads as far as the first syntax error that the parser can't get past.
    fn parse<'a>(
        &self,
        allocator: &'a Allocator,
        source: &Source,
    ) -> (Parsed<'a>, Option<Diagnostic>) {
        let (text, length) =
            (self.page.as_ref().map_or(&*source.text, |it| &it.code), self.depth.length);
        let options =
            ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
        let parser = Parser::new(allocator, allocator.alloc_str(&text[..length]), self.syntax);
        let parsed = parser.with_options(options).parse();
        let failure = match parsed.diagnostics.iter().next() {
            Some(error) => {
                let offset = error.labels.first().map_or(0, |label| label.offset() as usize);
                Some(not_parsed(source, offset, &error.message))
            }
            None if length < text.len() => Some(not_parsed(source, length, "unexpected token")),
            None => None,
        };
        let data_tags = self.page.as_ref().map_or_else(Vec::new, |page| page.data_tags.clone());
        (Parsed { program: allocator.alloc(parsed.program), data_tags }, failure)
    }
}

/// What `reader` makes of the script's syntax tree, and why some or all of it could not be parsed.
pub fn read<T: Default + Send>(
    source: &Source,
    mut reader: impl for<'a> FnMut(&'a Allocator, Parsed<'a>) -> T + Send,
) -> (T, Option<Diagnostic>) {
    // Gives the stack that it would need, if `stack` is too little.
    let mut attempt = |code: &Code, stack: usize| {
        let allocator = Allocator::default();
        let (parsed, failure) = code.parse(&allocator, source);
        let needed = (code.depth.steps + depth::longest_chain(parsed.program)) * BYTES_A_STEP;
        if needed > stack.max(STACK_AT_HAND) {
            return Err(needed);
        }
        Ok((reader(&allocator, parsed), failure))
    };
    let result = Code::of(source, LARGEST_STACK).and_then(|code| {
        let stack = code.depth.steps * BYTES_A_STEP;
        match with_stack(stack, || attempt(&code, stack))? {
            Ok(result) => Some(result),
            Err(needed) if needed > LARGEST_STACK => None,
            Err(needed) => with_stack(needed, || attempt(&code, needed))?.ok(),
        }
    });
    result.unwrap_or_else(|| (T::default(), Some(not_parsed(source, 0, "it is nested too deeply"))))
}

/// `None` if the script would take more stack than can be spared.
pub fn module_if_shallow<'a>(
    allocator: &'a Allocator,
    file: FileId,
    source: &Source,
) -> Option<Module<'a>> {
    let (Parsed { program, data_tags }, _) =
        Code::of(source, STACK_FOR_IMPORT)?.parse(allocator, source);
    let is_shallow = depth::longest_chain(program) * BYTES_A_STEP <= STACK_FOR_IMPORT * 2;
    is_shallow.then(|| Module::new(file, source.span(), program, data_tags))
}

/// Runs `work` where it has `bytes` of stack. `None` if that takes a thread and none can be had.
fn with_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> Option<T> {
    if bytes <= STACK_AT_HAND {
        return Some(work());
    }
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(bytes + 2 * STACK_AT_HAND);
        let thread = builder.spawn_scoped(scope, work).ok()?;
        Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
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
