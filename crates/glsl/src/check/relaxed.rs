//! Vulkan's relaxed rules: uniforms outside blocks, and atomic counters, are gathered into blocks.

use rustc_hash::FxHashMap;
use swizzle_core::Symbol;

use super::Checker;
use super::scope::Meaning;
use crate::ast::Name;
use crate::{
    Block, Flags, Global, Holds, LayoutItem, LayoutKey, Member, Packing, Qualifiers,
    RelaxedVulkanRules, Site, Stages, Storage, StructId, Type, Usage, Variable, VariableId, codes,
};

/// The blocks that are made so far: each counters' by their binding, and the uniforms' by `None`.
pub(super) type GatheringBlocks = FxHashMap<Option<u32>, (VariableId, StructId)>;

impl<'a> Checker<'a> {
    #[inline]
    pub(super) fn relaxed_rules(&self) -> Option<&'a RelaxedVulkanRules> {
        self.options.relaxed_vulkan_rules.as_ref().filter(|_| self.language.has_relaxed_rules)
    }

    /// The built-in that OpenGL's `name` stands for here.
    pub(super) fn vulkan_name(&mut self, name: Symbol) -> Option<Symbol> {
        if !self.language.has_relaxed_rules || !self.language.is_stage(Stages::VERTEX) {
            return None;
        }
        match self.name(name) {
            "gl_VertexID" => Some(self.names.intern("gl_VertexIndex")),
            "gl_InstanceID" => Some(self.names.intern("gl_InstanceIndex")),
            _ => None,
        }
    }

    /// Declares `uniform` as a member of a block, if the rules make it one. Returns whether they do.
    pub(super) fn gather(&mut self, uniform: &Variable, name: Name, site: Site) -> bool {
        let Some(rules) = self.relaxed_rules() else { return false };
        let (holds, layout) = (self.module.types.holds(uniform.ty), &uniform.qualifiers.layout);
        let is_counter = holds.contains(Holds::ATOMIC_COUNTER);
        if holds.contains(Holds::ERROR) || (holds.contains(Holds::OPAQUE) && !is_counter) {
            return false;
        }
        let mut qualifiers =
            Qualifiers { precision: uniform.qualifiers.precision, ..Qualifiers::default() };
        let mut counter_binding = None;
        if is_counter {
            let binding = layout.get(LayoutKey::Binding).unwrap_or(0);
            let offset = self.place_counter(binding, layout, uniform.ty, name.span);
            qualifiers.layout.set(LayoutItem::implied(LayoutKey::Offset, offset));
            qualifiers.flags = Flags::COHERENT | Flags::VOLATILE;
            counter_binding = Some(binding);
        } else if let Some(initializer) = uniform.initializer {
            let message = "a uniform in a block has no initializer, so this one is ignored";
            self.add(codes::IGNORED_INITIALIZER.at(self.span(initializer), message));
        }
        let (variable, block) = self.gathering_block(rules, counter_binding, name);
        let members = &mut self.module.types[block].members;
        let index = members.len() as u32;
        let (ty, span, usage) = (uniform.ty, name.span, Usage::empty());
        members.push(Member {
            name: name.symbol,
            ty,
            qualifiers,
            builtin: None,
            usage,
            span,
            site,
        });
        self.declare(name, Meaning::Member(variable, index));
        self.declare_opaque_uniforms(variable, name, ty, site);
        true
    }

    fn gathering_block(
        &mut self,
        rules: &RelaxedVulkanRules,
        counter_binding: Option<u32>,
        first_member: Name,
    ) -> (VariableId, StructId) {
        if let Some(&known) = self.unit.gathering_blocks.get(&counter_binding) {
            return known;
        }
        let (name, storage, packing, set) = match counter_binding {
            Some(binding) => (
                format!("{}_{binding}", rules.counter_block_name),
                Storage::Buffer,
                Packing::Std430,
                rules.counter_block_set,
            ),
            None => (
                rules.uniform_block_name.clone(),
                Storage::Uniform,
                Packing::Std140,
                rules.uniform_block_set,
            ),
        };
        let mut qualifiers = Qualifiers::default();
        let binding = counter_binding.or(rules.uniform_block_binding);
        for (key, value) in [(LayoutKey::Set, set), (LayoutKey::Binding, binding)] {
            if let Some(value) = value {
                qualifiers.layout.set(LayoutItem::implied(key, value));
            }
        }
        let (name, span) = (self.names.intern(&name), first_member.span);
        let kind = Block::new(storage, Some(packing));
        let block = self.module.types.declare(Some(name), span, Some(kind));
        let variable = Variable::new(None, Type::Struct(block), storage, qualifiers);
        let variable = self.module.variables.push(Variable { span, ..variable });
        self.module.globals.push(Global { variable, site: Site::default() });
        self.unit.gathering_blocks.insert(counter_binding, (variable, block));
        (variable, block)
    }

    /// Sums up each block, now that it has all of its members.
    pub(super) fn finish_gathering(&mut self) {
        for (_, block) in std::mem::take(&mut self.unit.gathering_blocks).into_values() {
            let members = std::mem::take(&mut self.module.types[block].members);
            self.module.types.define(block, members, self.module[block].body);
            self.check_offsets(block, &Default::default());
        }
    }
}
