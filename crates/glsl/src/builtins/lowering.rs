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
    /// This instruction, which gives a pair. The `out` arguments take its halves:
    /// `(x, y, out carry)` returns the first; `(x, y, out msb, out lsb)` returns nothing.
    Pair(Op),
    /// Lane by lane.
    Compare(Comparison),
    /// `mix(x, y, a)` with `bool` lanes.
    Select,
    /// `dot`, which also takes scalars.
    Dot,
    MatrixCompMult,
    /// A texture lookup; the [`Role`](super::Role)s say what the further arguments are.
    /// A shadow lookup without a `Compare` argument has the reference in the coordinate:
    /// its third lane, or its fourth where the place and layer take three.
    /// The `shadow2D` family spreads the result over a `vec4`.
    Sample {
        projective: bool,
    },
    Fetch,
    Gather,
    /// `textureSize` and `imageSize`.
    Size,
    /// On a [`Role::Memory`](super::Role::Memory) argument, on an image with its coordinate
    /// and sample, or on an atomic counter. A compare-and-swap ends in `compare, data`.
    Atomic(ByKind),
    /// `barrier`, whose scope and semantics depend on the stage.
    Barrier,
    SubgroupBarrier,
    /// `OpMemoryBarrier` with acquire-release and these semantics.
    MemoryBarrier(Scope, MemorySemantics),
    /// The instruction takes the subgroup scope, the operation if any, and the arguments.
    Group(ByKind, Option<GroupOperation>),
    /// `OpGroupNonUniformQuadSwap` in this direction.
    QuadSwap(u32),
    /// `ftransform`, which SPIR-V does not have.
    FixedTransform,
    /// `noise1` to `noise4`, which give 0.
    Noise,
    DebugPrintf,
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
