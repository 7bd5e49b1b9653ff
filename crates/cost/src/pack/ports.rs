//! The inputs and outputs of one stage, with what other configurations may make of them.

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::raw::{self, RawKind};
use swizzle_core::{ScalarKind, Span};
use swizzle_glsl::{Definition, LayoutKey, Stages, Storage, Type, VariableId, locations};

use super::Unit;

/// What one stage finds another's varying by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key<'a> {
    Location(u32),
    Name(&'a str),
    /// It is not known which varyings the stage has.
    Any,
}

/// An input or an output, or a member of a block of them.
#[derive(Clone, Copy)]
pub(super) struct Port<'a> {
    pub name: &'a str,
    pub location: Option<u32>,
    /// `None` for anything but a scalar or a vector.
    lanes: Option<(ScalarKind, u8)>,
    /// Whether it is declared like this in every configuration.
    is_certain: bool,
    /// Whether a macro or a constant gives its location.
    may_move: bool,
    /// Whether every configuration uses it.
    is_used: bool,
    pub span: Span,
}

pub(super) struct Interface<'a> {
    pub inputs: Vec<Port<'a>>,
    pub outputs: Vec<Port<'a>>,
    /// Whether another configuration may have further varyings.
    pub is_open: bool,
}

/// The variables that are named outside every `#if`.
fn always_used(unit: &Unit) -> FxHashSet<VariableId> {
    let (module, mut used) = (unit.shader.module, FxHashSet::default());
    for reference in module.index.references.iter().filter(|it| !it.declares) {
        if let Definition::Variable(id) = reference.definition
            && module[id].storage == Storage::Input
            && !used.contains(&id)
            && !unit.shader.is_conditional(reference.span)
            && module.preprocessing.macro_use_in(reference.span).is_none()
        {
            used.insert(id);
        }
    }
    used
}

/// Whether a macro or a constant may give the declaration at `statement` another location.
fn has_named_location(unit: &Unit, statement: Span) -> bool {
    let tokens: Vec<_> = raw::code(unit.shader.text(statement)).collect();
    !tokens.windows(4).any(|it| {
        it[0].text == "location" && it[2].kind == RawKind::Number && matches!(it[3].text, ")" | ",")
    })
}

fn ports<'a>(unit: &Unit<'a>, storage: Storage) -> Vec<Port<'a>> {
    let (shader, module) = (unit.shader, unit.shader.module);
    let statements: FxHashMap<_, _> =
        module.globals.iter().map(|it| (it.variable, it.site.statement)).collect();
    let (mut ports, always_used) = (Vec::new(), always_used(unit));
    for id in module.declared(storage) {
        let span = module[id].span;
        let statement = statements.get(&id).copied().unwrap_or(span);
        let lanes = |ty: Type| ty.scalar().zip(ty.width());
        let may_move = module[id].qualifiers.layout.has(LayoutKey::Location)
            && has_named_location(unit, statement);
        let whole = Port {
            name: module.interface_name(id),
            location: None,
            lanes: lanes(module.varying_type(id)),
            is_certain: !may_move
                && !shader.is_conditional(span)
                && !shader.uses_own_macro(statement)
                && unit.skipped.start_of_statement_at(shader, span).is_none(),
            may_move,
            is_used: always_used.contains(&id),
            span,
        };
        let before = ports.len();
        for part in locations::placed(module, id) {
            let slots = part.slots(module).map(|(location, _)| Some(location));
            ports.extend(slots.map(|location| Port { location, lanes: lanes(part.ty), ..whole }));
        }
        if ports.len() == before {
            ports.push(whole);
        }
    }
    ports
}

impl<'a> Port<'a> {
    pub fn keys(&self) -> impl Iterator<Item = Key<'a>> + use<'a> {
        self.location.map(Key::Location).into_iter().chain([Key::Name(self.name)])
    }

    pub fn may_meet(&self, other: &Port) -> bool {
        self.meets(other) || self.may_move && other.location.is_some()
    }

    fn meets(&self, other: &Port) -> bool {
        match (self.location, other.location) {
            (Some(own), Some(others)) => own == others,
            _ => self.name == other.name,
        }
    }

    /// Whether this output surely can't feed `input`. Vulkan lets a stage read fewer lanes.
    fn contradicts(&self, input: &Port) -> bool {
        let differs = |((kind, width), (wanted, read))| kind != wanted || read > width;
        self.is_certain && input.is_certain && self.lanes.zip(input.lanes).is_some_and(differs)
    }
}

impl<'a> Interface<'a> {
    pub fn of(unit: &Unit<'a>) -> Interface<'a> {
        let module = unit.shader.module;
        let (is_first, is_last) =
            (module.language.is_stage(Stages::VERTEX), module.language.is_stage(Stages::FRAGMENT));
        let skips = |word| unit.skipped.possible_mention_of(word).is_some();
        Interface {
            inputs: if is_first { Vec::new() } else { ports(unit, Storage::Input) },
            outputs: if is_last { Vec::new() } else { ports(unit, Storage::Output) },
            is_open: module.main.is_none() || ["in", "out", "varying"].into_iter().any(skips),
        }
    }

    pub fn ports(&self, storage: Storage) -> &[Port<'a>] {
        if storage == Storage::Input { &self.inputs } else { &self.outputs }
    }

    /// The keys of all the inputs or outputs that `unit` may have in some configuration.
    pub fn possible_keys(&self, unit: &Unit<'a>, storage: Storage) -> FxHashSet<Key<'a>> {
        let ports = self.ports(storage);
        let mut keys: FxHashSet<_> = ports.iter().flat_map(Port::keys).collect();
        if ports.iter().any(|port| port.may_move) || unit.skipped.lost_include().is_some() {
            keys.insert(Key::Any);
        }
        if self.is_open {
            keys.extend(unit.skipped.outer_names().map(Key::Name));
        }
        keys.extend(unit.skipped.varyings.iter().map(|varying| {
            let (&first, &last) = (varying.locations.start(), varying.locations.end());
            if first == last { Key::Location(first) } else { Key::Any }
        }));
        keys
    }

    /// Whether `consumer` could follow this stage in some configuration.
    pub fn may_feed(&self, consumer: &Interface) -> bool {
        consumer.inputs.iter().filter(|input| input.is_used && input.is_certain).all(|input| {
            match self.outputs.iter().find(|output| output.meets(input)) {
                Some(output) => !output.contradicts(input),
                None => self.is_open || self.outputs.iter().any(|output| output.may_meet(input)),
            }
        })
    }
}
