//! The vendors' operations across the invocations that run together.

use spirv::GroupOperation::*;

use super::notation::*;
use super::subgroup::{ADD, AND, MAX, MIN, MUL, OR, XOR};

const PARTITIONED: Gate = Gate::with(&[NV_shader_subgroup_partitioned])
    .needs(Cap::GroupNonUniform)
    .needs(Cap::GroupNonUniformPartitionedEXT);
const BALLOT_ARB: Gate = Gate::with(&[ARB_shader_ballot]).needs(Cap::SubgroupBallotKHR);
const VOTE_ARB: Gate = Gate::with(&[ARB_shader_group_vote]).needs(Cap::SubgroupVoteKHR);
const VOTE_NV: Gate = Gate::with(&[NV_gpu_shader5]).needs(Cap::SubgroupVoteKHR);
const AMD: Gate = Gate::with(&[AMD_shader_ballot]);
const GROUPS: Gate = AMD.needs(Cap::Groups);

const WORDS: Domain = kinds(&[F32, I32, U32]);

const fn by_class(floating: Op, signed: Op, unsigned: Op) -> ByKind {
    ByKind { float: floating, signed, ..always(unsigned) }
}

const ALL_ADD: ByKind = by_class(Op::GroupFAdd, Op::GroupIAdd, Op::GroupIAdd);
const ALL_MIN: ByKind = by_class(Op::GroupFMin, Op::GroupSMin, Op::GroupUMin);
const ALL_MAX: ByKind = by_class(Op::GroupFMax, Op::GroupSMax, Op::GroupUMax);
const ACTIVE_ADD: ByKind =
    by_class(Op::GroupFAddNonUniformAMD, Op::GroupIAddNonUniformAMD, Op::GroupIAddNonUniformAMD);
const ACTIVE_MIN: ByKind =
    by_class(Op::GroupFMinNonUniformAMD, Op::GroupSMinNonUniformAMD, Op::GroupUMinNonUniformAMD);
const ACTIVE_MAX: ByKind =
    by_class(Op::GroupFMaxNonUniformAMD, Op::GroupSMaxNonUniformAMD, Op::GroupUMaxNonUniformAMD);

functions! {
    /// A bit for each active invocation whose `value` is true.
    ballotARB { BALLOT_ARB, ONE => uint64 (value: boolean) = Ballot64; }
    /// The `value` of invocation `id`, which all must agree on.
    readInvocationARB { BALLOT_ARB, WORDS => genT (value: genT, id: uint) = Core(Op::SubgroupReadInvocationKHR); }
    /// The `value` of the first active invocation.
    readFirstInvocationARB { BALLOT_ARB, WORDS => genT (value: genT) = Core(Op::SubgroupFirstInvocationKHR); }
    /// Whether `value` holds in some of the invocations that run together.
    anyInvocationARB { VOTE_ARB, ONE => boolean (value: boolean) = Core(Op::SubgroupAnyKHR); }
    /// Whether `value` holds in some of the invocations that run together.
    anyThreadNV { VOTE_NV, ONE => boolean (value: boolean) = Core(Op::SubgroupAnyKHR); }
    /// Whether `value` holds in all of the invocations that run together.
    allInvocationsARB { VOTE_ARB, ONE => boolean (value: boolean) = Core(Op::SubgroupAllKHR); }
    /// Whether `value` holds in all of the invocations that run together.
    allThreadsNV { VOTE_NV, ONE => boolean (value: boolean) = Core(Op::SubgroupAllKHR); }
    /// Whether the invocations that run together agree on `value`.
    allInvocationsEqualARB { VOTE_ARB, ONE => boolean (value: boolean) = Core(Op::SubgroupAllEqualKHR); }
    /// Whether the invocations that run together agree on `value`.
    allThreadsEqualNV { VOTE_NV, ONE => boolean (value: boolean) = Core(Op::SubgroupAllEqualKHR); }
    /// A bit for each active invocation that has the same `value` as this one.
    subgroupPartitionNV { PARTITIONED, EVERY => uvec4 (value: genT) = Core(Op::GroupNonUniformPartitionEXT); }
    /// The sum over the partition.
    subgroupPartitionedAddNV { PARTITIONED, NUMBERS => genT (value: genT, partition: uvec4) = Group(ADD, Some(PartitionedReduceEXT)); }
    /// The product over the partition.
    subgroupPartitionedMulNV { PARTITIONED, NUMBERS => genT (value: genT, partition: uvec4) = Group(MUL, Some(PartitionedReduceEXT)); }
    /// The minimum over the partition.
    subgroupPartitionedMinNV { PARTITIONED, NUMBERS => genT (value: genT, partition: uvec4) = Group(MIN, Some(PartitionedReduceEXT)); }
    /// The maximum over the partition.
    subgroupPartitionedMaxNV { PARTITIONED, NUMBERS => genT (value: genT, partition: uvec4) = Group(MAX, Some(PartitionedReduceEXT)); }
    /// The and over the partition.
    subgroupPartitionedAndNV { PARTITIONED, BITWISE => genT (value: genT, partition: uvec4) = Group(AND, Some(PartitionedReduceEXT)); }
    /// The or over the partition.
    subgroupPartitionedOrNV { PARTITIONED, BITWISE => genT (value: genT, partition: uvec4) = Group(OR, Some(PartitionedReduceEXT)); }
    /// The xor over the partition.
    subgroupPartitionedXorNV { PARTITIONED, BITWISE => genT (value: genT, partition: uvec4) = Group(XOR, Some(PartitionedReduceEXT)); }
    /// The sum over the partition, up to this invocation.
    subgroupPartitionedInclusiveAddNV { PARTITIONED, NUMBERS => genT (value: genT, partition: uvec4) = Group(ADD, Some(PartitionedInclusiveScanEXT)); }
    /// The product over the partition, up to this invocation.
    subgroupPartitionedInclusiveMulNV { PARTITIONED, NUMBERS => genT (value: genT, partition: uvec4) = Group(MUL, Some(PartitionedInclusiveScanEXT)); }
    /// The minimum over the partition, up to this invocation.
    subgroupPartitionedInclusiveMinNV { PARTITIONED, NUMBERS => genT (value: genT, partition: uvec4) = Group(MIN, Some(PartitionedInclusiveScanEXT)); }
    /// The maximum over the partition, up to this invocation.
    subgroupPartitionedInclusiveMaxNV { PARTITIONED, NUMBERS => genT (value: genT, partition: uvec4) = Group(MAX, Some(PartitionedInclusiveScanEXT)); }
    /// The and over the partition, up to this invocation.
    subgroupPartitionedInclusiveAndNV { PARTITIONED, BITWISE => genT (value: genT, partition: uvec4) = Group(AND, Some(PartitionedInclusiveScanEXT)); }
    /// The or over the partition, up to this invocation.
    subgroupPartitionedInclusiveOrNV { PARTITIONED, BITWISE => genT (value: genT, partition: uvec4) = Group(OR, Some(PartitionedInclusiveScanEXT)); }
    /// The xor over the partition, up to this invocation.
    subgroupPartitionedInclusiveXorNV { PARTITIONED, BITWISE => genT (value: genT, partition: uvec4) = Group(XOR, Some(PartitionedInclusiveScanEXT)); }
    /// The sum over the partition, before this invocation.
    subgroupPartitionedExclusiveAddNV { PARTITIONED, NUMBERS => genT (value: genT, partition: uvec4) = Group(ADD, Some(PartitionedExclusiveScanEXT)); }
    /// The product over the partition, before this invocation.
    subgroupPartitionedExclusiveMulNV { PARTITIONED, NUMBERS => genT (value: genT, partition: uvec4) = Group(MUL, Some(PartitionedExclusiveScanEXT)); }
    /// The minimum over the partition, before this invocation.
    subgroupPartitionedExclusiveMinNV { PARTITIONED, NUMBERS => genT (value: genT, partition: uvec4) = Group(MIN, Some(PartitionedExclusiveScanEXT)); }
    /// The maximum over the partition, before this invocation.
    subgroupPartitionedExclusiveMaxNV { PARTITIONED, NUMBERS => genT (value: genT, partition: uvec4) = Group(MAX, Some(PartitionedExclusiveScanEXT)); }
    /// The and over the partition, before this invocation.
    subgroupPartitionedExclusiveAndNV { PARTITIONED, BITWISE => genT (value: genT, partition: uvec4) = Group(AND, Some(PartitionedExclusiveScanEXT)); }
    /// The or over the partition, before this invocation.
    subgroupPartitionedExclusiveOrNV { PARTITIONED, BITWISE => genT (value: genT, partition: uvec4) = Group(OR, Some(PartitionedExclusiveScanEXT)); }
    /// The xor over the partition, before this invocation.
    subgroupPartitionedExclusiveXorNV { PARTITIONED, BITWISE => genT (value: genT, partition: uvec4) = Group(XOR, Some(PartitionedExclusiveScanEXT)); }
    /// The sum over the invocations, which must all be active.
    addInvocationsAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ALL_ADD, Some(Reduce)); }
    /// The minimum over the invocations, which must all be active.
    minInvocationsAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ALL_MIN, Some(Reduce)); }
    /// The maximum over the invocations, which must all be active.
    maxInvocationsAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ALL_MAX, Some(Reduce)); }
    /// The sum over the invocations, which must all be active, up to this one.
    addInvocationsInclusiveScanAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ALL_ADD, Some(InclusiveScan)); }
    /// The minimum over the invocations, which must all be active, up to this one.
    minInvocationsInclusiveScanAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ALL_MIN, Some(InclusiveScan)); }
    /// The maximum over the invocations, which must all be active, up to this one.
    maxInvocationsInclusiveScanAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ALL_MAX, Some(InclusiveScan)); }
    /// The sum over the invocations, which must all be active, before this one.
    addInvocationsExclusiveScanAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ALL_ADD, Some(ExclusiveScan)); }
    /// The minimum over the invocations, which must all be active, before this one.
    minInvocationsExclusiveScanAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ALL_MIN, Some(ExclusiveScan)); }
    /// The maximum over the invocations, which must all be active, before this one.
    maxInvocationsExclusiveScanAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ALL_MAX, Some(ExclusiveScan)); }
    /// The sum over the active invocations.
    addInvocationsNonUniformAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ACTIVE_ADD, Some(Reduce)); }
    /// The minimum over the active invocations.
    minInvocationsNonUniformAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ACTIVE_MIN, Some(Reduce)); }
    /// The maximum over the active invocations.
    maxInvocationsNonUniformAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ACTIVE_MAX, Some(Reduce)); }
    /// The sum over the active invocations, up to this one.
    addInvocationsInclusiveScanNonUniformAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ACTIVE_ADD, Some(InclusiveScan)); }
    /// The minimum over the active invocations, up to this one.
    minInvocationsInclusiveScanNonUniformAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ACTIVE_MIN, Some(InclusiveScan)); }
    /// The maximum over the active invocations, up to this one.
    maxInvocationsInclusiveScanNonUniformAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ACTIVE_MAX, Some(InclusiveScan)); }
    /// The sum over the active invocations, before this one.
    addInvocationsExclusiveScanNonUniformAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ACTIVE_ADD, Some(ExclusiveScan)); }
    /// The minimum over the active invocations, before this one.
    minInvocationsExclusiveScanNonUniformAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ACTIVE_MIN, Some(ExclusiveScan)); }
    /// The maximum over the active invocations, before this one.
    maxInvocationsExclusiveScanNonUniformAMD { GROUPS, NUMBERS => genT (value: genT) = Group(ACTIVE_MAX, Some(ExclusiveScan)); }
    /// The `value` of the invocation that `offsets` names within each group of four.
    swizzleInvocationsAMD { AMD, WORDS => genT (value: genT, offsets: constant(uvec4)) = Vendor(Set::Ballot, 1); }
    /// The `value` of the invocation whose index is this one's, anded, ored and xored with `masks`.
    swizzleInvocationsMaskedAMD { AMD, WORDS => genT (value: genT, masks: constant(lanes(U32, 3))) = Vendor(Set::Ballot, 2); }
    /// `written` in invocation `id`, and `value` in the others.
    writeInvocationAMD { AMD, WORDS => genT (value: genT, written: genT, id: uint) = Vendor(Set::Ballot, 3); }
    /// How many bits of `mask` are set below this invocation's.
    mbcntAMD { AMD, ONE => uint (mask: uint64) = Vendor(Set::Ballot, 4); }
}
