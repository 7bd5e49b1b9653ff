//! The warning for reading what nothing can have written.
//!
//! One walk in source order keeps, for each variable that starts without a value, the scalars that
//! no path has written yet. A read in a loop is judged when the loop ends, because a later
//! statement may write for the next turn. A read of a global is judged when the shader ends.

mod expressions;
mod report;
mod scalars;
mod statements;

use scalars::Scalars;
use swizzle_core::{Diagnostic, LetterSet, SourceMap, Span};

use crate::{Direction, Flags, FunctionId, Holds, Module, Storage, Usage, Variable, VariableId};

/// Built-in functions fill these in ways of their own, or their size is not known.
const NOT_FOLLOWED: Holds = Holds::ERROR
    .union(Holds::OPAQUE)
    .union(Holds::OPEN_ARRAY)
    .union(Holds::UNSTORABLE)
    .union(Holds::SHAPED);

/// The warnings for a module without errors.
pub fn warnings(module: &Module, sources: &SourceMap) -> Vec<Diagnostic> {
    let mut unknown_text = module.preprocessing.unknown.clone();
    unknown_text.sort();
    let mut walk = Walk {
        module,
        unknown_text,
        states: vec![State::WRITTEN; module.variables.len()],
        incomplete_count: 0,
        followed: Vec::new(),
        is_reached: vec![false; module.functions.len()],
        functions_to_walk: Vec::new(),
        waiting_reads: vec![Vec::new()],
        findings: Vec::new(),
        has_unseen_global_writes: false,
        has_unseen_local_writes: false,
        is_dead: false,
        jump_count: 0,
        journal: Vec::new(),
        tasks: Vec::new(),
    };
    walk.code_that_runs();
    for function in module.functions.ids() {
        if !walk.is_reached[function.index()] {
            walk.function(function);
        }
    }
    report::diagnostics(module, sources, walk.findings)
}

#[derive(Clone, Copy)]
struct State {
    unwritten: Scalars,
    /// Where its reads wait: 0 for a global, else one more than the loops around its declaration.
    depth: u32,
    /// Those of its latest swizzle.
    letters: LetterSet,
}

impl State {
    const WRITTEN: State = State { unwritten: 0, depth: 0, letters: LetterSet::Xyzw };
}

#[derive(Clone, Copy)]
struct Read {
    variable: VariableId,
    span: Span,
    /// Those that are read. In a finding, only the unwritten ones.
    scalars: Scalars,
    /// If not, one written scalar among them excuses the read.
    needs_every_scalar: bool,
    letters: LetterSet,
}

struct Walk<'a> {
    module: &'a Module,
    /// Sorted.
    unknown_text: Vec<Span>,
    /// By variable.
    states: Vec<State>,
    /// How many variables have unwritten scalars. While none has, expressions are passed over.
    incomplete_count: usize,
    /// The globals that started without a value, and then such variables of this function.
    followed: Vec<VariableId>,
    is_reached: Vec<bool>,
    functions_to_walk: Vec<FunctionId>,
    /// The reads to judge at the end of the shader, and then of each enclosing loop.
    waiting_reads: Vec<Vec<Read>>,
    findings: Vec<Read>,
    /// Set by unknown text, and by a call whose callee may be any code or may not run.
    has_unseen_global_writes: bool,
    /// Set by unknown text in this function.
    has_unseen_local_writes: bool,
    /// Whether this code never runs. Its writes still count, since a constant is often a setting.
    is_dead: bool,
    /// How many `break`s and `continue`s have been passed.
    jump_count: usize,
    /// The first writes to this function's variables, so that those of one arm can be undone.
    journal: Vec<(VariableId, Scalars)>,
    tasks: Vec<expressions::Task>,
}

impl Walk<'_> {
    /// Walks the initializers, `main` and what they call, and judges the globals.
    fn code_that_runs(&mut self) {
        let module = self.module;
        let Some(main) = module.main else { return };
        // An initializer may call a function that writes a later global.
        for has_initializer in [false, true] {
            for global in &module.globals {
                let Variable { storage, initializer, .. } = module[global.variable];
                if storage == Storage::Private && initializer.is_some() == has_initializer {
                    self.declare(global.variable);
                }
            }
        }
        self.reach(main);
        while let Some(function) = self.functions_to_walk.pop() {
            self.function(function);
        }
        if !self.has_unseen_global_writes && self.unknown_text.is_empty() {
            self.judge_waiting_reads(0);
        }
        self.stop_following(0);
    }

    fn reach(&mut self, function: FunctionId) {
        let callee = &self.module[function];
        self.has_unseen_global_writes |=
            self.is_dead || (callee.body.is_none() && callee.instruction.is_none());
        if !std::mem::replace(&mut self.is_reached[function.index()], true) {
            self.functions_to_walk.push(function);
        }
    }

    fn function(&mut self, id: FunctionId) {
        let (module, function) = (self.module, &self.module[id]);
        let Some(body) = function.body else { return };
        let (first_followed, first_finding) = (self.followed.len(), self.findings.len());
        let next_unknown = self.unknown_text.partition_point(|it| it.start < function.extent.start);
        self.has_unseen_local_writes =
            self.unknown_text.get(next_unknown).is_some_and(|it| it.start <= function.extent.end);
        for &parameter in &function.parameters {
            if module[parameter].storage == Storage::Parameter(Direction::Out) {
                self.declare(parameter);
            }
        }
        self.statement(body);
        if self.has_unseen_local_writes {
            self.findings.truncate(first_finding);
        }
        self.stop_following(first_followed);
        self.journal.clear();
        self.is_dead = false;
    }

    fn declare(&mut self, id: VariableId) {
        let (variable, types) = (&self.module[id], &self.module.types);
        if let Some(initializer) = variable.initializer {
            self.expression(initializer, expressions::Use::Copy);
        } else if variable.usage.contains(Usage::NAMED)
            && !variable.qualifiers.flags.contains(Flags::BY_REFERENCE)
            && !types.holds(variable.ty).intersects(NOT_FOLLOWED)
        {
            if variable.storage != Storage::Private {
                self.states[id.index()].depth = self.waiting_reads.len() as u32;
            }
            self.set_unwritten(id, scalars::all(types, variable.ty));
            self.followed.push(id);
        }
    }

    fn stop_following(&mut self, first: usize) {
        while self.followed.len() > first
            && let Some(variable) = self.followed.pop()
        {
            self.set_unwritten(variable, 0);
        }
    }

    fn set_unwritten(&mut self, variable: VariableId, unwritten: Scalars) {
        let before = std::mem::replace(&mut self.states[variable.index()].unwritten, unwritten);
        self.incomplete_count += usize::from(unwritten != 0);
        self.incomplete_count -= usize::from(before != 0);
    }

    fn write(&mut self, variable: VariableId, scalars: Scalars) {
        let State { unwritten, depth, .. } = self.states[variable.index()];
        self.set_unwritten(variable, unwritten & !scalars);
        if depth > 0 && unwritten & scalars != 0 {
            self.journal.push((variable, unwritten & scalars));
        }
    }

    fn read(&mut self, read: Read) {
        let depth = self.states[read.variable.index()].depth;
        match self.waiting_reads.get_mut(depth as usize) {
            Some(waiting) => waiting.push(read),
            None => self.judge(read),
        }
    }

    fn judge_waiting_reads(&mut self, depth: usize) {
        for read in std::mem::take(&mut self.waiting_reads[depth]) {
            self.judge(read);
        }
    }

    fn judge(&mut self, read: Read) {
        let scalars = read.scalars & self.states[read.variable.index()].unwritten;
        if scalars != 0 && (read.needs_every_scalar || scalars == read.scalars) {
            self.findings.push(Read { scalars, ..read });
        }
    }
}
