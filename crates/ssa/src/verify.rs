//! Checks what the passes promise each other. `spirv-val` judges the rest, in the conformance run.

use rustc_hash::FxHashMap;
use spirv::Op;

use crate::Id;
use crate::dump::dump;
use crate::flow::Flow;
use crate::function::{Block, Construct, Function};
use crate::module::{Marks, Module};

/// Panics if `function` is not sound, and names the `pass` that has left it so.
pub fn assert_sound(module: &mut Module, function: &Function, pass: &str) {
    if let Err(fault) = verify(module, function) {
        panic!("after the pass `{pass}`: {fault}\n{}", dump(module, function));
    }
}

fn require(holds: bool, id: Id, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("%{id} {fault}")) }
}

fn verify(module: &mut Module, function: &Function) -> Result<(), String> {
    // The block of each id, and its position there.
    let mut places = FxHashMap::default();
    places.extend(function.parameters.iter().chain(&function.variables).map(|&id| (id, (0, 0))));
    for (index, block) in function.blocks.iter().enumerate() {
        for (position, id) in [block.label].into_iter().chain(block.instructions()).enumerate() {
            require(places.insert(id, (index, position)).is_none(), id, "stands twice")?;
        }
    }
    for block in &function.blocks {
        let targets = block.construct(module).into_iter().flat_map(Construct::targets);
        for label in block.successors(module).chain(targets) {
            require(
                module[label].op == Op::Label && places.contains_key(&label),
                label,
                "is no block",
            )?;
        }
    }
    let flow = Flow::new(module, function);
    require(flow == *function.flow(module), function.id, "has kept an outdated flow")?;
    let verifier = Verifier { module, blocks: &function.blocks, flow, places };
    (0..function.blocks.len()).try_for_each(|index| verifier.check_block(index))
}

struct Verifier<'a> {
    module: &'a Module,
    blocks: &'a [Block],
    flow: Flow,
    places: FxHashMap<Id, (usize, usize)>,
}

impl Verifier<'_> {
    fn index_of(&self, label: Id) -> usize {
        self.places[&label].0
    }

    fn check_block(&self, index: usize) -> Result<(), String> {
        let (module, block) = (self.module, &self.blocks[index]);
        self.check_structure(index)?;
        if !self.flow.is_reachable(index) {
            return require(
                block.phis.is_empty() && block.code.is_empty(),
                block.label,
                "has dead code",
            );
        }
        for &phi in &block.phis {
            let sources =
                module.operands(phi).chunks(2).map(|pair| self.places.get(&pair[1]).map(|it| it.0));
            let mut sources: Vec<_> = sources.collect();
            sources.sort_unstable();
            let has_each = sources.into_iter().eq(self.flow.predecessors(index).map(Some));
            require(module[phi].op == Op::Phi && has_each, phi, "is no phi of its predecessors")?;
            for pair in module.operands(phi).chunks(2) {
                require(module[pair[0]].ty == module[phi].ty, phi, "joins different types")?;
                self.check_use(pair[0], (self.index_of(pair[1]), usize::MAX))?;
            }
        }
        for id in block.code.iter().copied().chain([block.terminator]) {
            for used in module.uses(id).filter(|&used| module[used].op != Op::Label) {
                self.check_use(used, self.places[&id])?;
            }
            require(self.has_right_types(id), id, "has wrong types")?;
        }
        Ok(())
    }

    fn check_use(&self, used: Id, (block, position): (usize, usize)) -> Result<(), String> {
        let is_there = self.places.get(&used).is_some_and(|&(its_block, its_position)| {
            match its_block == block {
                true => its_position < position,
                false => {
                    self.module[used].op != Op::SampledImage
                        && self.flow.dominates(its_block, block)
                }
            }
        });
        require(is_there || self.module.has(used, Marks::GLOBAL), used, "does not dominate a use")
    }

    fn check_structure(&self, index: usize) -> Result<(), String> {
        let (module, block) = (self.module, &self.blocks[index]);
        let construct_of = |header: usize| self.blocks[header].construct(module);
        let around =
            std::iter::successors(self.flow.enclosing(index), |&it| self.flow.enclosing(it));
        let end = around
            .clone()
            .next()
            .and_then(construct_of)
            .map_or(self.blocks.len(), |it| self.index_of(it.merge()));
        for target in construct_of(index).into_iter().flat_map(Construct::targets) {
            require((index + 1..end).contains(&self.index_of(target)), target, "is out of order")?;
        }
        for label in block.successors(module) {
            let target = self.index_of(label);
            let is_exit =
                |header| construct_of(header).is_some_and(|it| it.targets().any(|it| it == label));
            let is_allowed = match target <= index {
                true => {
                    self.blocks[target].is_loop_header(module)
                        && self.flow.enclosing(index) == Some(target)
                }
                false => target < end || around.clone().any(is_exit),
            };
            require(is_allowed, block.terminator, "leaves its construct")?;
        }
        let needs_merge = match module[block.terminator].op {
            Op::Switch => true,
            Op::BranchConditional => {
                let is_exit = |header| {
                    construct_of(header).is_some_and(|it| {
                        !matches!(it, Construct::If { .. })
                            && it
                                .targets()
                                .any(|it| block.successors(module).any(|label| label == it))
                    })
                };
                !around.clone().any(is_exit)
            }
            _ => false,
        };
        require(block.opens.is_some() || !needs_merge, block.terminator, "has no merge instruction")
    }

    /// For the instructions that the passes make or change.
    fn has_right_types(&self, id: Id) -> bool {
        let module = self.module;
        let (ty, type_of) = (module[id].ty, |value: Id| module[value].ty);
        let part = |whole: Id, indices: &[u32]| {
            indices.iter().try_fold(type_of(whole), |ty, &index| {
                let index = module.literal_value(index);
                module
                    .part_type(ty, index)
                    .filter(|_| module.part_count(ty).is_none_or(|count| index < count))
            })
        };
        let width_of = |value| module.shape_of(value).map(|shape| shape.width);
        match (module[id].op, module.operands(id)) {
            (Op::Phi | Op::Variable, _) => false,
            (Op::Load, &[pointer, ..]) => module.pointee(pointer).is_none_or(|it| it == ty),
            (Op::Store, &[pointer, value, ..]) => {
                module.pointee(pointer).is_none_or(|it| it == type_of(value))
            }
            (Op::AccessChain, &[base, ref indices @ ..]) => {
                let reached = module.pointee(base).and_then(|it| module.type_after(it, indices));
                module.class_of(base) == module.class_of(id)
                    && reached.is_none_or(|it| Some(it) == module.pointee(id))
            }
            (Op::CopyObject, &[value]) => type_of(value) == ty,
            (Op::Select, &[_, if_true, if_false]) => {
                type_of(if_true) == ty && type_of(if_false) == ty
            }
            (Op::CompositeExtract, &[whole, ref indices @ ..])
                if module.is_plain_data(type_of(whole)) =>
            {
                part(whole, indices) == Some(ty)
            }
            (Op::CompositeInsert, &[value, whole, ref indices @ ..])
                if module.is_plain_data(ty) =>
            {
                type_of(whole) == ty && part(whole, indices) == Some(type_of(value))
            }
            (Op::CompositeConstruct, parts) if width_of(id).is_some() => {
                parts.len() > 1
                    && parts.iter().map(|&it| width_of(it)).sum::<Option<usize>>() == width_of(id)
            }
            (Op::VectorShuffle, &[first, second, ref lanes @ ..])
                if let (Some(a), Some(b), Some(width)) =
                    (width_of(first), width_of(second), width_of(id)) =>
            {
                a > 1
                    && b > 1
                    && lanes.len() == width
                    && lanes.iter().all(|&it| (module.literal_value(it) as usize) < a + b)
            }
            _ if width_of(id).is_some() && module.is_lanewise(id) => module
                .uses(id)
                .filter_map(width_of)
                .all(|width| width == 1 || Some(width) == width_of(id)),
            _ => true,
        }
    }
}
