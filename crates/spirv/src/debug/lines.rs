//! The line and the scope of each instruction.
//!
//! While a function is written, its [`Track`] only notes where they change. The instructions that
//! say so are put in afterwards, when it is known which changes have any code, and where the blocks
//! begin: both end with a block, and neither may stand everywhere in one.

use spirv::Op;
use swizzle_core::Span;

use super::files::Line;
use super::instruction::DebugOp;
use crate::writer::Writer;
use swizzle_ssa::Id;

#[derive(Default)]
pub struct Track {
    /// Sorted by offset, and each with one of its own.
    changes: Vec<Change>,
    current: Location,
    /// Where each block and expression in hand was entered from.
    outer: Vec<Location>,
}

#[derive(Clone, Copy, Default)]
struct Location {
    span: Span,
    /// A `DebugFunction` or a `DebugLexicalBlock`; 0 at the level that has neither.
    scope: Id,
}

#[derive(Clone, Copy)]
struct Change {
    /// In words from the start of the function's code.
    offset: usize,
    location: Location,
    begins_statement: bool,
}

impl Track {
    pub fn clear(&mut self) {
        self.changes.clear();
        self.outer.clear();
        self.current = Location::default();
    }

    pub fn scope(&self) -> Id {
        self.current.scope
    }

    pub fn begin_statement(&mut self, offset: usize, span: Span) {
        self.current.span = span;
        self.note(offset, true);
    }

    pub fn move_to(&mut self, offset: usize, span: Span) {
        if !span.is_none() {
            self.current.span = span;
            self.note(offset, false);
        }
    }

    pub fn open_scope(&mut self, offset: usize, scope: Id) {
        self.current.scope = scope;
        self.note(offset, false);
    }

    /// Remembers the location for [`Self::leave`].
    pub fn save(&mut self) {
        self.outer.push(self.current);
    }

    pub fn enter(&mut self, offset: usize, span: Span) {
        self.save();
        self.move_to(offset, span);
    }

    pub fn leave(&mut self, offset: usize) {
        self.current = self.outer.pop().unwrap_or_default();
        self.note(offset, false);
    }

    fn note(&mut self, offset: usize, begins_statement: bool) {
        self.changes.pop_if(|last| last.offset == offset);
        self.changes.push(Change { offset, location: self.current, begins_statement });
    }
}

impl Writer<'_> {
    /// Puts the lines and scopes into the code of the function in hand.
    pub(super) fn write_lines(&mut self) {
        let code = std::mem::take(&mut self.body.code.words);
        let mut changes = std::mem::take(&mut self.debug.track.changes).into_iter().peekable();
        let (mut line, mut scope) = (None, 0);
        let (mut written_line, mut written_scope) = (None, 0);
        let (mut offset, mut previous) = (0, None);
        while let Some(&first_word) = code.get(offset) {
            let mut begins_statement = false;
            while let Some(change) = changes.next_if(|change| change.offset <= offset) {
                line = self.line_of(change.location.span).filter(|line| line.number != 0);
                scope = change.location.scope;
                begins_statement = change.begins_statement;
            }
            let op = Op::from_u32(first_word & 0xffff);
            if op == Some(Op::Label) {
                (written_line, written_scope) = (None, 0);
            } else if takes_location(op, previous, begins_statement) {
                if std::mem::replace(&mut written_scope, scope) != scope {
                    self.debug_statement(DebugOp::DebugScope, &[scope]);
                }
                if std::mem::replace(&mut written_line, line) != line {
                    self.write_line(line);
                }
            }
            // An instruction that is too long has a wrong length, and its module is refused.
            let end = (offset + (first_word >> 16).max(1) as usize).min(code.len());
            self.body.code.words.extend_from_slice(&code[offset..end]);
            (offset, previous) = (end, op);
        }
    }

    fn write_line(&mut self, line: Option<Line>) {
        match (line, self.is_non_semantic()) {
            (Some(Line { file, number }), false) => self.effect(Op::Line, &[file, number, 0]),
            (None, false) => self.effect(Op::NoLine, &[]),
            (Some(Line { file, number }), true) => {
                let (number, column) = (self.uint(number), self.uint(0));
                self.debug_statement(DebugOp::DebugLine, &[file, number, number, column, column]);
            }
            (None, true) => self.debug_statement(DebugOp::DebugNoLine, &[]),
        }
    }
}

/// Whether a line and a scope go in front of `op`.
fn takes_location(op: Option<Op>, previous: Option<Op>, begins_statement: bool) -> bool {
    match (previous, op) {
        (Some(Op::SelectionMerge | Op::LoopMerge), _) | (_, Some(Op::Phi | Op::FunctionEnd)) => {
            false
        }
        // A debugger should stop at `break`, but not where blocks are merely joined.
        (_, Some(Op::Branch)) => begins_statement,
        _ => true,
    }
}
