//! Reordering and fusing the members of blocks, alike in every shader that declares one.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use swizzle_core::{Edit, Swizzle};
use swizzle_glsl::layout::Layouts;
use swizzle_glsl::{Member, Type, Usage, builtin_type_name};

use super::members::{Body, Piece};
use super::uses::{Named, Uses, lanes_of};
use super::views::{self, Declared, Views};
use super::{LeftAlone, MovedMember, Options, PackedBlock, Plan, Refusal, fresh_name};
use crate::block::{self, best_order, is_pinned};
use crate::has_comment;

/// A member of the new block: an old one, or a `vec3` and a scalar as one vector.
#[derive(Clone)]
struct Slot {
    first: usize,
    fused: Option<(usize, String)>,
}

const VECTOR: Swizzle = Swizzle::identity(3);
const SCALAR: Swizzle = Swizzle::lane(3);

pub(super) fn plan(shaders: &[Uses], programs: &[Vec<usize>], options: Options, plan: &mut Plan) {
    let views = Views::new(shaders, programs);
    for (number, group) in
        views.blocks().filter(|(_, it)| it.iter().any(|it| it.unit.is_asked_for()))
    {
        let first = group.iter().find(|it| it.unit.is_asked_for()).unwrap_or(&group[0]);
        let place = first.unit.place(first.module()[first.id].span);
        let mut skip = |name: String, reason| {
            plan.left_alone.push(LeftAlone { place: place.clone(), name, reason })
        };
        let frozen = views::frozen_declaration(group).or_else(|| frozen_include(group));
        let options = Options { fuse: options.fuse && frozen.is_none() };
        let Some(slots) = arrange(group, options, &mut skip) else { continue };
        let packed: Vec<_> = by_name(group).iter().map(|named| summary(named, &slots)).collect();
        let refusal = frozen.or_else(|| views.other_view(number, &packed[0]));
        match refusal.map_or_else(|| edits(group, &slots), Err) {
            Ok(edits) => {
                plan.edits.extend(edits);
                plan.blocks.extend(packed);
            }
            Err(reason) => skip(first.name(), reason),
        }
    }
}

/// The declarations of each block name, in the order of the first of each.
fn by_name<'a>(group: &[Declared<'a>]) -> Vec<Vec<Declared<'a>>> {
    let mut named = BTreeMap::<_, Vec<_>>::new();
    for &declared in group {
        named.entry(declared.name()).or_default().push(declared);
    }
    let mut named: Vec<_> = named.into_values().collect();
    named.sort_by_key(|declarations| declarations[0].position);
    named
}

/// Why a block must stay, if it is in an include that has other readers than the `group`.
fn frozen_include(group: &[Declared]) -> Option<Refusal> {
    let (mut includes, mut includers) = (BTreeMap::new(), FxHashSet::default());
    for declared in group {
        let (unit, body) = (declared.unit, declared.module()[declared.id].body);
        includers.extend(unit.path().map(|path| &*path.real));
        if let Some(file) = unit.file_with(body)
            && file != unit.file
            && let Some(path) = &unit.shader.sources[file].path
        {
            includes.insert(&path.real, path);
        }
    }
    let readers = group[0].uses.readers;
    includes.values().find_map(|path| readers.against_changing_include(path, &includers))
}

/// The new members in their new order; `None` if nothing would change.
fn arrange(
    group: &[Declared],
    options: Options,
    skip: &mut impl FnMut(String, Refusal),
) -> Option<Vec<Slot>> {
    let declared = group[0];
    let module = declared.module();
    let mut layouts = Layouts::new(&module.types);
    if group.iter().any(|it| it.members().iter().any(is_pinned)) {
        let free: Vec<_> = declared
            .members()
            .iter()
            .map(|it| Member { qualifiers: Default::default(), ..it.clone() })
            .collect();
        best_order(module, &mut layouts, &free, declared.rules)?;
        skip(declared.name(), "`offset` or `align` fixes where its members are".into());
        return None;
    }
    let mut slots: Vec<_> =
        (0..declared.members().len()).map(|first| Slot { first, fused: None }).collect();
    if options.fuse {
        fuse(group, &mut slots, skip);
    }
    match best_order(module, &mut layouts, &new_members(declared, &slots), declared.rules) {
        Some((order, _)) => {
            Some(order.into_iter().map(|position| slots[position].clone()).collect())
        }
        None => Some(slots).filter(|slots| slots.len() < declared.members().len()),
    }
}

fn new_members(declared: Declared, slots: &[Slot]) -> Vec<Member> {
    let member = |slot: &Slot| {
        let member = declared.members()[slot.first].clone();
        let wider =
            member.ty.scalar().filter(|_| slot.fused.is_some()).map(|kind| Type::Vector(kind, 4));
        Member { ty: wider.unwrap_or(member.ty), ..member }
    };
    slots.iter().map(member).collect()
}

/// The positions of the `vec3`s and of the scalars that could be fused with each other.
fn partners(group: &[Declared]) -> impl Iterator<Item = [BTreeSet<usize>; 2]> {
    let mut classes = BTreeMap::<_, [BTreeSet<usize>; 2]>::new();
    for (position, member) in group[0].members().iter().enumerate() {
        let qualifiers = group.iter().map(|it| &it.members()[position].qualifiers);
        let class = (
            member.ty.scalar(),
            qualifiers.map(|it| (it.flags.bits(), it.precision)).collect::<Vec<_>>(),
        );
        if let Some(side) = [Some(3), Some(1)].iter().position(|&width| width == member.ty.width())
        {
            classes.entry(class).or_default()[side].insert(position);
        }
    }
    classes.into_values().filter(|sides| sides.iter().all(|it| !it.is_empty()))
}

/// Refuses unless the member can give up its name and its type in every configuration.
fn check_fusing(declared: &Declared, position: usize) -> Result<(), Refusal> {
    let (shader, site) = (declared.unit.shader, declared.members()[position].site);
    let name = declared.member_name(position);
    if has_comment(shader.text(site.statement)) {
        return Err("its declaration has a comment inside".into());
    }
    if shader.uses_own_macro(site.statement) {
        return Err("its declaration uses a macro".into());
    }
    if declared.members()[position].usage.contains(Usage::WRITTEN) {
        let place = declared.mention();
        return Err(format!(
            "the shader at {place} writes it, and a store to some lanes may rewrite the others"
        ));
    }
    if shader.module.main.is_none() {
        let place = declared.mention();
        return Err(format!("{place} has no `main`, so the host may join it to text that uses it"));
    }
    declared.uses.check(Named::Member(declared.id, position as u32), name)?;
    let readers = declared.uses.readers;
    let against_file = declared.unit.objection_to_changing_interface(readers);
    against_file
        .or_else(|| readers.against_removing_member(&declared.name(), name))
        .map_or(Ok(()), Err)
}

/// Gives each `vec3` the scalar that follows it, and then the others the scalars that are left.
fn fuse(group: &[Declared], slots: &mut Vec<Slot>, skip: &mut impl FnMut(String, Refusal)) {
    let declared = group[0];
    let mut is_rewritable = |&position: &usize| {
        let check = |it: &Declared| check_fusing(it, position);
        let refuse = |reason| {
            skip(format!("{}.{}", declared.name(), declared.member_name(position)), reason)
        };
        group.iter().try_for_each(check).map_err(refuse).is_ok()
    };
    let shaders: Vec<_> = group.iter().map(|it| it.uses).collect();
    let (mut taken, mut absorbed) = (FxHashSet::default(), FxHashSet::default());
    for [mut vectors, mut scalars] in partners(group) {
        vectors.retain(&mut is_rewritable);
        scalars.retain(&mut is_rewritable);
        let (adjacent, others): (Vec<usize>, Vec<usize>) =
            vectors.into_iter().partition(|vector| scalars.remove(&(vector + 1)));
        for (vector, scalar) in
            adjacent.into_iter().map(|it| (it, it + 1)).chain(others.into_iter().zip(scalars))
        {
            let name = fresh_name(
                &shaders,
                &[declared.member_name(vector), declared.member_name(scalar)],
                &mut taken,
            );
            slots[vector].fused = Some((scalar, name));
            absorbed.insert(scalar);
        }
    }
    slots.retain(|slot| !absorbed.contains(&slot.first));
}

fn edits(group: &[Declared], slots: &[Slot]) -> Result<Vec<(usize, Edit)>, Refusal> {
    let mut edits = Vec::new();
    for &declared in group {
        let text = declared.module()[declared.id].body;
        declared.uses.require_editable(text, declared.unit.file_with(text), "declared")?;
        let body = Body::read(&declared.unit, declared.id)?;
        let mut pieces = Vec::new();
        for (slot, member) in slots.iter().zip(new_members(declared, slots)) {
            let piece = body.pieces[slot.first].clone();
            let Some((scalar, name)) = &slot.fused else {
                pieces.push(piece);
                continue;
            };
            let other = &body.pieces[*scalar];
            let statement = format!("{}{} {name};", piece.qualifiers, builtin_type_name(member.ty));
            pieces.push(Piece {
                above: piece.above + &other.above,
                statement,
                beside: piece.beside + &other.beside,
                ..Piece::default()
            });
            for (position, lanes) in [(slot.first, VECTOR), (*scalar, SCALAR)] {
                let rewritten = declared.uses.rewrite(
                    Named::Member(declared.id, position as u32),
                    declared.member_name(position),
                    name,
                    lanes,
                );
                edits.extend(rewritten.into_iter().map(|edit| (declared.position, edit)));
            }
        }
        edits.push((declared.position, body.replace(&pieces)));
    }
    Ok(edits)
}

fn summary(group: &[Declared], slots: &[Slot]) -> PackedBlock {
    let declared = group[0];
    let (module, members) = (declared.module(), new_members(declared, slots));
    let mut layouts = Layouts::new(&module.types);
    let (old, new) =
        (layouts.structure(declared.id, declared.rules), layouts.arrange(&members, declared.rules));
    let mut moved = Vec::new();
    for (slot, placement) in slots.iter().zip(&new.members) {
        let mut add = |position: usize, new_offset, now| {
            moved.push(MovedMember {
                name: declared.member_name(position).to_owned(),
                old_offset: old.members[position].offset,
                new_offset,
                now,
            });
        };
        add(
            slot.first,
            placement.offset,
            slot.fused.as_ref().map(|(_, name)| lanes_of(name, VECTOR)),
        );
        if let Some((scalar, name)) = &slot.fused {
            add(
                *scalar,
                placement.offset + old.members[slot.first].extent.size,
                Some(lanes_of(name, SCALAR)),
            );
        }
    }
    let mut places: Vec<_> =
        group.iter().map(|it| it.unit.place(it.module()[it.id].span)).collect();
    let mut seen = FxHashSet::default();
    places.retain(|place| seen.insert(place.clone()));
    PackedBlock {
        name: declared.name(),
        places,
        sites: group
            .iter()
            .filter_map(|it| {
                swizzle_core::Site::of(it.unit.shader.sources, it.module()[it.id].span)
            })
            .collect(),
        old_size: block::size(module, declared.members(), &old),
        new_size: block::size(module, &members, &new),
        members: moved,
    }
}
