//! Finds the other shaders of the project that may run with one stage of a pair.
//!
//! Only the host knows which stages it puts together. A shader is taken for a possible partner if
//! its interface does not rule that out, and if it has no partner of its own or the host names it
//! in one file with the pair.

use rustc_hash::FxHashMap;
use swizzle_core::{ScalarKind, Span};
use swizzle_glsl::{Module, Stage, Stages, Storage, Type, Usage, VariableId, locations};

use super::{Readers, Refusal, Unit, UnitState};
use crate::Mention;

/// What one stage finds another's varying by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    Location(u32),
    Name(&'a str),
}

/// An input or an output, or a member of a block of them.
#[derive(Clone, Copy)]
struct Port<'a> {
    name: &'a str,
    location: Option<u32>,
    /// `None` for anything but a scalar or a vector.
    lanes: Option<(ScalarKind, u8)>,
    /// Whether it is declared like this in every configuration.
    is_certain: bool,
    is_used: bool,
    span: Span,
}

#[derive(Default)]
struct Interface<'a> {
    inputs: Vec<Port<'a>>,
    outputs: Vec<Port<'a>>,
    /// Whether another configuration may have further varyings.
    is_open: bool,
}

pub(super) struct Partners<'a> {
    units: &'a [Unit<'a>],
    readers: &'a dyn Readers,
    interfaces: Vec<Interface<'a>>,
    has_partner: Vec<bool>,
    /// The shaders that may be another's partner, by each input or output that they have.
    suspects: FxHashMap<(Storage, Key<'a>), Vec<usize>>,
    /// Those of them whose interface is open.
    open_suspects: Vec<usize>,
}

fn ports<'a>(unit: &Unit<'a>, storage: Storage) -> Vec<Port<'a>> {
    let module = unit.shader.module;
    let mut ports = Vec::new();
    for id in module.declared(storage) {
        let span = module[id].span;
        let lanes = |ty: Type| ty.scalar().zip(ty.width());
        let whole = Port {
            name: module.interface_name(id),
            location: None,
            lanes: lanes(module.varying_type(id)),
            is_certain: !module.preprocessing.conditionals.iter().any(|it| it.contains(span)),
            is_used: module[id].usage.contains(Usage::NAMED),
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
    fn keys(&self) -> impl Iterator<Item = Key<'a>> + use<'a> {
        self.location.map(Key::Location).into_iter().chain([Key::Name(self.name)])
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
    fn of(unit: &Unit<'a>) -> Interface<'a> {
        let module = unit.shader.module;
        if module.language.is_stage(Stages::RAY | Stages::COMPUTE | Stages::TASK) {
            return Interface::default();
        }
        let (is_first, is_last) =
            (module.language.is_stage(Stages::VERTEX), module.language.is_stage(Stages::FRAGMENT));
        let skips = |word| unit.skipped.possible_mention_of(word).is_some();
        Interface {
            inputs: if is_first { Vec::new() } else { ports(unit, Storage::Input) },
            outputs: if is_last { Vec::new() } else { ports(unit, Storage::Output) },
            is_open: module.main.is_none() || ["in", "out", "varying"].into_iter().any(skips),
        }
    }

    /// Whether `consumer` could follow this stage in some configuration.
    fn may_feed(&self, consumer: &Interface) -> bool {
        consumer.inputs.iter().filter(|input| input.is_used && input.is_certain).all(|input| {
            match self.outputs.iter().find(|output| output.meets(input)) {
                Some(output) => !output.contradicts(input),
                None => self.is_open,
            }
        })
    }
}

fn port_of<'a>(ports: &[Port<'a>], module: &Module, variable: VariableId) -> Option<Port<'a>> {
    ports.iter().find(|port| port.span == module[variable].span).copied()
}

impl<'a> Partners<'a> {
    pub fn new(
        units: &'a [Unit<'a>],
        programs: &[Vec<usize>],
        readers: &'a dyn Readers,
    ) -> Partners<'a> {
        let mut has_partner = vec![false; units.len()];
        for program in programs {
            let has_stage = |stages: Stages| {
                program.iter().any(|&it| units[it].shader.module.language.is_stage(stages))
            };
            let is_complete =
                has_stage(Stages::VERTEX | Stages::MESH) && has_stage(Stages::FRAGMENT);
            for &position in program {
                has_partner[position] |=
                    is_complete && units[position].shader.module.main.is_some();
            }
        }
        let interfaces: Vec<_> = units.iter().map(Interface::of).collect();
        let (mut suspects, mut open_suspects) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        for (position, interface) in interfaces.iter().enumerate() {
            let is_named = units[position].path().is_some_and(|it| readers.is_named_by_host(it));
            if has_partner[position] && !is_named {
                continue;
            }
            let sides =
                [(Storage::Input, &interface.inputs), (Storage::Output, &interface.outputs)];
            for (storage, ports) in sides {
                for key in ports.iter().flat_map(Port::keys) {
                    suspects.entry((storage, key)).or_default().push(position);
                }
            }
            if interface.is_open {
                open_suspects.push(position);
            }
        }
        Partners { units, readers, interfaces, has_partner, suspects, open_suspects }
    }

    /// Refuses if another shader may read or write the varying that `variables` are in the vertex
    /// and the fragment shader at `pair`.
    pub fn check(&self, pair: [usize; 2], variables: [VariableId; 2]) -> Result<(), Refusal> {
        let [vertex, fragment] = pair.map(|it| &self.interfaces[it]);
        let module = |stage: usize| self.units[pair[stage]].shader.module;
        let sides = [
            (Storage::Input, pair[0], port_of(&vertex.outputs, module(0), variables[0])),
            (Storage::Output, pair[1], port_of(&fragment.inputs, module(1), variables[1])),
        ];
        for (storage, own, port) in sides {
            let Some(port) = port else { continue };
            let declaring =
                port.keys().filter_map(|key| self.suspects.get(&(storage, key))).flatten();
            for &other in declaring.chain(&self.open_suspects).filter(|it| !pair.contains(it)) {
                if let Some(place) = self.place_of_use(other, storage, &port)
                    && self.fits(other, storage, own)
                    && let Some(why) = self.why_a_partner(other, own)
                {
                    let verb = if storage == Storage::Input { "reads" } else { "writes" };
                    return Err(format!("{place} also {verb} it, and that shader {why}"));
                }
            }
        }
        Ok(())
    }

    /// Where `other` has, or may have, an input or an output that meets `port`.
    fn place_of_use(&self, other: usize, storage: Storage, port: &Port) -> Option<Mention> {
        let (unit, interface) = (&self.units[other], &self.interfaces[other]);
        let (ports, keyword) = match storage {
            Storage::Input => (&interface.inputs, "in"),
            _ => (&interface.outputs, "out"),
        };
        if let Some(theirs) = ports.iter().find(|theirs| theirs.meets(port)) {
            return Some(unit.mention(theirs.span));
        }
        let by_name = unit.skipped.possible_declaration_of(port.name);
        let may_take_location = port.location.is_some()
            && unit.state != UnitState::HasErrors
            && unit.skipped.mention_of(keyword).is_some();
        let by_location = may_take_location.then(|| unit.skipped.mention_of("location")).flatten();
        by_name.or(by_location).cloned()
    }

    /// Whether `other` may be the stage on the far side of `own`, or a further file of the stage there.
    fn fits(&self, other: usize, storage: Storage, own: usize) -> bool {
        let (theirs, ours) = (&self.interfaces[other], &self.interfaces[own]);
        match (storage, self.units[other].shader.module.language.stage) {
            (Storage::Input, Some(Stage::Vertex)) | (Storage::Output, Some(Stage::Fragment)) => {
                false
            }
            (Storage::Input, _) => ours.may_feed(theirs),
            _ => theirs.may_feed(ours),
        }
    }

    fn why_a_partner(&self, other: usize, own: usize) -> Option<String> {
        if !self.has_partner[other] {
            return Some("has no partner of its own".into());
        }
        let (theirs, ours) = (self.units[other].path()?, self.units[own].path()?);
        Some(format!(
            "is named together with this one at {}",
            self.readers.naming_both(theirs, ours)?
        ))
    }
}
