//! Finds the other declarations in the project that may describe the same buffer as a block.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_glsl::layout::{Layouts, Rules};
use swizzle_glsl::link::Identity;
use swizzle_glsl::{ArraySize, Holds, LayoutKey, Member, Module, StructId, Type};

use super::uses::Uses;
use super::{PackedBlock, Refusal, Unit, UnitState};
use crate::Mention;
use crate::block::memory_blocks;

/// A block, or a struct in a block, as one unit declares it.
#[derive(Clone, Copy)]
pub(super) struct Declared<'a> {
    pub position: usize,
    pub unit: Unit<'a>,
    pub uses: &'a Uses<'a>,
    pub id: StructId,
    pub rules: Rules,
}

impl<'a> Declared<'a> {
    pub fn module(&self) -> &'a Module {
        self.unit.shader.module
    }

    pub fn members(&self) -> &'a [Member] {
        &self.module()[self.id].members
    }

    pub fn name(&self) -> String {
        self.module().type_name(Type::Struct(self.id))
    }

    pub fn member_name(&self, position: usize) -> &'a str {
        &self.module()[self.members()[position].name]
    }

    fn mention(&self) -> Mention {
        self.unit.mention(self.module()[self.id].span)
    }

    fn shape(&self) -> Shape<'a> {
        let module = self.module();
        let layout = Layouts::new(&module.types).structure(self.id, self.rules);
        let members = self.members().iter().zip(&layout.members).map(|(member, placement)| Field {
            offset: placement.offset,
            type_name: module.type_name(member.ty),
            name: &module[member.name],
        });
        Shape {
            name: self.name(),
            is_block: module[self.id].block.is_some(),
            fields: members.collect(),
            layout: format!("{:?} {:?}", self.rules.packing, layout.members),
        }
    }

    /// Whether it is nothing but numbers without end, as a shader that clears or copies a buffer has.
    fn is_raw(&self) -> bool {
        let [only] = self.members() else { return false };
        let array = self.module().types.as_array(only.ty);
        array.is_some_and(|it| it.size == ArraySize::Runtime && it.element.width().is_some())
    }
}

/// The same for declarations that describe the same bytes under the same names.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Shape<'a> {
    name: String,
    is_block: bool,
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
enum Claim<'a> {
    NameInFolder(&'a std::path::Path, String),
    ResourceInProgram(usize, Identity<'a>),
}

/// The declarations of one shape.
struct Group<'a> {
    shape: Shape<'a>,
    declarations: Vec<Declared<'a>>,
    /// The set and the binding of each, with no binding for push constants.
    bindings: FxHashSet<(u32, Option<u32>)>,
    claims: FxHashSet<Claim<'a>>,
}

pub(super) struct Views<'a> {
    shaders: &'a [Uses<'a>],
    groups: Vec<Group<'a>>,
}

/// The blocks in the user's text, and the structs that they hold.
fn declarations<'a>(position: usize, uses: &'a Uses<'a>) -> Vec<Declared<'a>> {
    let (unit, module) = (uses.unit, uses.unit.shader.module);
    let mut found: Vec<_> = memory_blocks(module).collect();
    let mut seen: FxHashSet<_> = found.iter().map(|&(id, _)| id).collect();
    let mut next = 0;
    while let Some(&(id, rules)) = found.get(next) {
        for member in &module[id].members {
            if let Type::Struct(inner) = module.types.innermost(member.ty)
                && seen.insert(inner)
            {
                found.push((inner, rules.for_member(member)));
            }
        }
        next += 1;
    }
    found.retain(|&(id, _)| {
        unit.shader.is_users(module[id].span)
            && !module[id].members.is_empty()
            && !module.types.holds(Type::Struct(id)).contains(Holds::ERROR)
    });
    found.into_iter().map(|(id, rules)| Declared { position, unit, uses, id, rules }).collect()
}

/// Why a block must stay, if one of its declarations can't be changed with the others.
pub(super) fn frozen_declaration(group: &[Declared]) -> Option<Refusal> {
    group.iter().find_map(|declared| {
        let why = match declared.unit.state {
            UnitState::Editable | UnitState::PartlyUnknown => return None,
            UnitState::HasErrors => "has errors",
            UnitState::NotNamed => "is not among the files to pack",
        };
        Some(format!("{} declares it too, and that shader {why}", declared.mention()))
    })
}

impl<'a> Views<'a> {
    pub fn new(shaders: &'a [Uses<'a>], programs: &[Vec<usize>]) -> Views<'a> {
        let mut program_of = FxHashMap::default();
        for (number, program) in programs.iter().enumerate() {
            program_of.extend(program.iter().map(|&position| (position, number)));
        }
        let mut groups = BTreeMap::<Shape, Group>::new();
        for (position, uses) in shaders.iter().enumerate() {
            let module = uses.unit.shader.module;
            let resources: FxHashMap<_, _> =
                module.resources().map(|it| (module.types.block(module[it.1].ty), it)).collect();
            for declared in declarations(position, uses) {
                let group = groups.entry(declared.shape()).or_insert_with_key(|shape| {
                    let (declarations, bindings, claims) = Default::default();
                    Group { shape: shape.clone(), declarations, bindings, claims }
                });
                group.declarations.push(declared);
                if group.shape.is_block {
                    group.claims.insert(Claim::NameInFolder(uses.unit.folder(), declared.name()));
                }
                let Some(&(identity, variable)) = resources.get(&Some(declared.id)) else {
                    continue;
                };
                let program = program_of.get(&position);
                group.claims.extend(program.map(|&it| Claim::ResourceInProgram(it, identity)));
                let layout = &module[variable].qualifiers.layout;
                let binding = layout.get(LayoutKey::Binding);
                if binding.is_some() || identity == Identity::PushConstants {
                    group.bindings.insert((layout.get(LayoutKey::Set).unwrap_or(0), binding));
                }
            }
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_by_key(|it| (it.declarations[0].position, it.declarations[0].id.index()));
        Views { shaders, groups }
    }

    /// The declarations of each block, with the number that [`Views::other_view`] knows it by.
    pub fn blocks(&self) -> impl Iterator<Item = (usize, &[Declared<'a>])> {
        let blocks = self.groups.iter().enumerate().filter(|(_, group)| group.shape.is_block);
        blocks.map(|(number, group)| (number, &group.declarations[..]))
    }

    /// Why a block can't become `packed`, if something else may rely on its present layout.
    pub fn other_view(&self, number: usize, packed: &PackedBlock) -> Option<Refusal> {
        let own = &self.groups[number];
        let moved = packed.members.iter().filter(|it| it.old_offset != it.new_offset);
        let moved: FxHashSet<_> = moved.map(|member| member.old_offset).collect();
        let mut others = self.groups.iter().enumerate().filter(|&(other, _)| other != number);
        if let Some((_, other)) = others.find(|(_, other)| own.is_viewed_by(other, &moved)) {
            let place = other.declarations[0].mention();
            return Some(format!("{place} declares what may be the same buffer in another way"));
        }
        if let Some(place) = self.shaders.iter().find_map(|it| own.skipped_view(&it.unit)) {
            let unread = "an inactive `#if` branch, or a shader that is not fully known,";
            return Some(format!("{unread} may declare the same buffer, at {place}"));
        }
        own.declarations[0].uses.readers.against_moving_block(&own.shape.name)
    }
}

impl Group<'_> {
    /// Whether `other` may describe this buffer, and would be wrong once the members at the offsets
    /// in `moved` have moved.
    fn is_viewed_by(&self, other: &Group, moved: &FxHashSet<u32>) -> bool {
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
        let moves = |(field, _): (&Field, _)| moved.contains(&field.offset);
        let is_same_by_members = same_members.clone().any(moves)
            && (shares_binding
                || self.shape.name == other.shape.name
                || same_members.count() >= shorter.min(2));
        is_same_by_members
            || shares_binding
                && same_bytes.clone().count() == shorter
                && same_bytes.clone().any(moves)
    }

    /// Where the text that `unit` skipped declares a block of this name, or with these first members.
    fn skipped_view<'u>(&self, unit: &'u Unit) -> Option<&'u Mention> {
        let skipped = unit.skipped;
        skipped.mention_of("uniform").or(skipped.mention_of("buffer"))?;
        let first_members = self.shape.fields.iter().take(2);
        let places: Option<Vec<_>> =
            first_members.map(|it| skipped.declaration_of(it.name)).collect();
        let by_members = places.and_then(|places| places.first().copied());
        skipped.declaration_of(&self.shape.name).or(by_members)
    }
}
