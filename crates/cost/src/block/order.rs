//! The order of members that makes a block smallest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use swizzle_glsl::layout::{Layouts, Rules, StructLayout};
use swizzle_glsl::{ArraySize, Holds, LayoutKey, Member, Module};

/// Whether `offset` or `align` fixes the member's place.
pub(crate) fn is_pinned(member: &Member) -> bool {
    [LayoutKey::Offset, LayoutKey::Align].into_iter().any(|key| member.qualifiers.layout.has(key))
}

fn is_open(module: &Module, member: &Member) -> bool {
    module.types.as_array(member.ty).is_some_and(|array| array.size == ArraySize::Runtime)
}

/// The size of a block whose last member is the last of `members`. One that ends in a run-time
/// array has no padding at its end: the array starts there.
pub(crate) fn size(module: &Module, members: &[Member], layout: &StructLayout) -> u32 {
    match members.last().zip(layout.members.last()) {
        Some((last, placement)) if is_open(module, last) => placement.offset,
        _ => layout.size,
    }
}

/// The positions of `members` in an order that is smaller than theirs, and the size in that order.
/// `None` if there is none, or if `offset` or `align` fixes a member's place.
/// An array that the application or a specialization constant sizes stays last.
pub(crate) fn best_order(
    module: &Module,
    layouts: &mut Layouts,
    members: &[Member],
    rules: Rules,
) -> Option<(Vec<usize>, u32)> {
    if members.iter().any(is_pinned) {
        return None;
    }
    // What follows an array that is sized later stays where its default size puts it.
    let may_grow = |member: &Member| module.types.holds(member.ty).contains(Holds::OPEN_ARRAY);
    let movable = members.len() - usize::from(may_grow(members.last()?));
    if members[..movable].iter().any(may_grow) {
        return None;
    }
    // Members that align alike and end alike can stand in for each other.
    let mut classes = BTreeMap::<_, VecDeque<(usize, u32)>>::new();
    for (position, member) in members[..movable].iter().enumerate() {
        let extent = layouts.extent(member.ty, rules.for_member(member));
        classes
            .entry((Reverse(extent.align), extent.size % extent.align))
            .or_default()
            .push_back((position, extent.size));
    }
    // Take whatever needs the least padding, and of those what is hardest to place.
    let (mut order, mut end) = (Vec::new(), 0_u32);
    while let Some((&(Reverse(align), _), queue)) = classes
        .iter_mut()
        .filter(|it| !it.1.is_empty())
        .min_by_key(|((align, _), _)| end.next_multiple_of(align.0))
    {
        let (position, size) = queue.pop_front()?;
        order.push(position);
        end = end.next_multiple_of(align) + size;
    }
    order.extend(movable..members.len());
    let best = size(
        module,
        members,
        &layouts.arrange(order.iter().map(|&position| &members[position]), rules),
    );
    (best < size(module, members, &layouts.arrange(members, rules))).then_some((order, best))
}
