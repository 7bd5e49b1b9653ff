//! Joining the small varyings of a vertex and a fragment shader.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::{Edit, Span, Swizzle, raw};
use swizzle_glsl::link::matching_output;
use swizzle_glsl::{
    Global, LayoutKey, Module, Site, Stage, Storage, Type, VariableId, builtin_type_name, locations,
};

use super::partners::{self, Partners};
use super::uses::{Named, Uses, lanes_of};
use super::{LeftAlone, PackedVaryings, Plan, Readers, Refusal, Unit, fresh_name};
use crate::has_comment;
use crate::slots::{Class, Slots, into_vectors, small_varying};

/// What is kept for each stage: the vertex shader's first.
type Both<T> = [T; 2];

/// A small varying that both stages declare.
struct Candidate {
    variables: Both<VariableId>,
    class: Both<Class>,
    width: u8,
}

/// Several varyings that become one.
struct Vector<'c> {
    name: String,
    ty: Type,
    parts: Vec<(&'c Candidate, Swizzle)>,
}

/// How many units declare a varying at each place of the user's files.
type Declarations = FxHashMap<swizzle_core::Site, usize>;

fn declaration_key(unit: &Unit, span: Span) -> Option<swizzle_core::Site> {
    let sources = unit.shader.sources;
    swizzle_core::Site::of(sources, sources.editable_span(span)?)
}

pub(super) fn plan(uses: &[Uses], programs: &[Vec<usize>], readers: &dyn Readers, plan: &mut Plan) {
    let units: Vec<_> = uses.iter().map(|it| it.unit).collect();
    let mut declarations = Declarations::default();
    for unit in &units {
        let module = unit.shader.module;
        let varyings = module.globals.iter().filter(|it| module[it.variable].storage.is_varying());
        for key in varyings.filter_map(|it| declaration_key(unit, module[it.variable].span)) {
            *declarations.entry(key).or_default() += 1;
        }
    }
    let is_pair = |program: &&Vec<usize>| {
        let stages = program.iter().map(|&it| units[it].shader.module.language.stage);
        stages.eq([Some(Stage::Vertex), Some(Stage::Fragment)])
            && program.iter().all(|&it| units[it].is_asked_for())
    };
    let pairs: Vec<_> = programs.iter().filter(is_pair).map(|it| [it[0], it[1]]).collect();
    let host_mentions = partners::host_mentions(&units, readers);
    let partners = Partners::new(&units, programs, &host_mentions);
    for &positions in &pairs {
        let pair = Pair {
            positions,
            uses: positions.map(|it| &uses[it]),
            units: positions.map(|it| units[it]),
        };
        pair.plan(&declarations, &partners, plan);
    }
    let paired: FxHashSet<_> = pairs.into_iter().flatten().collect();
    plan.left_alone.extend(
        units
            .iter()
            .enumerate()
            .filter(|(position, unit)| unit.is_asked_for() && !paired.contains(position))
            .filter_map(|(_, unit)| unpaired(unit)),
    );
}

/// Says so if a shader that is in no pair has varyings that could be joined.
fn unpaired(unit: &Unit) -> Option<LeftAlone> {
    let module = unit.shader.module;
    let storage = [Storage::Output, Storage::Input]
        .into_iter()
        .find(|&it| Slots::of(module, it).is_some_and(|it| it.needed < it.locations))?;
    let mut small = module.declared(storage).filter(|&it| small_varying(module, it).is_some());
    let first = small.find(|&it| unit.shader.is_users(module[it].span))?;
    let reason =
        "varyings are packed only between a vertex shader and the fragment shader that follows it"
            .into();
    Some(LeftAlone {
        place: unit.place(module[first].span),
        name: module.variable_name(first).to_owned(),
        reason,
    })
}

/// Says so if another configuration may put a varying into the spare lanes of `location`.
fn sharing_in_skipped_text(unit: &Unit, storage: Storage, location: u32) -> Option<Refusal> {
    unit.skipped.mention_of("component")?;
    let place = unit.skipped.varying_at(storage, location)?;
    Some(format!("an inactive `#if` branch may share its location, at {place}"))
}

struct Pair<'a> {
    positions: Both<usize>,
    units: Both<Unit<'a>>,
    uses: Both<&'a Uses<'a>>,
}

impl<'a> Pair<'a> {
    fn module(&self, stage: usize) -> &'a Module {
        self.units[stage].shader.module
    }

    fn name(&self, stage: usize, candidate: &Candidate) -> &'a str {
        self.module(stage).variable_name(candidate.variables[stage])
    }

    fn site(&self, stage: usize, variable: VariableId) -> Site {
        self.module(stage)
            .globals
            .iter()
            .find(|it| it.variable == variable)
            .map_or(Site::default(), |it| it.site)
    }

    fn plan(&self, declarations: &Declarations, partners: &Partners, plan: &mut Plan) {
        let all = self.candidates();
        let mut safe = Vec::new();
        // A varying that could not have been joined with another is not worth a word.
        for candidate in all.iter().filter(|it| {
            self.is_users(it)
                && all.iter().any(|other| {
                    other.variables != it.variables
                        && other.class == it.class
                        && other.width + it.width <= 4
                })
        }) {
            let verdict = (0..2)
                .try_for_each(|stage| self.check(stage, candidate, declarations))
                .and_then(|()| partners.check(self.positions, candidate.variables));
            match verdict {
                Ok(()) => safe.push(candidate),
                Err(reason) => {
                    let place = self.units[0].place(self.module(0)[candidate.variables[0]].span);
                    plan.left_alone.push(LeftAlone {
                        place,
                        name: self.name(0, candidate).to_owned(),
                        reason,
                    });
                }
            }
        }
        let vectors = self.vectors(&safe);
        for stage in 0..2 {
            plan.edits.extend(
                self.edits(stage, &vectors).into_iter().map(|edit| (self.positions[stage], edit)),
            );
        }
        plan.varyings.extend(self.summary(&vectors));
    }

    fn is_users(&self, candidate: &Candidate) -> bool {
        (0..2).any(|stage| {
            self.units[stage].shader.is_users(self.module(stage)[candidate.variables[stage]].span)
        })
    }

    fn small_varyings(
        &self,
        stage: usize,
        storage: Storage,
    ) -> impl Iterator<Item = swizzle_core::Site> {
        let module = self.module(stage);
        let small = module.declared(storage).filter(|&it| small_varying(module, it).is_some());
        small.filter_map(move |it| declaration_key(&self.units[stage], module[it].span))
    }

    fn candidates(&self) -> Vec<Candidate> {
        let (vertex, fragment) = (self.module(0), self.module(1));
        let candidate = |input| {
            let output = matching_output(vertex, fragment, input)?;
            let ((written, width), (read, _)) =
                (small_varying(vertex, output)?, small_varying(fragment, input)?);
            let is_placed = |module: &Module, id: VariableId| {
                module[id].qualifiers.layout.has(LayoutKey::Location)
            };
            let is_alike = vertex[output].ty == fragment[input].ty
                && is_placed(vertex, output) == is_placed(fragment, input);
            is_alike.then_some(Candidate {
                variables: [output, input],
                class: [written, read],
                width,
            })
        };
        let mut candidates: Vec<_> =
            fragment.declared(Storage::Input).filter_map(candidate).collect();
        candidates.sort_by_key(|it| it.variables[0]);
        candidates
    }

    fn check(
        &self,
        stage: usize,
        candidate: &Candidate,
        declarations: &Declarations,
    ) -> Result<(), Refusal> {
        let (unit, variable) = (&self.units[stage], candidate.variables[stage]);
        let (module, statement) = (self.module(stage), self.site(stage, variable).statement);
        if unit.shader.is_part_of_engines_shader() {
            return Err("the engine puts this shader into one of its own, which may use it".into());
        }
        self.uses[stage].require_editable(statement, None, "declared")?;
        let location = module[variable].qualifiers.layout.get(LayoutKey::Location);
        let storage = module[variable].storage;
        let mut others = module
            .declared(storage)
            .filter(|&it| it != variable)
            .flat_map(|it| locations::placed(module, it));
        let reason = if unit.shader.uses_own_macro(statement) {
            "its declaration uses a macro"
        } else if unit.shader.is_conditional(statement)
            || unit.skipped.start_of_statement_at(unit.shader, statement).is_some()
        {
            "it is declared under an `#if`"
        } else if has_comment(unit.shader.text(statement)) {
            "its declaration has a comment inside"
        } else if declaration_key(unit, module[variable].span)
            .is_some_and(|key| declarations[&key] > 1)
        {
            "several programs share its declaration"
        } else if others.any(|it| it.slots(module).any(|(slot, _)| Some(slot) == location)) {
            "it shares its location through `component`"
        } else {
            let (name, readers) = (self.name(stage, candidate), self.uses[stage].readers);
            self.uses[stage].check(Named::Variable(variable), name)?;
            return location
                .and_then(|location| sharing_in_skipped_text(unit, storage, location))
                .or_else(|| unit.objection_to_changing_interface(readers))
                .or_else(|| readers.against_moving_location(unit.path()?, location?))
                .or_else(|| readers.against_removing_varying(name))
                .map_or(Ok(()), Err);
        };
        Err(reason.into())
    }

    fn vectors<'c>(&self, candidates: &[&'c Candidate]) -> Vec<Vector<'c>> {
        let is_placed = |it: &Candidate| {
            self.module(0)[it.variables[0]].qualifiers.layout.has(LayoutKey::Location)
        };
        // Under other defines, a default precision may no longer be the one that another states.
        let may_change_precision = |candidate: &Candidate| {
            [0, 1].map(|stage| {
                let statement = self.site(stage, candidate.variables[stage]).statement;
                let mut words = raw::words(self.units[stage].shader.text(statement));
                self.units[stage].skipped.mention_of("precision").is_some()
                    && !words.any(|word| ["lowp", "mediump", "highp"].contains(&word.text))
            })
        };
        let item =
            |it: &&Candidate| ((it.class, is_placed(it), may_change_precision(it)), it.width);
        let items: Vec<_> = candidates.iter().map(item).collect();
        let (mut vectors, mut taken) = (Vec::new(), FxHashSet::default());
        for positions in into_vectors(&items).into_iter().filter(|it| it.len() > 1) {
            let mut width = 0;
            let next_lanes = |position: &usize| {
                let candidate = candidates[*position];
                width += candidate.width;
                (candidate, Swizzle::run(width - candidate.width, candidate.width))
            };
            let parts: Vec<_> = positions.iter().map(next_lanes).collect();
            let name = fresh_name(
                &self.uses,
                &parts.iter().map(|part| self.name(0, part.0)).collect::<Vec<_>>(),
                &mut taken,
            );
            vectors.push(Vector { name, ty: Type::Vector(parts[0].0.class[0].kind, width), parts });
        }
        vectors
    }

    fn edits(&self, stage: usize, vectors: &[Vector]) -> Vec<Edit> {
        let (module, shader) = (self.module(stage), self.units[stage].shader);
        let (mut edits, mut gone) = (Vec::new(), Vec::new());
        // The new declarations that go in the place of each statement that loses a varying.
        let mut statements = BTreeMap::<Span, Vec<String>>::new();
        for vector in vectors {
            let variables: Vec<_> =
                vector.parts.iter().map(|part| part.0.variables[stage]).collect();
            for (&(candidate, lanes), &variable) in vector.parts.iter().zip(&variables) {
                edits.extend(self.uses[stage].rewrite(
                    Named::Variable(variable),
                    self.name(stage, candidate),
                    &vector.name,
                    lanes,
                ));
                statements.entry(self.site(stage, variable).statement).or_default();
            }
            // It has the qualifiers, and so the location, of its lowest part, and stands where the first did.
            let lowest = variables
                .iter()
                .min_by_key(|&&it| (module[it].qualifiers.layout.get(LayoutKey::Location), it));
            if let Some((&lowest, &first)) = lowest.zip(variables.iter().min()) {
                let site = self.site(stage, lowest);
                let qualifiers = shader.text(Span::new(site.statement.start, site.ty.start));
                let declaration =
                    format!("{qualifiers}{} {};", builtin_type_name(vector.ty), vector.name);
                statements.entry(self.site(stage, first).statement).or_default().push(declaration);
            }
            gone.extend(variables);
        }
        edits.extend(
            statements
                .into_iter()
                .map(|(statement, added)| self.replace_statement(stage, statement, added, &gone)),
        );
        edits
    }

    /// Puts `declarations` in the place of `statement`, and keeps what it declares that is not `gone`.
    fn replace_statement(
        &self,
        stage: usize,
        statement: Span,
        mut declarations: Vec<String>,
        gone: &[VariableId],
    ) -> Edit {
        let shader = self.units[stage].shader;
        let own: Vec<&Global> =
            shader.module.globals.iter().filter(|it| it.site.statement == statement).collect();
        let kept: Vec<_> = own
            .iter()
            .filter(|it| !gone.contains(&it.variable))
            .map(|it| shader.text(it.site.declarator))
            .collect();
        if !kept.is_empty() {
            declarations.push(format!(
                "{}{};",
                shader.text(Span::new(statement.start, own[0].site.declarator.start)),
                kept.join(", ")
            ));
        }
        let Some(source) = shader.sources.file_of(statement).map(|it| &shader.sources[it]) else {
            return Edit::new(statement, "");
        };
        let range = source.range(statement);
        let (before, after) = (&source.text[..range.start], &source.text[range.end..]);
        let indent = &before[before.trim_end_matches([' ', '\t']).len()..];
        let starts_line = before[..before.len() - indent.len()].ends_with(['\n', '\r'])
            || before.len() == indent.len();
        let rest = after.trim_start_matches([' ', '\t']);
        let line_break = ["\r\n", "\n", "\r"].into_iter().find(|it| rest.starts_with(it));
        // A statement that goes takes its line with it, unless something else is on that line.
        let end = statement.end + (after.len() - rest.len()) as u32;
        let removed = match line_break.filter(|_| starts_line) {
            Some(line_break) => {
                Span::new(statement.start - indent.len() as u32, end + line_break.len() as u32)
            }
            None => Span::new(statement.start, end),
        };
        match declarations.is_empty() {
            true if shader.sources.editable_span(removed).is_some() => Edit::new(removed, ""),
            _ if starts_line => Edit::new(statement, declarations.join(&format!("\n{indent}"))),
            _ => Edit::new(statement, declarations.join(" ")),
        }
    }

    fn summary(&self, vectors: &[Vector]) -> Option<PackedVaryings> {
        let module = self.module(0);
        let parts = || {
            vectors.iter().flat_map(|vector| {
                vector
                    .parts
                    .iter()
                    .map(move |&(candidate, lanes)| (candidate, lanes_of(&vector.name, lanes)))
            })
        };
        let before = Slots::of(module, Storage::Output)?;
        let kept = module
            .declared(Storage::Output)
            .filter(|&id| !parts().any(|(it, _)| it.variables[0] == id));
        let rows = locations::rows(
            module,
            kept.map(|id| module.varying_type(id)).chain(vectors.iter().map(|it| it.ty)),
        );
        Some(PackedVaryings {
            place: self.units[0].place(module[parts().map(|(it, _)| it.variables[0]).min()?].span),
            before,
            after: Slots {
                locations: before.locations - (parts().count() - vectors.len()) as u32,
                rows,
                ..before
            },
            small_varyings: self
                .small_varyings(0, Storage::Output)
                .chain(self.small_varyings(1, Storage::Input))
                .collect(),
            target: module.language.target,
            moved: parts()
                .map(|(candidate, now)| (self.name(0, candidate).to_owned(), now))
                .collect(),
        })
    }
}
