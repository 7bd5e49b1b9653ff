//! The functions of `GL_KHR_shader_subgroup`, and the votes of GLSL 4.60.

use spirv::GroupOperation::{ClusteredReduce, ExclusiveScan, InclusiveScan, Reduce};
use spirv::{MemorySemantics as Memory, Scope};

use super::memory::EVERYTHING;
use super::notation::*;

const fn across(extension: crate::Extension, capability: Cap) -> Gate {
    Gate::with(&[extension]).needs(capability).needs(Cap::GroupNonUniform)
}

const VOTE_460: Gate = Gate::desktop(460).needs(Cap::SubgroupVoteKHR);
const BASIC: Gate = Gate::with(&[KHR_shader_subgroup_basic]).needs(Cap::GroupNonUniform);
const ROTATE: Gate = across(KHR_shader_subgroup_rotate, Cap::GroupNonUniformRotateKHR);
const QUAD_VOTE: Gate = across(EXT_shader_quad_control, Cap::QuadControlKHR);
const VOTE: Gate = across(KHR_shader_subgroup_vote, Cap::GroupNonUniformVote);
const BALLOT: Gate = across(KHR_shader_subgroup_ballot, Cap::GroupNonUniformBallot);
const SHUFFLE: Gate = across(KHR_shader_subgroup_shuffle, Cap::GroupNonUniformShuffle);
const RELATIVE: Gate =
    across(KHR_shader_subgroup_shuffle_relative, Cap::GroupNonUniformShuffleRelative);
const ARITHMETIC: Gate = across(KHR_shader_subgroup_arithmetic, Cap::GroupNonUniformArithmetic);
const CLUSTERED: Gate = across(KHR_shader_subgroup_clustered, Cap::GroupNonUniformClustered);
const QUAD: Gate = across(KHR_shader_subgroup_quad, Cap::GroupNonUniformQuad);

pub const ADD: ByKind =
    ByKind { float: Op::GroupNonUniformFAdd, ..always(Op::GroupNonUniformIAdd) };
pub const MUL: ByKind =
    ByKind { float: Op::GroupNonUniformFMul, ..always(Op::GroupNonUniformIMul) };
pub const MIN: ByKind = ByKind {
    float: Op::GroupNonUniformFMin,
    signed: Op::GroupNonUniformSMin,
    ..always(Op::GroupNonUniformUMin)
};
pub const MAX: ByKind = ByKind {
    float: Op::GroupNonUniformFMax,
    signed: Op::GroupNonUniformSMax,
    ..always(Op::GroupNonUniformUMax)
};
pub const AND: ByKind =
    ByKind { bool: Op::GroupNonUniformLogicalAnd, ..always(Op::GroupNonUniformBitwiseAnd) };
pub const OR: ByKind =
    ByKind { bool: Op::GroupNonUniformLogicalOr, ..always(Op::GroupNonUniformBitwiseOr) };
pub const XOR: ByKind =
    ByKind { bool: Op::GroupNonUniformLogicalXor, ..always(Op::GroupNonUniformBitwiseXor) };

const fn group(op: Op) -> Lowering {
    Group(always(op), None)
}

functions! {
    /// Whether `value` holds in some of the invocations that run together.
    anyInvocation { VOTE_460, ONE => boolean (value: boolean) = Core(Op::SubgroupAnyKHR); }
    /// Whether `value` holds in all of the invocations that run together.
    allInvocations { VOTE_460, ONE => boolean (value: boolean) = Core(Op::SubgroupAllKHR); }
    /// Whether the invocations that run together agree on `value`.
    allInvocationsEqual { VOTE_460, ONE => boolean (value: boolean) = Core(Op::SubgroupAllEqualKHR); }
    /// Waits for the whole subgroup and orders its memory accesses.
    subgroupBarrier { BASIC, ONE => void () = SubgroupBarrier; }
    /// Orders accesses to all memory within the subgroup.
    subgroupMemoryBarrier { BASIC, ONE => void () = MemoryBarrier(Scope::Subgroup, EVERYTHING); }
    /// Orders accesses to buffers within the subgroup.
    subgroupMemoryBarrierBuffer { BASIC, ONE => void () = MemoryBarrier(Scope::Subgroup, Memory::UNIFORM_MEMORY); }
    /// Orders accesses to images within the subgroup.
    subgroupMemoryBarrierImage { BASIC, ONE => void () = MemoryBarrier(Scope::Subgroup, Memory::IMAGE_MEMORY); }
    /// Orders accesses to shared variables within the subgroup.
    subgroupMemoryBarrierShared {
        BASIC.only(Stages::WORKGROUP), ONE => void () = MemoryBarrier(Scope::Subgroup, Memory::WORKGROUP_MEMORY);
    }
    /// True in exactly one active invocation.
    subgroupElect { BASIC, ONE => boolean () = group(Op::GroupNonUniformElect); }
    /// Whether `value` holds in every active invocation.
    subgroupAll { VOTE, ONE => boolean (value: boolean) = group(Op::GroupNonUniformAll); }
    /// Whether `value` holds in some active invocation.
    subgroupAny { VOTE, ONE => boolean (value: boolean) = group(Op::GroupNonUniformAny); }
    /// Whether all active invocations have one `value`.
    subgroupAllEqual { VOTE, EVERY => boolean (value: genT) = group(Op::GroupNonUniformAllEqual); }
    /// The `value` of invocation `id`, which all must agree on.
    subgroupBroadcast { BALLOT, EVERY => genT (value: genT, id: uint) = group(Op::GroupNonUniformBroadcast); }
    /// The `value` of the first active invocation.
    subgroupBroadcastFirst { BALLOT, EVERY => genT (value: genT) = group(Op::GroupNonUniformBroadcastFirst); }
    /// A bit for each active invocation whose `value` is true.
    subgroupBallot { BALLOT, ONE => uvec4 (value: boolean) = group(Op::GroupNonUniformBallot); }
    /// This invocation's bit of a ballot.
    subgroupInverseBallot { BALLOT, ONE => boolean (ballot: uvec4) = group(Op::GroupNonUniformInverseBallot); }
    /// One bit of a ballot.
    subgroupBallotBitExtract {
        BALLOT, ONE => boolean (ballot: uvec4, index: uint) = group(Op::GroupNonUniformBallotBitExtract);
    }
    /// How many bits of a ballot are set.
    subgroupBallotBitCount {
        BALLOT, ONE => uint (ballot: uvec4) = Group(always(Op::GroupNonUniformBallotBitCount), Some(Reduce));
    }
    /// How many bits of a ballot are set, up to this invocation's.
    subgroupBallotInclusiveBitCount {
        BALLOT, ONE => uint (ballot: uvec4) = Group(always(Op::GroupNonUniformBallotBitCount), Some(InclusiveScan));
    }
    /// How many bits of a ballot are set, below this invocation's.
    subgroupBallotExclusiveBitCount {
        BALLOT, ONE => uint (ballot: uvec4) = Group(always(Op::GroupNonUniformBallotBitCount), Some(ExclusiveScan));
    }
    /// The lowest set bit of a ballot.
    subgroupBallotFindLSB { BALLOT, ONE => uint (ballot: uvec4) = group(Op::GroupNonUniformBallotFindLSB); }
    /// The highest set bit of a ballot.
    subgroupBallotFindMSB { BALLOT, ONE => uint (ballot: uvec4) = group(Op::GroupNonUniformBallotFindMSB); }
    /// The `value` of invocation `id`.
    subgroupShuffle { SHUFFLE, EVERY => genT (value: genT, id: uint) = group(Op::GroupNonUniformShuffle); }
    /// The `value` of the invocation whose index is this one's xor `mask`.
    subgroupShuffleXor { SHUFFLE, EVERY => genT (value: genT, mask: uint) = group(Op::GroupNonUniformShuffleXor); }
    /// The `value` of the invocation `delta` below.
    subgroupShuffleUp { RELATIVE, EVERY => genT (value: genT, delta: uint) = group(Op::GroupNonUniformShuffleUp); }
    /// The `value` of the invocation `delta` above.
    subgroupShuffleDown { RELATIVE, EVERY => genT (value: genT, delta: uint) = group(Op::GroupNonUniformShuffleDown); }
    /// The `value` of the invocation `delta` above, counting round.
    subgroupRotate { ROTATE, EVERY => genT (value: genT, delta: uint) = group(Op::GroupNonUniformRotateKHR); }
    /// The `value` of the invocation `delta` above, counting round this invocation's cluster.
    subgroupClusteredRotate {
        ROTATE, EVERY => genT (value: genT, delta: uint, size: constant(uint)) = group(Op::GroupNonUniformRotateKHR);
    }
    /// Whether `value` holds in every active invocation of the quad.
    subgroupQuadAll { QUAD_VOTE, ONE => boolean (value: boolean) = Core(Op::GroupNonUniformQuadAllKHR); }
    /// Whether `value` holds in some active invocation of the quad.
    subgroupQuadAny { QUAD_VOTE, ONE => boolean (value: boolean) = Core(Op::GroupNonUniformQuadAnyKHR); }
    /// The `value` of one invocation of the quad.
    subgroupQuadBroadcast { QUAD, EVERY => genT (value: genT, id: uint) = group(Op::GroupNonUniformQuadBroadcast); }
    /// The `value` of the horizontal neighbour in the quad.
    subgroupQuadSwapHorizontal { QUAD, EVERY => genT (value: genT) = QuadSwap(0); }
    /// The `value` of the vertical neighbour in the quad.
    subgroupQuadSwapVertical { QUAD, EVERY => genT (value: genT) = QuadSwap(1); }
    /// The `value` of the diagonal neighbour in the quad.
    subgroupQuadSwapDiagonal { QUAD, EVERY => genT (value: genT) = QuadSwap(2); }
    /// The sum over all active invocations.
    subgroupAdd { ARITHMETIC, NUMBERS => genT (value: genT) = Group(ADD, Some(Reduce)); }
    /// The product over all active invocations.
    subgroupMul { ARITHMETIC, NUMBERS => genT (value: genT) = Group(MUL, Some(Reduce)); }
    /// The minimum over all active invocations.
    subgroupMin { ARITHMETIC, NUMBERS => genT (value: genT) = Group(MIN, Some(Reduce)); }
    /// The maximum over all active invocations.
    subgroupMax { ARITHMETIC, NUMBERS => genT (value: genT) = Group(MAX, Some(Reduce)); }
    /// The and over all active invocations.
    subgroupAnd { ARITHMETIC, BITWISE => genT (value: genT) = Group(AND, Some(Reduce)); }
    /// The or over all active invocations.
    subgroupOr { ARITHMETIC, BITWISE => genT (value: genT) = Group(OR, Some(Reduce)); }
    /// The xor over all active invocations.
    subgroupXor { ARITHMETIC, BITWISE => genT (value: genT) = Group(XOR, Some(Reduce)); }
    /// The sum over the active invocations up to this one.
    subgroupInclusiveAdd { ARITHMETIC, NUMBERS => genT (value: genT) = Group(ADD, Some(InclusiveScan)); }
    /// The product over the active invocations up to this one.
    subgroupInclusiveMul { ARITHMETIC, NUMBERS => genT (value: genT) = Group(MUL, Some(InclusiveScan)); }
    /// The minimum over the active invocations up to this one.
    subgroupInclusiveMin { ARITHMETIC, NUMBERS => genT (value: genT) = Group(MIN, Some(InclusiveScan)); }
    /// The maximum over the active invocations up to this one.
    subgroupInclusiveMax { ARITHMETIC, NUMBERS => genT (value: genT) = Group(MAX, Some(InclusiveScan)); }
    /// The and over the active invocations up to this one.
    subgroupInclusiveAnd { ARITHMETIC, BITWISE => genT (value: genT) = Group(AND, Some(InclusiveScan)); }
    /// The or over the active invocations up to this one.
    subgroupInclusiveOr { ARITHMETIC, BITWISE => genT (value: genT) = Group(OR, Some(InclusiveScan)); }
    /// The xor over the active invocations up to this one.
    subgroupInclusiveXor { ARITHMETIC, BITWISE => genT (value: genT) = Group(XOR, Some(InclusiveScan)); }
    /// The sum over the active invocations before this one.
    subgroupExclusiveAdd { ARITHMETIC, NUMBERS => genT (value: genT) = Group(ADD, Some(ExclusiveScan)); }
    /// The product over the active invocations before this one.
    subgroupExclusiveMul { ARITHMETIC, NUMBERS => genT (value: genT) = Group(MUL, Some(ExclusiveScan)); }
    /// The minimum over the active invocations before this one.
    subgroupExclusiveMin { ARITHMETIC, NUMBERS => genT (value: genT) = Group(MIN, Some(ExclusiveScan)); }
    /// The maximum over the active invocations before this one.
    subgroupExclusiveMax { ARITHMETIC, NUMBERS => genT (value: genT) = Group(MAX, Some(ExclusiveScan)); }
    /// The and over the active invocations before this one.
    subgroupExclusiveAnd { ARITHMETIC, BITWISE => genT (value: genT) = Group(AND, Some(ExclusiveScan)); }
    /// The or over the active invocations before this one.
    subgroupExclusiveOr { ARITHMETIC, BITWISE => genT (value: genT) = Group(OR, Some(ExclusiveScan)); }
    /// The xor over the active invocations before this one.
    subgroupExclusiveXor { ARITHMETIC, BITWISE => genT (value: genT) = Group(XOR, Some(ExclusiveScan)); }
    /// The sum over this invocation's cluster.
    subgroupClusteredAdd {
        CLUSTERED, NUMBERS => genT (value: genT, size: constant(uint)) = Group(ADD, Some(ClusteredReduce));
    }
    /// The product over this invocation's cluster.
    subgroupClusteredMul {
        CLUSTERED, NUMBERS => genT (value: genT, size: constant(uint)) = Group(MUL, Some(ClusteredReduce));
    }
    /// The minimum over this invocation's cluster.
    subgroupClusteredMin {
        CLUSTERED, NUMBERS => genT (value: genT, size: constant(uint)) = Group(MIN, Some(ClusteredReduce));
    }
    /// The maximum over this invocation's cluster.
    subgroupClusteredMax {
        CLUSTERED, NUMBERS => genT (value: genT, size: constant(uint)) = Group(MAX, Some(ClusteredReduce));
    }
    /// The and over this invocation's cluster.
    subgroupClusteredAnd {
        CLUSTERED, BITWISE => genT (value: genT, size: constant(uint)) = Group(AND, Some(ClusteredReduce));
    }
    /// The or over this invocation's cluster.
    subgroupClusteredOr { CLUSTERED, BITWISE => genT (value: genT, size: constant(uint)) = Group(OR, Some(ClusteredReduce)); }
    /// The xor over this invocation's cluster.
    subgroupClusteredXor {
        CLUSTERED, BITWISE => genT (value: genT, size: constant(uint)) = Group(XOR, Some(ClusteredReduce));
    }
}
