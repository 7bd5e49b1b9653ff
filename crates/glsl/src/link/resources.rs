//! Uniforms and blocks that two stages both declare.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;
use swizzle_core::{Diagnostic, Span};

use super::{precision, same_type};
use crate::layout::{Layouts, Rules};
use crate::{
    Holds, LayoutKey, MatrixOrder, Module, Qualifiers, Storage, StructId, Usage, VariableId, codes,
};

/// What makes two declarations the same resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Identity<'m> {
    /// In OpenGL. Blocks have names of their own for each storage.
    Name(&'m str, Option<Storage>),
    /// In Vulkan: the set and the binding.
    Descriptor(u32, u32),
    PushConstants,
}

impl Module {
    /// The uniforms and buffers, each with what other stages know it by.
    pub fn resources(&self) -> impl Iterator<Item = (Identity<'_>, VariableId)> {
        self.declared(Storage::Uniform).chain(self.declared(Storage::Buffer)).map(|id| {
            let layout = &self[id].qualifiers.layout;
            let identity = match layout.get(LayoutKey::Binding) {
                _ if layout.has(LayoutKey::PushConstant) => Identity::PushConstants,
                Some(binding) if self.language.target.is_vulkan() => {
                    Identity::Descriptor(layout.get(LayoutKey::Set).unwrap_or(0), binding)
                }
                _ => Identity::Name(
                    self.interface_name(id),
                    self.types.block(self[id].ty).map(|_| self[id].storage),
                ),
            };
            (identity, id)
        })
    }
}

pub(super) fn check(first: &Module, second: &Module, diagnostics: &mut Vec<Diagnostic>) {
    let known: FxHashMap<_, _> = first.resources().collect();
    for (identity, id) in second.resources() {
        let Some(&other) = known.get(&identity) else { continue };
        let pair = Pair { first, second, other, id };
        diagnostics.extend(if matches!(identity, Identity::Name(..)) {
            pair.by_name()
        } else {
            pair.by_binding()
        });
    }
    for (id, other) in gathered(second).flat_map(|id| gathered(first).map(move |other| (id, other)))
    {
        if first.interface_name(other) == second.interface_name(id)
            && !same_type((first, first[other].ty), (second, second[id].ty), true)
        {
            let difference = Pair { first, second, other, id }.differs("has other members".into());
            diagnostics
                .push(difference.note("declare the same uniforms in each stage, in one order"));
        }
    }
    let taken: BTreeMap<_, _> =
        uniform_locations(first).map(|(range, id)| (range.start, (range.end, id))).collect();
    for (range, id) in uniform_locations(second) {
        if let Some((_, &(end, other))) = taken.range(..range.end).next_back()
            && end > range.start
            && first.variable_name(other) != second.variable_name(id)
        {
            let how = format!("shares a location with `{}`", first.variable_name(other));
            diagnostics.push(Pair { first, second, other, id }.differs(how));
        }
    }
}

/// The blocks that Vulkan's relaxed rules have made of single uniforms.
fn gathered(module: &Module) -> impl Iterator<Item = VariableId> {
    let is_gathered = |global: &&crate::Global| {
        global.site.statement.is_none()
            && matches!(module[global.variable].storage, Storage::Uniform | Storage::Buffer)
    };
    let globals = if module.language.has_relaxed_rules { &module.globals[..] } else { &[] };
    globals.iter().filter(is_gathered).map(|global| global.variable)
}

/// Each element of an array has a location of its own.
fn uniform_locations(module: &Module) -> impl Iterator<Item = (Range<u32>, VariableId)> {
    module.declared(Storage::Uniform).filter_map(|id| {
        let first = module[id].qualifiers.layout.get(LayoutKey::Location)?;
        Some((first..first.saturating_add(module.types.element_count(module[id].ty)), id))
    })
}

/// `other` of `first` and `id` of `second` are one resource.
struct Pair<'m> {
    first: &'m Module,
    second: &'m Module,
    other: VariableId,
    id: VariableId,
}

impl Pair<'_> {
    fn differs(&self, how: String) -> Diagnostic {
        let message = format!(
            "`{}` {how} in the {} shader",
            self.second.interface_name(self.id),
            self.first.stage_name()
        );
        codes::UNIFORM_MISMATCH
            .at(self.second[self.id].span, message)
            .label(self.first[self.other].span, "declared there")
    }

    fn precision_differs(&self, difference: &precision::Difference) -> Diagnostic {
        let precision::Difference { members, first, second, first_span } = difference;
        let message = format!(
            "`{}{members}` is `{}` here, and `{}` in the {} shader",
            self.second.interface_name(self.id),
            second.keyword(),
            first.keyword(),
            self.first.stage_name()
        );
        let diagnostic = codes::UNIFORM_MISMATCH.at(self.second[self.id].span, message);
        diagnostic.label(*first_span, "declared there")
    }

    fn blocks(&self) -> Option<(StructId, StructId)> {
        self.first
            .types
            .block(self.first[self.other].ty)
            .zip(self.second.types.block(self.second[self.id].ty))
    }

    fn by_name(&self) -> Option<Diagnostic> {
        let Pair { first, second, .. } = *self;
        let (a, b) = (&first[self.other], &second[self.id]);
        let differing = |key| {
            a.qualifiers
                .layout
                .get(key)
                .zip(b.qualifiers.layout.get(key))
                .is_some_and(|(a, b)| a != b)
        };
        let values = a
            .initializer
            .and_then(|it| first.value_of(it))
            .zip(b.initializer.and_then(|it| second.value_of(it)));
        let how = if !same_type((first, a.ty), (second, b.ty), true) {
            match (second.type_name(b.ty), first.type_name(a.ty)) {
                (ours, theirs) if ours == theirs => "has other members".into(),
                (ours, theirs) => format!("is `{ours}` here, and `{theirs}`"),
            }
        } else if let Some(key) = [LayoutKey::Binding, LayoutKey::Location, LayoutKey::Offset]
            .into_iter()
            .find(|&key| differing(key))
        {
            format!("has another `{}`", key.name())
        } else if let Some(difference) = precision::difference((first, a), (second, b)) {
            return Some(self.precision_differs(&difference));
        } else if values.is_some_and(|(a, b)| a != b) {
            "has another initial value".into()
        } else if second.language.target.is_webgl() && a.name.is_some() != b.name.is_some() {
            let instance = if a.name.is_some() { "an" } else { "no" };
            format!("has {instance} instance name")
        } else if second.language.target.is_webgl() && order(&a.qualifiers) != order(&b.qualifiers)
        {
            // Browsers compare the blocks' own qualifiers, even where no matrix takes them.
            "has another matrix order".into()
        } else {
            let (a, b) = self.blocks()?;
            let is_moved = offsets(first, a).map(|it| it.1).ne(offsets(second, b).map(|it| it.1));
            let is_turned = matrix_orders(first, a).ne(matrix_orders(second, b));
            (first[a].block != second[b].block || is_moved || is_turned)
                .then_some("has another layout")?
                .into()
        };
        Some(self.differs(how))
    }

    /// Vulkan lets each stage see a descriptor in its own way, so most differences are only suspect.
    fn by_binding(&self) -> Option<Diagnostic> {
        let Pair { first, second, .. } = *self;
        let kind = |module: &Module, id: VariableId| {
            (module.types.block(module[id].ty).is_some(), module[id].storage)
        };
        if kind(first, self.other) != kind(second, self.id)
            && (first[self.other].usage & second[self.id].usage).contains(Usage::NAMED)
        {
            return Some(
                self.differs("has the set and binding of another kind of resource".into()),
            );
        }
        let (a, b) = self.blocks()?;
        let theirs: FxHashMap<_, _> =
            offsets(first, a).map(|(name, offset, span)| (name, (offset, span))).collect();
        offsets(second, b).find_map(|(name, offset, span)| {
            let &(other, other_span) = theirs.get(name).filter(|it| it.0 != offset)?;
            let message = format!(
                "`{name}` is at offset {offset} here, and at {other} in the {} shader",
                first.stage_name()
            );
            Some(codes::BLOCKS_DIFFER.at(span, message).label(other_span, "declared there"))
        })
    }
}

fn offsets(module: &Module, id: StructId) -> impl Iterator<Item = (&str, u32, Span)> {
    let packing = module[id].block.and_then(|it| it.packing);
    let placements = packing.map_or(Vec::new(), |it| {
        Layouts::new(&module.types).structure(id, Rules::new(it)).members.clone()
    });
    module[id]
        .members
        .iter()
        .zip(placements)
        .map(|(member, placement)| (&module[member.name], placement.offset, member.span))
}

fn matrix_orders(module: &Module, id: StructId) -> impl Iterator<Item = MatrixOrder> {
    let members = module[id].members.iter();
    let matrices = members.filter(|it| module.types.holds(it.ty).contains(Holds::MATRIX));
    matrices.map(|it| order(&it.qualifiers))
}

fn order(qualifiers: &Qualifiers) -> MatrixOrder {
    qualifiers.layout.matrix_order().unwrap_or(MatrixOrder::ColumnMajor)
}
