//! Where the members of blocks lie in memory.

use swizzle_core::Span;
use swizzle_glsl::layout::{Layouts, Rules};
use swizzle_glsl::{Module, Packing};

pub struct PlacedMember {
    pub name: Span,
    /// The end of its declaration, or of its declarator if another follows.
    pub end: Span,
    packing: Packing,
    offset: u32,
    size: u32,
    /// The unused bytes after it.
    padding: u32,
}

impl PlacedMember {
    pub fn hint(&self) -> String {
        let padding = if self.padding > 0 {
            format!(", then {} bytes of padding", self.padding)
        } else {
            String::new()
        };
        format!("offset {}{padding}", self.offset)
    }

    pub fn description(&self) -> String {
        let padding =
            if self.padding > 0 { format!("{} bytes of", self.padding) } else { "no".into() };
        format!(
            "In `{}`: offset {}, size {}, {padding} padding after it.",
            self.packing.name(),
            self.offset,
            self.size
        )
    }
}

/// The members of the blocks whose layout is not left to the driver.
pub fn placed_members(module: &Module) -> Vec<PlacedMember> {
    let (mut layouts, mut placed) = (Layouts::new(&module.types), Vec::new());
    for (id, block) in module.types.structs() {
        let packing = block.block.as_ref().and_then(|block| block.packing);
        let Some(packing) = packing.filter(|packing| !packing.is_chosen_by_driver()) else {
            continue;
        };
        let layout = layouts.structure(id, Rules::new(packing));
        let mut starts: Vec<_> =
            layout.members.iter().map(|place| place.offset).chain([layout.size]).collect();
        starts.sort_unstable();
        for (position, (member, place)) in block.members.iter().zip(&layout.members).enumerate() {
            let (offset, size) = (place.offset, place.extent.size);
            let next = starts
                .get(starts.partition_point(|&start| start <= offset))
                .copied()
                .unwrap_or(offset);
            let is_last = block
                .members
                .get(position + 1)
                .is_none_or(|next| next.site.statement != member.site.statement);
            let end = if is_last { member.site.statement } else { member.site.declarator };
            let padding = next.saturating_sub(offset.saturating_add(size));
            placed.push(PlacedMember {
                name: member.span,
                end: Span::new(end.end.saturating_sub(1), end.end),
                packing,
                offset,
                size,
                padding,
            });
        }
    }
    placed
}
