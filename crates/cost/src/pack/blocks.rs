//! Reordering and fusing the members of blocks, alike in every shader that declares one.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::{Edit, Swizzle};
use swizzle_glsl::layout::{Layouts, Rules};
use swizzle_glsl::{Member, Module, StructId, Type, builtin_type_name};

use super::members::{Body, Piece};
use super::uses::{Named, Uses, lanes_of};
use super::{LeftAlone, MovedMember, Options, PackedBlock, Plan, Refusal, Unit, fresh_name};
use crate::block::{self, best_order, is_pinned, memory_blocks};
use crate::has_comment;

/// A block as one unit declares it.
#[derive(Clone, Copy)]
struct Declared<'a> {
    position: usize,
    unit: Unit<'a>,
    uses: &'a Uses<'a>,
    id: StructId,
    rules: Rules,
}

impl<'a> Declared<'a> {
    fn module(&self) -> &'a Module {
        self.unit.shader.module
    }

    fn members(&self) -> &'a [Member] {
        &self.module()[self.id].members
    }

    fn name(&self) -> String {
        self.module().type_name(Type::Struct(self.id))
    }

    fn member_name(&self, position: usize) -> &'a str {
        &self.module()[self.members()[position].name]
    }

    /// The same for declarations that describe the same bytes under the same names.
    fn signature(&self) -> String {
        let layout = Layouts::new(&self.module().types).structure(self.id, self.rules);
        let member = |(member, placement): (&Member, _)| {
            format!(
                "{} {} {placement:?}",
                &self.module()[member.name],
                self.module().type_name(member.ty)
            )
        };
        format!(
            "{} {:?} {}",
            self.name(),
            self.rules.packing,
            self.members().iter().zip(&layout.members).map(member).collect::<String>()
        )
    }
}

/// A member of the new block: an old one, or a `vec3` and a scalar as one vector.
#[derive(Clone)]
struct Slot {
    first: usize,
    fused: Option<(usize, String)>,
}

const VECTOR: Swizzle = Swizzle::identity(3);
const SCALAR: Swizzle = Swizzle::lane(3);

pub(super) fn plan(shaders: &[Uses], programs: &[Vec<usize>], options: Options, plan: &mut Plan) {
    let mut alike = BTreeMap::<String, Vec<Declared>>::new();
    let mut inactive = FxHashSet::default();
    for (position, uses) in shaders.iter().enumerate() {
        let unit = uses.unit;
        inactive.extend(uses.inactive.iter().map(|&word| (unit.folder(), word)));
        for (id, rules) in memory_blocks(unit.shader.module)
            .filter(|&(id, _)| unit.shader.is_users(unit.shader.module[id].span))
        {
            let declared = Declared { position, unit, uses, id, rules };
            alike.entry(declared.signature()).or_default().push(declared);
        }
    }
    let mut groups: Vec<_> = alike.into_values().collect();
    groups.sort_by_key(|group| (group[0].position, group[0].id.index()));
    let rivals = rivals(&groups, programs, shaders);
    for (group, rival) in groups.iter().zip(rivals) {
        let mut skip = |name: String, reason| {
            plan.left_alone.push(LeftAlone {
                place: group[0].unit.place(group[0].module()[group[0].id].span),
                name,
                reason,
            })
        };
        let Some(slots) = arrange(group, options, &mut skip) else { continue };
        let name = group[0].name();
        let is_hidden = group.iter().any(|it| inactive.contains(&(it.unit.folder(), &*name)));
        let refusal = rival.or(is_hidden.then(|| "it is named in an inactive `#if` branch".into()));
        match refusal.map_or_else(|| edits(group, &slots), Err) {
            Ok(edits) => {
                plan.edits.extend(edits);
                plan.blocks.push(summary(group, &slots));
            }
            Err(reason) => skip(name, reason),
        }
    }
}

/// For each group, why it must stay if another declaration probably describes the same buffer:
/// one with its name in the same folder, or with its binding in the same program.
fn rivals(
    groups: &[Vec<Declared>],
    programs: &[Vec<usize>],
    shaders: &[Uses],
) -> Vec<Option<Refusal>> {
    let mut program_of = vec![None; shaders.len()];
    let identities = shaders.iter().enumerate().flat_map(|(position, it)| {
        let module = it.unit.shader.module;
        module
            .resources()
            .map(move |(identity, id)| ((position, module.types.block(module[id].ty)), identity))
    });
    let identities: FxHashMap<_, _> = identities.collect();
    programs.iter().enumerate().for_each(|(number, program)| {
        program.iter().for_each(|&unit| program_of[unit] = Some(number))
    });
    let mut claims = FxHashMap::<_, Vec<(usize, Declared)>>::default();
    for (number, &declared) in groups
        .iter()
        .enumerate()
        .flat_map(|(number, group)| group.iter().map(move |it| (number, it)))
    {
        let identity = identities.get(&(declared.position, Some(declared.id)));
        let by_binding = program_of[declared.position].zip(identity).map(Err);
        for key in [Ok((declared.unit.folder(), declared.name()))].into_iter().chain(by_binding) {
            claims.entry(key).or_default().push((number, declared));
        }
    }
    let mut rivals = vec![None; groups.len()];
    for claim in claims.values() {
        for (number, _) in claim {
            if let Some((_, other)) = claim.iter().find(|other| other.0 != *number) {
                let reason = format!(
                    "{} declares what may be the same buffer in another way",
                    other.unit.place(other.module()[other.id].span).file
                );
                rivals[*number] = rivals[*number].take().into_iter().chain([reason]).min();
            }
        }
    }
    rivals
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

/// Gives each `vec3` the scalar that follows it, and then the others the scalars that are left.
fn fuse(group: &[Declared], slots: &mut Vec<Slot>, skip: &mut impl FnMut(String, Refusal)) {
    let declared = group[0];
    let mut is_rewritable = |&position: &usize| {
        let check = |it: &Declared| match has_comment(
            it.unit.shader.text(it.members()[position].site.statement),
        ) {
            true => Err("its declaration has a comment inside".into()),
            false => it.uses.check(Named::Member(it.id, position as u32), it.member_name(position)),
        };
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
    places.dedup();
    PackedBlock {
        name: declared.name(),
        places,
        old_size: block::size(module, declared.members(), &old),
        new_size: block::size(module, &members, &new),
        members: moved,
    }
}
