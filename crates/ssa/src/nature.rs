//! What an instruction depends on and what it changes. Whatever is not listed here has effects.

use spirv::{GlslStd450Op, MemoryAccess, Op, StorageClass};

use crate::Id;
use crate::module::{Marks, Module};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nature {
    /// The same operands give the same result anywhere.
    Pure,
    /// They do within a block and between two effects. Derivatives and texture reads are such.
    Local,
    /// It changes nothing, and may read anything.
    Query,
    Load(Memory),
    Store(Memory),
    /// For a debugger alone.
    Note,
    Effect,
}

/// What may change the place that a pointer points to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    /// Nothing.
    Constant,
    /// This invocation, through this variable.
    Own(Id),
    /// A store to any buffer, since two may be the same memory.
    Buffer,
    /// Any store.
    Parameter,
    /// Other invocations too, so each access stays as it is.
    Shared,
}

impl Module {
    #[inline]
    pub fn nature(&self, id: Id) -> Nature {
        use Op::*;
        match self[id].op {
            Load => Nature::Load(self.memory_accessed(id, 1)),
            Store => Nature::Store(self.memory_accessed(id, 2)),
            op if is_arithmetic(op) || moves_lanes(op) => Nature::Pure,
            AccessChain | ArrayLength | CopyObject | CopyLogical | Phi | ImageTexelPointer => {
                Nature::Pure
            }
            op if reads_texture(op) || is_derivative(op) => Nature::Local,
            // A `SampledImage` must stay in the block that uses it.
            SampledImage | Image | ImageQuerySizeLod | ImageQuerySize | ImageQueryLod
            | ImageQueryLevels | ImageQuerySamples => Nature::Local,
            ExtInst => self.nature_of_extended(id),
            FunctionCall if self.has(self.operand(id, 0), Marks::PURE) => Nature::Pure,
            FunctionCall if self.has(self.operand(id, 0), Marks::NO_EFFECT) => Nature::Query,
            _ => Nature::Effect,
        }
    }

    fn nature_of_extended(&self, id: Id) -> Nature {
        use GlslStd450Op::*;
        match self.standard_op(id) {
            _ if self.has(id, Marks::NOTE) => Nature::Note,
            None | Some(Modf | Frexp) => Nature::Effect,
            Some(InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset) => {
                Nature::Local
            }
            Some(_) => Nature::Pure,
        }
    }

    /// Which instruction of `GLSL.std.450` it is, if any.
    pub fn standard_op(&self, id: Id) -> Option<GlslStd450Op> {
        if self[id].op != Op::ExtInst || self.operand(id, 0) != self.facts.standard_set {
            return None;
        }
        GlslStd450Op::from_u32(self.literal_at(id, 1))
    }

    /// Of a load or a store, whose memory operands begin at `mask_position`.
    #[inline]
    fn memory_accessed(&self, id: Id, mask_position: usize) -> Memory {
        let operands = self.operands(id);
        let mask = operands.get(mask_position).map_or(0, |&mask| self.literal_value(mask));
        if mask & !MemoryAccess::ALIGNED.bits() != 0 || self.has(id, Marks::SPECIAL) {
            return Memory::Shared;
        }
        self.memory_behind(operands[0])
    }

    /// The variable, parameter or address that a pointer is derived from.
    #[inline]
    pub fn root(&self, mut pointer: Id) -> Id {
        while self[pointer].op == Op::AccessChain {
            pointer = self.operand(pointer, 0);
        }
        pointer
    }

    fn memory_behind(&self, pointer: Id) -> Memory {
        use StorageClass::*;
        let (root, facts) = (self.root(pointer), &self.facts);
        let is_variable = self[root].op == Op::Variable;
        if self.has(root, Marks::VOLATILE) {
            return Memory::Shared;
        }
        if is_variable && !self.has(root, Marks::GLOBAL) {
            return Memory::Own(root);
        }
        match self.class_of(root) {
            Some(UniformConstant | PushConstant) => Memory::Constant,
            Some(Uniform) if is_variable && !self.has(root, Marks::BUFFER_BLOCK) => {
                Memory::Constant
            }
            Some(Input) if !facts.has_changing_inputs => Memory::Constant,
            Some(Private) if self.has(root, Marks::NEVER_WRITTEN) => Memory::Constant,
            Some(Private) if is_variable => Memory::Own(root),
            Some(Output) if is_variable && !facts.shares_outputs => Memory::Own(root),
            Some(Function | Private) => Memory::Parameter,
            Some(Uniform | StorageBuffer | PhysicalStorageBuffer) if !facts.has_coherent_memory => {
                Memory::Buffer
            }
            _ => Memory::Shared,
        }
    }
}

#[inline]
fn is_between(op: Op, first: Op, last: Op) -> bool {
    (first as u32..=last as u32).contains(&(op as u32))
}

/// Conversions, arithmetic, comparisons, logic and bit operations.
#[inline]
pub fn is_arithmetic(op: Op) -> bool {
    is_between(op, Op::ConvertFToU, Op::BitCount)
        || is_between(op, Op::SDot, Op::SUDotAccSat)
        || op == Op::Transpose
}

#[inline]
pub fn moves_lanes(op: Op) -> bool {
    is_between(op, Op::VectorExtractDynamic, Op::CompositeInsert)
}

/// Through a sampler or by coordinate, from an image that the shader does not write.
pub fn reads_texture(op: Op) -> bool {
    is_between(op, Op::ImageSampleImplicitLod, Op::ImageDrefGather)
        || is_between(op, Op::ImageSparseSampleImplicitLod, Op::ImageSparseDrefGather)
}

pub fn is_derivative(op: Op) -> bool {
    is_between(op, Op::DPdx, Op::FwidthCoarse)
}

/// Integer operations whose result may be declared with or without a sign.
pub fn ignores_sign_of_result(op: Op) -> bool {
    matches!(op, Op::IAdd | Op::ISub | Op::IMul) || is_between(op, Op::ShiftRightLogical, Op::Not)
}

/// Those whose operands may.
pub fn ignores_sign_of_operands(op: Op) -> bool {
    ignores_sign_of_result(op) || is_between(op, Op::IEqual, Op::SLessThanEqual)
}

impl Module {
    /// Whether a `Bitcast` is between integers of one size. Where precision is relaxed, the sign
    /// says how a value is widened, so such a cast does not count.
    pub fn changes_only_sign(&self, cast: Id) -> bool {
        let values = [cast, self.operand(cast, 0)];
        let [Some(to), Some(from)] = values.map(|value| self.shape_of(value)) else { return false };
        to.kind.is_integer()
            && to.kind.unsigned() == from.kind.unsigned()
            && !values.iter().any(|&value| self.has(value, Marks::RELAXED))
    }

    /// Whether each lane of the result comes from that lane of each vector operand, and the
    /// instruction is as valid with fewer lanes.
    pub fn is_lanewise(&self, id: Id) -> bool {
        use Op::*;
        let op = self[id].op;
        match op {
            ExtInst => self.standard_op(id).is_some_and(is_lanewise_standard),
            Bitcast => {
                let width = |id| self.shape_of(id).map(|shape| shape.width);
                width(id) == width(self.operand(id, 0))
            }
            _ => {
                is_between(op, ConvertFToU, QuantizeToF16)
                    || is_between(op, SNegate, VectorTimesScalar)
                    || is_between(op, IsNan, BitCount)
            }
        }
    }
}

fn is_lanewise_standard(op: GlslStd450Op) -> bool {
    use GlslStd450Op::*;
    let ranges =
        [(Round, InverseSqrt), (FMin, Fma), (Ldexp, Ldexp), (FindILsb, FindUMsb), (NMin, NClamp)];
    ranges.iter().any(|&(first, last)| (first as u32..=last as u32).contains(&(op as u32)))
}
