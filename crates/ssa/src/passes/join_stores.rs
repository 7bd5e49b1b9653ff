//! Within a block, joins the stores to the lanes of a vector into one, and drops a store that the
//! next one overwrites.
//!
//! The joined store writes exactly the lanes that the separate ones wrote, and nothing that could
//! see them stands between. Memory that other invocations see at once is left alone.

use smallvec::SmallVec;
use spirv::Op;

use super::Context;
use crate::Id;
use crate::function::Function;
use crate::id_map::IdMap;
use crate::module::{Marks, Module, Operands, small_literal};
use crate::nature::{Memory, Nature};

/// How many variables are followed at once.
const MOST_PENDING: usize = 8;

pub fn join_stores(context: &mut Context, function: &mut Function) -> bool {
    let module = &mut *context.module;
    let [dropped] = context.scratch.maps();
    let mut joiner =
        Joiner { module, dropped, pending: Vec::new(), code: Vec::new(), has_changed: false };
    for block in &mut function.blocks {
        joiner.pending.clear();
        block.code.drain(..).for_each(|id| joiner.visit(id));
        block.code.extend(joiner.code.drain(..).filter(|&id| !joiner.dropped.has(id)));
    }
    joiner.has_changed
}

/// The latest stores to one memory, which all go to one place.
struct Pending {
    memory: Memory,
    /// A variable and indices.
    place: Operands,
    whole: Option<Id>,
    lanes: [Option<Id>; 4],
}

struct Joiner<'a> {
    module: &'a mut Module,
    dropped: &'a mut IdMap,
    pending: Vec<Pending>,
    code: Vec<Id>,
    has_changed: bool,
}

impl Joiner<'_> {
    fn visit(&mut self, id: Id) {
        let is_store = self.module[id].op == Op::Store;
        if is_store || !self.pending.is_empty() {
            match self.module.nature(id) {
                Nature::Pure | Nature::Note | Nature::Load(Memory::Constant) => {}
                Nature::Local => self.pending.retain(|it| it.memory != Memory::Buffer),
                Nature::Load(memory @ (Memory::Own(_) | Memory::Buffer)) => {
                    self.pending.retain(|it| it.memory != memory)
                }
                Nature::Store(memory @ (Memory::Own(_) | Memory::Buffer)) => self.store(id, memory),
                _ => self.pending.clear(),
            }
        }
        self.code.push(id);
    }

    fn store(&mut self, store: Id, memory: Memory) {
        let earlier = self.pending.extract_if(.., |it| it.memory == memory).next();
        let &[pointer, _] = self.module.operands(store) else { return };
        if self.module.has(pointer, Marks::NON_UNIFORM | Marks::SPECIAL)
            && self.module[pointer].op != Op::Variable
        {
            return;
        }
        let mut place = match self.module[pointer].op {
            Op::AccessChain => Operands::from_slice(self.module.operands(pointer)),
            _ => Operands::from_slice(&[pointer]),
        };
        let lane = self.module.lane_picked_by(&place);
        place.truncate(place.len() - usize::from(lane.is_some()));
        let earlier = earlier.filter(|it| it.place == place);
        let mut pending =
            earlier.unwrap_or(Pending { memory, place, whole: None, lanes: [None; 4] });
        match lane {
            Some((vector_type, lane)) => self.store_lane(&mut pending, store, vector_type, lane),
            None => {
                let lanes = std::mem::take(&mut pending.lanes);
                pending
                    .whole
                    .replace(store)
                    .into_iter()
                    .chain(lanes.into_iter().flatten())
                    .for_each(|it| self.drop_store(it));
            }
        }
        if self.pending.len() == MOST_PENDING {
            self.pending.remove(0);
        }
        self.pending.push(pending);
    }

    fn drop_store(&mut self, store: Id) {
        self.dropped.set(store, 1);
        self.has_changed = true;
    }

    fn store_lane(&mut self, pending: &mut Pending, store: Id, vector_type: Id, lane: u32) {
        let value_of = |module: &Module, store| module.operand(store, 1);
        let module = &mut *self.module;
        let (replaced, pointer, vector): (SmallVec<[Id; 4]>, _, _) = if let Some(whole) =
            pending.whole
        {
            let operands = [value_of(module, store), value_of(module, whole), small_literal(lane)];
            let vector = module.add(Op::CompositeInsert, vector_type, &operands, store);
            (SmallVec::from_slice(&[whole]), module.operand(whole, 0), vector)
        } else {
            if let Some(overwritten) = pending.lanes[lane as usize].replace(store) {
                self.drop_store(overwritten);
            }
            let module = &mut *self.module;
            let width = module.literal_at(vector_type, 1) as usize;
            let Some(stores) =
                pending.lanes[..width].iter().copied().collect::<Option<SmallVec<[Id; 4]>>>()
            else {
                return;
            };
            let values: Operands = stores.iter().map(|&it| value_of(module, it)).collect();
            let vector = module.add(Op::CompositeConstruct, vector_type, &values, store);
            let mut pointer = pending.place[0];
            if pending.place.len() > 1 {
                let pointer_type =
                    module.pointer_type(module.operand(module[pointer].ty, 0), vector_type);
                pointer = module.add(Op::AccessChain, pointer_type, &pending.place, store);
                self.code.push(pointer);
            }
            (stores.into_iter().filter(|&it| it != store).collect(), pointer, vector)
        };
        replaced.into_iter().for_each(|it| self.drop_store(it));
        self.code.push(vector);
        self.module.rewrite(store, Op::Store, &[pointer, vector]);
        (pending.whole, pending.lanes) = (Some(store), [None; 4]);
    }
}
