//! Local variables, and the undoing of what a branch did to them.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use swizzle_core::{Span, Symbol};
use swizzle_graph::Wire;

use super::Binder;
use super::value::Value;
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Writable,
    Constant,
    /// A function asset's input pin.
    Pin,
    /// Declared by a `Shader`'s `Outputs`.
    Output,
}

pub struct Local {
    pub name: Name,
    pub ty: Type,
    pub value: Value,
    pub access: Access,
    /// The slot that had this name before.
    hidden: Option<usize>,
}

pub struct Scopes {
    pub locals: Vec<Local>,
    /// The newest slot of each symbol.
    slots: Vec<Option<u32>>,
    /// The first slot of the innermost block.
    block: usize,
    /// The values that assignments have replaced, in slots below `floor`.
    journal: Vec<(usize, Value)>,
    floor: usize,
    /// The symbols by their lower-case spelling, for the 1.x fallback.
    by_lowercase: OnceCell<FxHashMap<String, SmallVec<[Symbol; 1]>>>,
}

/// The state of one running function.
#[derive(Default)]
pub struct Frame {
    pub dialect: Dialect,
    /// The first slot that it can see, and the first of its body's.
    pub base: usize,
    pub body: usize,
    pub result: Option<Type>,
    /// The slots whose last values go back to the caller.
    pub outputs: Vec<usize>,
    /// The conditions that lead to the current statement, and whether each holds.
    pub path: Vec<(Wire, bool)>,
    pub exits: Vec<Exit>,
    pub loops: usize,
    /// The block that is being run.
    pub block: Span,
    pub is_damaged: bool,
    /// The function whose lifted calls are being run.
    pub lifts_for: Option<FunctionId>,
}

/// A `return`: how it is reached, and the result and outputs there.
pub struct Exit {
    pub path: Vec<(Wire, bool)>,
    pub values: Vec<Value>,
    pub span: Span,
}

pub struct BlockMark(usize);
pub struct BranchMark(usize, usize);

/// The slots that a branch assigned, ascending, with their last values.
pub type Changes = Vec<(usize, Value)>;

#[derive(Clone, Copy)]
pub enum Meaning {
    Local(usize),
    Item(Item),
}

impl Scopes {
    pub fn new(symbols: usize) -> Scopes {
        let (locals, journal, by_lowercase) = (Vec::new(), Vec::new(), OnceCell::new());
        Scopes { locals, slots: vec![None; symbols], block: 0, journal, floor: 0, by_lowercase }
    }

    pub fn open_block(&mut self) -> BlockMark {
        BlockMark(std::mem::replace(&mut self.block, self.locals.len()))
    }

    pub fn close_block(&mut self, mark: BlockMark) {
        for local in self.locals.drain(self.block..).rev() {
            self.slots[local.name.symbol.index()] = local.hidden.map(|slot| slot as u32);
        }
        self.block = mark.0;
    }

    pub fn set(&mut self, slot: usize, value: Value) {
        let old = std::mem::replace(&mut self.locals[slot].value, value);
        if slot < self.floor {
            self.journal.push((slot, old));
        }
    }

    pub fn open_branch(&mut self) -> BranchMark {
        BranchMark(self.journal.len(), std::mem::replace(&mut self.floor, self.locals.len()))
    }

    /// Puts back the values from before the branch.
    pub fn close_branch(&mut self, mark: BranchMark) -> Changes {
        let undone = self.journal.drain(mark.0..).rev();
        let mut changes: Changes = undone
            .map(|(slot, old)| (slot, std::mem::replace(&mut self.locals[slot].value, old)))
            .collect();
        changes.sort_by_key(|change| change.0);
        changes.dedup_by_key(|change| change.0);
        self.floor = mark.1;
        changes
    }
}

impl<'a> Binder<'a> {
    pub(super) fn local(&self, symbol: Symbol) -> Option<usize> {
        self.scopes.slots[symbol.index()]
            .map(|slot| slot as usize)
            .filter(|&slot| slot >= self.frame.base)
    }

    pub(super) fn add_local(
        &mut self,
        name: Name,
        ty: Type,
        value: Value,
        access: Access,
    ) -> usize {
        self.note_placed(name.symbol, &value);
        let slot = self.scopes.locals.len();
        let hidden =
            self.scopes.slots[name.symbol.index()].replace(slot as u32).map(|slot| slot as usize);
        self.scopes.locals.push(Local { name, ty, value, access, hidden });
        self.index_local(slot);
        slot
    }

    /// Declares a variable of a body.
    pub(super) fn declare(&mut self, name: Name, ty: Type, value: Value, access: Access) {
        let text = self.text(name.symbol);
        // A 1.x branch can't hide a name of the body around it.
        let first = if self.is_legacy() { self.frame.body } else { self.scopes.block };
        match self
            .local(name.symbol)
            .filter(|&slot| slot >= first)
            .map(|slot| &self.scopes.locals[slot])
        {
            Some(earlier) => {
                let error = DSH4220.at(name.span, format!("`{text}` is already declared"));
                self.report(error.label(earlier.name.span, "declared here"));
            }
            None if !self.is_legacy()
                && matches!(self.items[name.symbol.index()], Some(Item::Global(_))) =>
            {
                self.report(
                    DSH4251.at(name.span, format!("`{text}` hides the global of that name")),
                );
            }
            None => {}
        }
        self.add_local(name, ty, value, access);
    }

    fn exact_meaning(&self, symbol: Symbol) -> Option<Meaning> {
        self.local(symbol).map(Meaning::Local).or(self.items[symbol.index()].map(Meaning::Item))
    }

    /// What a name stands for. In 1.x, that may be the one declared in another case.
    pub(super) fn meaning(&mut self, name: Name) -> Option<Meaning> {
        let meaning =
            self.exact_meaning(name.symbol).or_else(|| self.meaning_in_other_case(name))?;
        self.index_use(name.span, meaning);
        Some(meaning)
    }

    fn meaning_in_other_case(&mut self, name: Name) -> Option<Meaning> {
        self.is_legacy().then_some(())?;
        let by_lowercase = self.scopes.by_lowercase.get_or_init(|| {
            let mut all: FxHashMap<_, SmallVec<_>> = FxHashMap::default();
            self.tree.names.iter().for_each(|(symbol, text)| {
                all.entry(text.to_lowercase()).or_default().push(symbol)
            });
            all
        });
        let written = self.text(name.symbol);
        let others = by_lowercase.get(&written.to_lowercase())?.iter();
        let found: Vec<_> =
            others.filter_map(|&other| Some((other, self.exact_meaning(other)?))).collect();
        let [(symbol, meaning)] = found[..] else { return None };
        self.tolerate(&DSH5275, name.span, written, self.text(symbol));
        Some(meaning)
    }

    pub(super) fn visible_names(&self) -> impl Iterator<Item = &'a str> {
        let locals = self.scopes.locals[self.frame.base..].iter().map(|local| local.name);
        locals
            .chain(self.tree.items.iter().map(|&item| self.item_name(item)))
            .map(|name| self.text(name.symbol))
    }

    /// Runs `part` in a frame of its own, which sees none of the caller's variables.
    pub(super) fn in_frame<T>(&mut self, frame: Frame, part: impl FnOnce(&mut Self) -> T) -> T {
        let base = self.scopes.locals.len();
        let outer = std::mem::replace(&mut self.frame, Frame { base, body: base, ..frame });
        let mark = self.scopes.open_block();
        let result = part(self);
        self.scopes.close_block(mark);
        self.frame = outer;
        result
    }

    /// Checks code that doesn't run.
    pub(super) fn dry<T>(&mut self, part: impl FnOnce(&mut Self) -> T) -> T {
        let (was_dry, region) = (std::mem::replace(&mut self.is_dry, true), self.work.graph.region);
        let (mark, exits) = (self.scopes.open_branch(), self.frame.exits.len());
        let result = part(self);
        self.scopes.close_branch(mark);
        self.frame.exits.truncate(exits);
        (self.is_dry, self.work.graph.region) = (was_dry, region);
        result
    }
}
