//! Finds the other shaders of the project that may run with one stage of a pair.
//!
//! Only the host knows which stages it puts together. A shader is taken for a possible partner if
//! its interface does not rule that out, and if it has no partner of its own or the host names it
//! in one file with the pair. Its own partner has its name, or is named with it wherever it is.

use std::path::Path;

use rustc_hash::FxHashMap;
use swizzle_core::Site;
use swizzle_glsl::{Module, Stage, Stages, Storage, VariableId};

use super::ports::{Interface, Key, Port};
use super::{Readers, Refusal, Unit};
use crate::Mention;

const WITHOUT_VARYINGS: Stages = Stages::RAY.union(Stages::COMPUTE).union(Stages::TASK);

/// With which stages a shader may run.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Company<'a> {
    /// It has no partner of its own.
    Anyone,
    /// Those that no host names. It has a partner only by what the hosts name.
    Unnamed,
    /// Those that the host's file at this path also names.
    NamedIn(&'a Path),
}

pub(super) struct Partners<'a> {
    units: &'a [Unit<'a>],
    /// Where the hosts name each unit's file.
    host_mentions: &'a [Vec<Site>],
    interfaces: Vec<Interface<'a>>,
    /// The shaders that may be another's partner, by each input or output that they may have.
    suspects: FxHashMap<(Company<'a>, Storage, Key<'a>), Vec<usize>>,
}

pub(super) fn host_mentions(units: &[Unit], readers: &dyn Readers) -> Vec<Vec<Site>> {
    let mentions = |unit: &Unit| unit.path().map(|path| readers.host_mentions_of(path));
    units.iter().map(|unit| mentions(unit).unwrap_or_default()).collect()
}

fn port_of<'a>(ports: &[Port<'a>], module: &Module, variable: VariableId) -> Option<Port<'a>> {
    ports.iter().find(|port| port.span == module[variable].span).copied()
}

/// Whether each of `units` is in a whole program whose stages can follow each other.
fn have_partners(units: &[Unit], interfaces: &[Interface], programs: &[Vec<usize>]) -> Vec<bool> {
    let mut has_partner = vec![false; units.len()];
    for program in programs {
        let module = |position: usize| units[position].shader.module;
        let has_stage = |stages| program.iter().any(|&it| module(it).language.is_stage(stages));
        let is_complete = has_stage(Stages::VERTEX | Stages::MESH)
            && has_stage(Stages::FRAGMENT)
            && program.windows(2).all(|it| interfaces[it[0]].may_feed(&interfaces[it[1]]));
        for &position in program {
            has_partner[position] |= is_complete && module(position).main.is_some();
        }
    }
    has_partner
}

/// The stage of a whole shader that has varyings between it and the next or the last.
fn drawing_stage(module: &Module) -> Option<Stage> {
    if module.main.is_none() || module.language.is_stage(WITHOUT_VARYINGS) {
        return None;
    }
    module.language.stage
}

/// Whether each of `units` that has no namesakes for partners is named by the hosts, and always
/// with the stages that it needs.
fn have_partners_in_hosts(
    units: &[Unit],
    interfaces: &[Interface],
    host_mentions: &[Vec<Site>],
    has_namesakes: &[bool],
) -> Vec<bool> {
    let mut named_in = FxHashMap::<_, Vec<_>>::default();
    for (position, mentions) in host_mentions.iter().enumerate() {
        let module = units[position].shader.module;
        if let Some(stage) = drawing_stage(module) {
            for company in companies(mentions) {
                named_in.entry(company).or_default().push((stage, &interfaces[position]));
            }
        }
    }
    let has_partners = |position: usize| {
        let (module, own) = (units[position].shader.module, &interfaces[position]);
        let Some(stage) = drawing_stage(module) else { return false };
        let is_complete = |company| {
            let named = &named_in[&company];
            let has_producer =
                || named.iter().any(|(other, it)| *other < stage && it.may_feed(own));
            let has_consumer =
                || named.iter().any(|(other, it)| *other > stage && own.may_feed(it));
            (matches!(stage, Stage::Vertex | Stage::Mesh) || has_producer())
                && (stage == Stage::Fragment || has_consumer())
        };
        !host_mentions[position].is_empty() && companies(&host_mentions[position]).all(is_complete)
    };
    (0..units.len()).map(|position| !has_namesakes[position] && has_partners(position)).collect()
}

fn companies(host_mentions: &[Site]) -> impl Iterator<Item = Company<'_>> {
    host_mentions.iter().map(|site| Company::NamedIn(site.real_path()))
}

impl<'a> Partners<'a> {
    pub fn new(
        units: &'a [Unit<'a>],
        programs: &[Vec<usize>],
        host_mentions: &'a [Vec<Site>],
    ) -> Partners<'a> {
        let interfaces: Vec<_> = units.iter().map(Interface::of).collect();
        let has_partner = have_partners(units, &interfaces, programs);
        let has_partner_in_hosts =
            have_partners_in_hosts(units, &interfaces, host_mentions, &has_partner);
        let mut suspects = FxHashMap::<_, Vec<_>>::default();
        for (position, (unit, interface)) in units.iter().zip(&interfaces).enumerate() {
            let companies = if has_partner[position] {
                companies(&host_mentions[position]).collect()
            } else if has_partner_in_hosts[position] {
                companies(&host_mentions[position]).chain([Company::Unnamed]).collect()
            } else {
                vec![Company::Anyone]
            };
            for storage in [Storage::Input, Storage::Output] {
                for key in interface.possible_keys(unit, storage) {
                    for &company in &companies {
                        suspects.entry((company, storage, key)).or_default().push(position);
                    }
                }
            }
        }
        Partners { units, host_mentions, interfaces, suspects }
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
            let mentions = &self.host_mentions[own];
            let unnamed = mentions.is_empty().then_some(Company::Unnamed);
            for company in [Company::Anyone].into_iter().chain(unnamed).chain(companies(mentions)) {
                let keys = port.keys().chain([Key::Any]);
                let suspects = keys.filter_map(|key| self.suspects.get(&(company, storage, key)));
                for &other in suspects.flatten().filter(|it| !pair.contains(it)) {
                    if self.fits(other, storage, own)
                        && let Some(place) = self.place_of_use(other, storage, &port)
                    {
                        let verb = if storage == Storage::Input { "reads" } else { "writes" };
                        let why = self.why_a_partner(other, company);
                        return Err(format!("{place} also {verb} it, and that shader {why}"));
                    }
                }
            }
        }
        Ok(())
    }

    /// Where `other` has, or may have, an input or an output that meets `port`.
    fn place_of_use(&self, other: usize, storage: Storage, port: &Port) -> Option<Mention> {
        let (unit, interface) = (&self.units[other], &self.interfaces[other]);
        if let Some(theirs) = interface.ports(storage).iter().find(|it| it.may_meet(port)) {
            return Some(unit.mention(theirs.span));
        }
        if !interface.is_open && unit.skipped.varyings.is_empty() {
            return None;
        }
        let by_location = || unit.skipped.varying_at(storage, port.location?);
        let by_name = unit.skipped.outer_declaration_of(port.name);
        by_name.or_else(by_location).or(unit.skipped.lost_include()).cloned()
    }

    /// Whether `other` may be the stage on the far side of `own`, or a further file of the stage there.
    fn fits(&self, other: usize, storage: Storage, own: usize) -> bool {
        let (theirs, ours) = (&self.interfaces[other], &self.interfaces[own]);
        let language = &self.units[other].shader.module.language;
        match (storage, language.stage) {
            _ if language.is_stage(WITHOUT_VARYINGS) => false,
            (Storage::Input, Some(Stage::Vertex)) | (Storage::Output, Some(Stage::Fragment)) => {
                false
            }
            (Storage::Input, _) => ours.may_feed(theirs),
            _ => theirs.may_feed(ours),
        }
    }

    fn why_a_partner(&self, other: usize, company: Company) -> String {
        let is_in_company = |site: &&Site| company == Company::NamedIn(site.real_path());
        match self.host_mentions[other].iter().find(is_in_company) {
            Some(site) => format!("is named together with this one at {site}"),
            None => "has no partner of its own".into(),
        }
    }
}
