//! What a built-in function is in SPIR-V. Constant folding goes by the same description.

use spirv::{GlslStd450Op, GroupOperation, MemorySemantics, Op, Scope};
use swizzle_core::ScalarKind;

use crate::Comparison;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lowering {
    /// This `GLSL.std.450` instruction on the arguments. `Modf` and `Frexp` have an `out` one.
    Ext(GlslStd450Op),
    /// This instruction on the arguments; it has a result unless the function is `void`.
    Core(Op),
    /// The same, for an opcode that is [`newer`](crate::newer).
    Newer(u16),
    /// The same, with the hint and its number of bits after the payload.
    HintLast(Op),
    /// The instruction of this number in one of AMD's sets.
    Vendor(InstructionSet, u32),
    /// This instruction, which gives a pair. The `out` arguments take its halves:
    /// `(x, y, out carry)` returns the first; `(x, y, out msb, out lsb)` returns nothing.
    Pair(Op),
    /// Lane by lane.
    Compare(Comparison),
    /// `mix(x, y, a)` with `bool` lanes.
    Select,
    /// `dot`, which also takes scalars.
    Dot,
    /// Of two vectors, or of the bytes of two scalars, and perhaps with a sum to add to.
    IntegerDot,
    MatrixCompMult,
    /// A texture lookup; the [`Role`](super::Role)s say what the further arguments are.
    /// A shadow lookup without a `Compare` argument has the reference in the coordinate:
    /// its third lane, or its fourth where the place and layer take three.
    /// The `shadow2D` family spreads the result over a `vec4`. Any lookup that has an `out`
    /// argument is a sparse one.
    Sample {
        projective: bool,
    },
    Fetch,
    Gather,
    /// One of Qualcomm's gathers, by the number of its pattern.
    GatherPattern(u32),
    Footprint,
    /// This instruction on the arguments, among which samplers stay whole.
    OnSamplers(Op),
    /// `textureSize` and `imageSize`.
    Size,
    /// On a [`Role::Memory`](super::Role::Memory) argument, on an image with its coordinate
    /// and sample, or on an atomic counter. A compare-and-swap then has `compare, data`.
    Atomic(ByKind),
    /// `barrier`, whose scope and semantics depend on the stage.
    Barrier,
    SubgroupBarrier,
    /// `OpMemoryBarrier` with acquire-release and these semantics.
    MemoryBarrier(Scope, MemorySemantics),
    /// This barrier, with the scopes and semantics of the arguments.
    ScopedBarrier(Op),
    /// The same, for the workgroup's shared memory and with these semantics.
    SplitBarrier(Op, MemorySemantics),
    /// The instruction takes the subgroup scope, the operation if any, and the arguments.
    Group(ByKind, Option<GroupOperation>),
    /// `OpGroupNonUniformQuadSwap` in this direction.
    QuadSwap(u32),
    /// A ballot as one 64-bit number.
    Ballot64,
    Clock(Scope),
    Shaped(Shaped),
    /// `ftransform`, which SPIR-V does not have.
    FixedTransform,
    /// `noise1` to `noise4`, which give 0.
    Noise,
    DebugPrintf,
    Abort,
}

/// The functions whose arguments have types with arguments of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shaped {
    MatrixLoad,
    MatrixStore,
    MatrixMulAdd,
    TensorLoad,
    TensorStore,
    Reduce,
    PerElement,
    Transpose,
    /// A change of use that is decorated to transpose.
    ConvertTransposed,
    SaturatedConvert,
    /// The arguments become those of the result's type.
    Create(Op),
    /// Gives a changed copy of a tensor layout or view.
    Change(Op),
    VectorLoad,
    VectorStore,
    VectorProduct(Op),
    AccumulateProduct,
    AccumulateSum,
    TensorRead,
    TensorWrite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstructionSet {
    Ballot,
    Gcn,
    TrinaryMinMax,
    ExplicitVertexParameter,
}

impl InstructionSet {
    /// Also that of the SPIR-V extension that brings it.
    pub fn name(self) -> &'static str {
        match self {
            InstructionSet::Ballot => "SPV_AMD_shader_ballot",
            InstructionSet::Gcn => "SPV_AMD_gcn_shader",
            InstructionSet::TrinaryMinMax => "SPV_AMD_shader_trinary_minmax",
            InstructionSet::ExplicitVertexParameter => "SPV_AMD_shader_explicit_vertex_parameter",
        }
    }
}

/// The instruction to use for each class of the data's scalar kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByKind {
    pub(super) float: Op,
    pub(super) signed: Op,
    pub(super) unsigned: Op,
    pub(super) bool: Op,
}

impl ByKind {
    pub fn for_kind(self, kind: ScalarKind) -> Op {
        match kind {
            ScalarKind::Bool => self.bool,
            _ if kind.is_float() => self.float,
            _ if kind.is_signed() => self.signed,
            _ => self.unsigned,
        }
    }
}
