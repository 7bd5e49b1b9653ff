//! Finds the other declarations in the project that may describe the same buffer as a block.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::Site;
use swizzle_glsl::layout::Rules;
use swizzle_glsl::link::Identity;
use swizzle_glsl::{ArraySize, Holds, LayoutKey, Member, Module, StructId, Type};

use super::uses::Uses;
use super::view_shapes::{Claim, Group, Likeness, Shape};
use super::{PackedBlock, Refusal, Unit, UnitState};
use crate::Mention;
use crate::block::memory_blocks;
use crate::skipped::LayoutValue;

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

    pub fn mention(&self) -> Mention {
        self.unit.mention(self.module()[self.id].span)
    }

    /// Whether a directive or a macro may give it other members under other defines.
    fn varies(&self) -> bool {
        let (shader, body) = (self.unit.shader, self.module()[self.id].body);
        shader.uses_own_macro(body) || shader.text(body).contains('#')
    }

    /// Whether it is nothing but numbers without end, as a shader that clears or copies a buffer has.
    pub fn is_raw(&self) -> bool {
        let [only] = self.members() else { return false };
        let array = self.module().types.as_array(only.ty);
        array.is_some_and(|it| it.size == ArraySize::Runtime && it.element.width().is_some())
    }
}

pub(super) struct Views<'a> {
    groups: Vec<Group<'a>>,
    /// The positions of the groups that have each likeness, so that not all need be compared.
    alike: FxHashMap<Likeness<'a>, Vec<usize>>,
    /// The shaders whose skipped text may declare a block, by each name that it declares.
    skipping_name: FxHashMap<&'a str, Vec<Unit<'a>>>,
    /// The shaders whose skipped text declares a block with a binding.
    skipping_binding: Vec<Unit<'a>>,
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
        let Unit { shader, file, .. } = declared.unit;
        let place = declared.mention();
        Some(if declared.unit.file_with(shader.module[declared.id].span) == Some(file) {
            format!("{place} declares it too, and that shader {why}")
        } else {
            format!("{} includes its declaration at {place}, and {why}", shader.sources[file].name)
        })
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
                let group = groups.entry(Shape::of(&declared)).or_insert_with_key(Group::new);
                group.declarations.push(declared);
                group.names.insert(declared.name());
                group.varies |= declared.varies();
                let text = Site::of(uses.unit.shader.sources, module[declared.id].span);
                if group.shape.is_block {
                    group.claims.insert(Claim::NameInFolder(uses.unit.folder(), declared.name()));
                    group.claims.extend(text.map(Claim::Text));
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
        let mut alike = FxHashMap::<_, Vec<_>>::default();
        for (number, group) in groups.iter().enumerate() {
            for likeness in group.likenesses() {
                alike.entry(likeness).or_default().push(number);
            }
        }
        let (mut skipping_name, mut skipping_binding) =
            (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        for unit in shaders.iter().map(|it| it.unit) {
            if ["uniform", "buffer", "struct"]
                .iter()
                .any(|it| unit.skipped.mention_of(it).is_some())
            {
                for name in unit.skipped.declared_names() {
                    skipping_name.entry(name).or_default().push(unit);
                }
            }
            if unit.skipped.blocks.iter().any(|block| block.binding != LayoutValue::Absent) {
                skipping_binding.push(unit);
            }
        }
        Views { groups, alike, skipping_name, skipping_binding }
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
        let alike = own.sought_likenesses().filter_map(|likeness| self.alike.get(&likeness));
        let mut others = alike.flatten().filter(|&&it| it != number).map(|&it| &self.groups[it]);
        if let Some(other) = others.find(|other| own.is_viewed_by(other, &moved)) {
            let place = other.declarations[0].mention();
            return Some(format!("{place} declares what may be the same buffer in another way"));
        }
        let names =
            own.names.iter().map(String::as_str).chain([own.declarations[0].member_name(0)]);
        let by_name = names.filter_map(|name| self.skipping_name.get(name)).flatten();
        let mut units = by_name.chain(&self.skipping_binding);
        if let Some(place) = units.find_map(|unit| own.skipped_view(unit, &moved)) {
            let unread = "an inactive `#if` branch, or a shader that is not fully known,";
            return Some(format!("{unread} may declare the same buffer, at {place}"));
        }
        own.names
            .iter()
            .find_map(|name| own.declarations[0].uses.readers.against_moving_block(name))
    }
}
