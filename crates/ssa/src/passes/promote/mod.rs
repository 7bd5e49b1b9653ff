//! Variables to values: a variable whose every access is known leaves memory, and phis join what
//! different paths have stored in it. Each load becomes a copy, or an extract from the whole.

mod placement;

use placement::place_phis;
use spirv::{NonsemanticShaderDebuginfo100Op as DebugOp, Op};

use super::Context;
use super::accesses::find_accesses;
use crate::Id;
use crate::flow::Flow;
use crate::function::{Block, Function};
use crate::id_map::IdMap;
use crate::module::{Marks, Module, Operands, small_literal};

pub fn promote_variables(context: &mut Context, function: &mut Function) -> bool {
    if function.variables.is_empty() {
        return false;
    }
    let module = &mut *context.module;
    let [owners, phi_owners] = context.scratch.maps();
    let accesses = find_accesses(module, function, owners);
    let mut is_promoted: Vec<_> =
        accesses.iter().map(|it| !it.escapes && !it.has_open_index).collect();
    if !is_promoted.contains(&true) {
        return false;
    }
    let flow = function.flow(module);
    let mut pairs = Vec::new();
    for (position, block) in place_phis(module, function, &flow, owners, &mut is_promoted) {
        let variable = function.variables[position];
        let ty = module.pointee(variable).unwrap_or_default();
        let undefined = module.undefined(ty);
        pairs.clear();
        for predecessor in flow.predecessors(block) {
            pairs.extend([undefined, function.blocks[predecessor].label]);
        }
        let phi = module.add(Op::Phi, ty, &pairs, variable);
        phi_owners.set(phi, position as u32 + 1);
        function.blocks[block].phis.push(phi);
    }
    let values = function.variables.iter().map(|&it| module.uses(it).next().unwrap_or(0)).collect();
    let mut renamer = Renamer {
        module,
        owners,
        phi_owners,
        variables: &function.variables,
        is_promoted: &is_promoted,
        values,
        earlier_values: Vec::new(),
        declarations: vec![0; is_promoted.len()],
        code: Vec::new(),
    };
    renamer.walk(&flow, &mut function.blocks);
    function.variables.retain(|&variable| !is_promoted[owners.get(variable) as usize - 1]);
    false
}

/// Variables are named by their position.
struct Renamer<'a> {
    module: &'a mut Module,
    owners: &'a IdMap,
    phi_owners: &'a IdMap,
    variables: &'a [Id],
    is_promoted: &'a [bool],
    /// What each holds; 0 before it is written.
    values: Vec<Id>,
    /// To go back to on leaving a block's part of the dominator tree.
    earlier_values: Vec<(usize, Id)>,
    /// The `DebugDeclare` of each, or 0.
    declarations: Vec<Id>,
    code: Vec<Id>,
}

/// The way from a variable to a part of it.
#[derive(Default)]
struct Path {
    /// As literals.
    indices: Operands,
    /// The vector's type and the index, if a lane of it is picked at run time after that.
    open_lane: Option<(Id, Id)>,
}

impl Renamer<'_> {
    fn walk(&mut self, flow: &Flow, blocks: &mut [Block]) {
        let mut open: Vec<(usize, usize)> = Vec::new();
        let mut last_filled_from = vec![usize::MAX; blocks.len()];
        let mut successors = Vec::new();
        for index in flow.dominator_walk() {
            while let Some((_, length)) = open.pop_if(|(block, _)| !flow.dominates(*block, index)) {
                for (variable, value) in self.earlier_values.drain(length..).rev() {
                    self.values[variable] = value;
                }
            }
            open.push((index, self.earlier_values.len()));
            for &phi in &blocks[index].phis {
                if self.phi_owners.has(phi) {
                    self.assign(self.phi_owners.get(phi) as usize - 1, phi);
                }
            }
            blocks[index].code.iter().for_each(|&id| self.visit(id));
            blocks[index].code.clear();
            blocks[index].code.append(&mut self.code);
            successors.extend(blocks[index].successors(self.module));
            for label in successors.drain(..) {
                let successor = self.module[label].block as usize;
                if std::mem::replace(&mut last_filled_from[successor], index) != index
                    && let Some(position) = flow.position_among_predecessors(index, successor)
                {
                    self.fill_phis(&blocks[successor], position);
                }
            }
        }
    }

    fn fill_phis(&mut self, block: &Block, predecessor_position: usize) {
        for &phi in block.phis.iter().filter(|&&phi| self.phi_owners.has(phi)) {
            let value = self.values[self.phi_owners.get(phi) as usize - 1];
            if value != 0 {
                self.module.operands_mut(phi)[2 * predecessor_position] = value;
            }
        }
    }

    fn assign(&mut self, variable: usize, value: Id) {
        self.earlier_values.push((variable, std::mem::replace(&mut self.values[variable], value)));
    }

    fn value(&mut self, variable: usize) -> Id {
        match self.values[variable] {
            0 => self.module.undefined(self.module.pointee(self.variables[variable]).unwrap_or(0)),
            value => value,
        }
    }

    #[inline]
    fn visit(&mut self, id: Id) {
        let op = self.module[id].op;
        let pointer = match op {
            Op::Load | Op::Store | Op::AccessChain => self.module.operand(id, 0),
            _ if self.module.has(id, Marks::NOTE) => self.module.operand(id, 3),
            _ => 0,
        };
        let variable = (self.owners.get(pointer) as usize).wrapping_sub(1);
        match op {
            _ if self.is_promoted.get(variable) != Some(&true) => self.code.push(id),
            Op::Load => self.load(id, variable),
            Op::Store => self.store(id, variable),
            Op::AccessChain => {}
            _ => {
                self.declarations[variable] = id;
                self.tell_debugger(variable, id);
            }
        }
    }

    fn path(&self, pointer: Id) -> Path {
        let module = &*self.module;
        let (Op::AccessChain, [base, indices @ ..]) =
            (module[pointer].op, module.operands(pointer))
        else {
            return Path::default();
        };
        let (mut path, mut ty) = (self.path(*base), module.pointee(*base).unwrap_or_default());
        for &index in indices {
            match module.fixed_part(ty, index) {
                Some(part) => {
                    path.indices.push(small_literal(part));
                    ty = module.part_type(ty, part).unwrap_or_default();
                }
                None => path.open_lane = Some((ty, index)),
            }
        }
        path
    }

    fn emit(&mut self, op: Op, ty: Id, head: &[Id], indices: &[u32], model: Id) -> Id {
        let mut operands = Operands::from_slice(head);
        operands.extend_from_slice(indices);
        let id = self.module.add(op, ty, &operands, model);
        self.code.push(id);
        id
    }

    fn extract(&mut self, whole: Id, ty: Id, indices: &[u32], model: Id) -> Id {
        match indices {
            [] => whole,
            _ => self.emit(Op::CompositeExtract, ty, &[whole], indices, model),
        }
    }

    fn load(&mut self, load: Id, variable: usize) {
        let (mut path, whole) = (self.path(self.module.operand(load, 0)), self.value(variable));
        if let Some((ty, index)) = path.open_lane {
            let vector = self.extract(whole, ty, &path.indices, load);
            self.module.rewrite(load, Op::VectorExtractDynamic, &[vector, index]);
        } else if path.indices.is_empty() {
            self.module.rewrite_as_copy(load, whole);
        } else {
            path.indices.insert(0, whole);
            self.module.rewrite(load, Op::CompositeExtract, &path.indices);
        }
        self.code.push(load);
    }

    fn store(&mut self, store: Id, variable: usize) {
        let (path, mut value) =
            (self.path(self.module.operand(store, 0)), self.module.operand(store, 1));
        if let Some((ty, index)) = path.open_lane {
            let whole = self.value(variable);
            let vector = self.extract(whole, ty, &path.indices, store);
            value = self.emit(Op::VectorInsertDynamic, ty, &[vector, value, index], &[], store);
        }
        if !path.indices.is_empty() {
            let whole = self.value(variable);
            let ty = self.module[whole].ty;
            value = self.emit(Op::CompositeInsert, ty, &[value, whole], &path.indices, store);
        }
        self.assign(variable, value);
        self.tell_debugger(variable, store);
    }

    /// Says what a declared variable holds, at the line of `model`.
    fn tell_debugger(&mut self, variable: usize, model: Id) {
        if self.declarations[variable] == 0 || self.values[variable] == 0 {
            return;
        }
        let note = self.module.duplicate(self.declarations[variable]);
        self.module[note].location = self.module[model].location;
        let operands = self.module.operands_mut(note);
        (operands[1], operands[3]) =
            (small_literal(DebugOp::DebugValue as u32), self.values[variable]);
        self.code.push(note);
    }
}
