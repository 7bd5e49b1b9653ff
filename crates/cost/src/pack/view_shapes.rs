//! Tells from their members, names and bindings whether two declarations may describe one buffer.

use std::collections::BTreeSet;
use std::path::Path;

use rustc_hash::FxHashSet;
use swizzle_core::Site;
use swizzle_glsl::layout::Layouts;
use swizzle_glsl::link::Identity;

use super::Unit;
use super::views::Declared;
use crate::Mention;
use crate::skipped::{LayoutValue, SkippedBlock};

/// The same for declarations whose members describe the same bytes under the same names.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape<'a> {
    pub is_block: bool,
    fields: Vec<Field<'a>>,
    layout: String,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Field<'a> {
    offset: u32,
    type_name: String,
    name: &'a str,
}

/// Where a declaration claims to be the one view of a buffer, so that any other there is a rival.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Claim<'a> {
    NameInFolder(&'a Path, String),
    ResourceInProgram(usize, Identity<'a>),
    /// An include, which macros may shape otherwise for each shader.
    Text(Site),
}

/// The set and the binding, with no binding for push constants.
type Binding = (u32, Option<u32>);

/// Something that two groups must have in common to be views of one buffer.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Likeness<'a> {
    Claim(Claim<'a>),
    BlockName(String),
    MemberAt(u32, &'a str),
    Offset(Binding, u32),
    LastOffset(Binding, u32),
    /// The binding of a view whose members say little.
    LooseView(Binding),
}

/// The declarations of one shape. They change together, or not at all.
pub(super) struct Group<'a> {
    pub shape: Shape<'a>,
    pub declarations: Vec<Declared<'a>>,
    pub names: BTreeSet<String>,
    pub bindings: FxHashSet<Binding>,
    pub claims: FxHashSet<Claim<'a>>,
    /// Whether one of the declarations may have other members under other defines.
    pub varies: bool,
}

impl<'a> Shape<'a> {
    pub fn of(declared: &Declared<'a>) -> Shape<'a> {
        let module = declared.module();
        let layout = Layouts::new(&module.types).structure(declared.id, declared.rules);
        let members = declared.members().iter().zip(&layout.members);
        let fields = members.map(|(member, placement)| Field {
            offset: placement.offset,
            type_name: module.type_name(member.ty),
            name: &module[member.name],
        });
        Shape {
            is_block: module[declared.id].block.is_some(),
            fields: fields.collect(),
            layout: format!("{:?} {:?}", declared.rules.packing, layout.members),
        }
    }
}

impl<'a> Group<'a> {
    pub fn new(shape: &Shape<'a>) -> Group<'a> {
        let (declarations, names, bindings, claims) = Default::default();
        Group { shape: shape.clone(), declarations, names, bindings, claims, varies: false }
    }

    fn likenesses_by_name(&self) -> impl Iterator<Item = Likeness<'a>> {
        let claims = self.claims.iter().cloned().map(Likeness::Claim);
        let members = self.shape.fields.iter().map(|it| Likeness::MemberAt(it.offset, it.name));
        claims.chain(self.names.iter().cloned().map(Likeness::BlockName)).chain(members)
    }

    /// Each of its bindings with each offset as `every` has it, and with the last as `last` has it.
    fn likenesses_by_offset(
        &self,
        every: fn(Binding, u32) -> Likeness<'a>,
        last: fn(Binding, u32) -> Likeness<'a>,
    ) -> impl Iterator<Item = Likeness<'a>> {
        self.bindings.iter().flat_map(move |&binding| {
            let offsets = self.shape.fields.iter().map(|field| field.offset);
            let end = offsets.clone().next_back().map(|offset| last(binding, offset));
            offsets.map(move |offset| every(binding, offset)).chain(end)
        })
    }

    /// What others can find it by.
    pub fn likenesses(&self) -> Vec<Likeness<'a>> {
        let by_offset = self.likenesses_by_offset(Likeness::Offset, Likeness::LastOffset);
        let mut likenesses: Vec<_> = self.likenesses_by_name().chain(by_offset).collect();
        if self.declarations[0].is_raw() {
            likenesses.extend(self.bindings.iter().copied().map(Likeness::LooseView));
        }
        likenesses
    }

    /// Every group that this one [is viewed by](Self::is_viewed_by) has one of these. Without a
    /// name in common, the shorter of two views ends at a member of the longer.
    pub fn sought_likenesses(&self) -> impl Iterator<Item = Likeness<'a>> {
        self.likenesses_by_name()
            .chain(self.likenesses_by_offset(Likeness::LastOffset, Likeness::Offset))
            .chain(self.bindings.iter().copied().map(Likeness::LooseView))
    }

    /// Whether `other` may describe this buffer, and would be wrong once the members at the offsets
    /// in `moved` have moved.
    pub fn is_viewed_by(&self, other: &Group, moved: &FxHashSet<u32>) -> bool {
        if !self.claims.is_disjoint(&other.claims) {
            return true;
        }
        let shares_binding = !self.bindings.is_disjoint(&other.bindings);
        if shares_binding && other.declarations[0].is_raw() && !moved.is_empty() {
            let folders: FxHashSet<_> =
                self.declarations.iter().map(|it| it.unit.folder()).collect();
            return other.declarations.iter().any(|it| folders.contains(it.unit.folder()));
        }
        let (own, theirs) = (&self.shape.fields, &other.shape.fields);
        let same_bytes = own.iter().filter_map(|field| {
            let at = theirs.binary_search_by_key(&field.offset, |it| it.offset).ok()?;
            (theirs[at].type_name == field.type_name).then_some((field, &theirs[at]))
        });
        let same_members = same_bytes.clone().filter(|(field, other)| field.name == other.name);
        let shorter = own.len().min(theirs.len());
        // Under other defines, the offsets are others too, and any move may reach the other view.
        let any_move_counts = (self.varies || other.varies) && !moved.is_empty();
        let moves = |(field, _): (&Field, _)| any_move_counts || moved.contains(&field.offset);
        let is_bound_alike = shares_binding || !self.names.is_disjoint(&other.names);
        let is_same_by_members = same_members.clone().any(moves)
            && (is_bound_alike || same_members.count() >= shorter.min(2));
        is_same_by_members
            || is_bound_alike
                && same_bytes.clone().count() == shorter
                && same_bytes.clone().any(moves)
    }

    /// Where the text that `unit` skipped may declare this buffer.
    pub fn skipped_view<'u>(&self, unit: &'u Unit, moved: &FxHashSet<u32>) -> Option<&'u Mention> {
        let skipped = unit.skipped;
        let is_view = |block: &&SkippedBlock| {
            self.claims.contains(&Claim::NameInFolder(unit.folder(), block.name.clone()))
                || !moved.is_empty() && self.starts_like(block)
        };
        if let Some(block) = skipped.blocks.iter().find(is_view) {
            return Some(&block.place);
        }
        // A macro may spell the block in a way that only its names give away.
        skipped.mention_of("uniform").or(skipped.mention_of("buffer"))?;
        let by_members = || {
            let mut places = self.shape.fields.iter().map(|it| skipped.declaration_of(it.name));
            let first = places.next()??;
            places.take(1).all(|second| second.is_some()).then_some(first)
        };
        let mut unread_names =
            self.names.iter().filter(|&name| skipped.blocks.iter().all(|it| it.name != *name));
        unread_names.find_map(|name| skipped.declaration_of(name)).or_else(by_members)
    }

    /// Whether `block` has the first members of this one: by their names, or by their types if it
    /// has the same name or binding.
    fn starts_like(&self, block: &SkippedBlock) -> bool {
        let pairs = self.shape.fields.iter().zip(&block.first_members);
        if pairs.len() > 0 && pairs.clone().take(2).all(|(own, (_, name))| own.name == name) {
            return true;
        }
        let may_share_binding = self.bindings.iter().any(|&(_, own)| match block.binding {
            LayoutValue::Absent => false,
            LayoutValue::Number(binding) => own == Some(binding),
            LayoutValue::Unknown => own.is_some(),
        });
        let language = &self.declarations[0].module().language;
        // A type that is no keyword may be a macro for any.
        let may_be = |own: &Field, ty: &str| {
            own.type_name.split('[').next() == Some(ty) || swizzle_glsl::is_free_name(ty, language)
        };
        (may_share_binding || self.names.contains(&block.name))
            && (self.varies || pairs.clone().all(|(own, (ty, _))| may_be(own, ty)))
    }
}
