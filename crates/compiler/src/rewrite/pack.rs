//! Packs the varyings and blocks of the inputs, with every shader of the project as a reader.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use swizzle_core::Site;
use swizzle_cost::SkippedText;
use swizzle_cost::pack::{self, Options, Plan, Unit, UnitState};

use super::Rewrite;
use super::edits::{Edits, FileEdit};
use super::readers::ProjectReaders;
use crate::project::outcome::Outcome;
use crate::project::schedule::Scheme;
use crate::{
    Analysis, CheckOptions, Coverage, Detail, Error, Project, Report, Request, Shader, SourceKind,
    Variants,
};

/// What packing would do. Nothing has been written.
#[derive(Debug)]
pub struct Packing {
    pub plan: Plan,
    pub rewrites: Vec<Rewrite>,
}

/// One analysis, with what `pack` needs to know of each of its shaders.
struct Prepared {
    analysis: Analysis,
    shaders: Vec<(UnitState, SkippedText)>,
}

impl Project<'_> {
    /// Checks and links the inputs, and plans to pack them. A shader with errors, or outside the
    /// inputs, is not changed, and neither is anything that it may read.
    ///
    /// There is no plan if a shader of the project can't be read, since it might read anything.
    pub fn pack(&self, options: Options, check: &CheckOptions) -> (Report, Result<Packing, Error>) {
        let request = Request { detail: Detail::Names, ..check.request };
        let check = CheckOptions { request, links: true, ..*check };
        let readers = ProjectReaders::new(self);
        let (mut report, mut prepared) = self.inspect(&check, |it| self.prepare(it, &readers));
        if let Some(failure) = report.failures.pop() {
            return (report, Err(failure));
        }
        let request = Request { variants: Variants::First, ..request };
        let mut others = self.rest_of_project().schedule(Scheme::Programs, &|roots| {
            let analysis = match self.compiler.analyze_roots(roots, &request) {
                // Settings that the user did not ask about block nothing, and their shaders still read.
                Err(Error::Config { path, .. }) => {
                    self.compiler.with_texts([(&*path, "")]).analyze_roots(roots, &request)?
                }
                result => result?,
            };
            Ok((
                Outcome::new(&analysis, &CheckOptions::default()),
                self.prepare(analysis, &readers),
            ))
        });
        if let Some(failure) = others.failures.pop() {
            return (report, Err(failure));
        }
        prepared
            .extend(others.tasks.into_iter().filter(|it| it.input.is_some()).map(|it| it.value));
        drop_pairs_that_scripts_make(&mut prepared);
        (report, self.plan(&prepared, &readers, options))
    }

    fn prepare(&self, analysis: Analysis, readers: &ProjectReaders) -> Prepared {
        let mut unlinked = FxHashSet::default();
        let suspects = if analysis.has_errors() { &analysis.programs[..] } else { &[] };
        for program in suspects {
            let shaders = program.iter().map(|&it| &analysis.shaders[it]);
            let modules: Vec<_> = shaders.clone().map(|shader| &shader.module).collect();
            if shaders.clone().all(|shader| shader.is_sound)
                && swizzle_glsl::link::link(&modules).iter().any(|it| it.is_error())
            {
                unlinked.extend(program.iter().copied());
            }
        }
        let describe = |(position, shader): (usize, &Shader)| {
            let is_input = analysis.sources[shader.file]
                .path
                .as_ref()
                .is_some_and(|it| readers.is_input(&it.real));
            let state = match shader.coverage {
                _ if !is_input => UnitState::NotNamed,
                _ if !shader.is_sound || unlinked.contains(&position) => UnitState::HasErrors,
                Coverage::Part => UnitState::PartlyUnknown,
                Coverage::Whole => UnitState::Editable,
            };
            let (view, includer) =
                (analysis.view(shader), self.compiler.search_path(&shader.settings));
            let mut skipped = if shader.is_sound && shader.coverage == Coverage::Whole {
                SkippedText::of(view, &includer)
            } else {
                SkippedText::of_all(view, analysis.sources[shader.text].span(), &includer)
            };
            let varied = shader.settings.varied_defines.iter();
            for value in varied.flat_map(|define| &define.values).flatten() {
                skipped.add_macro_value(value);
            }
            (state, skipped)
        };
        Prepared { shaders: analysis.shaders.iter().enumerate().map(describe).collect(), analysis }
    }

    fn plan(
        &self,
        prepared: &[Prepared],
        readers: &ProjectReaders,
        options: Options,
    ) -> Result<Packing, Error> {
        let (mut units, mut programs) = (Vec::new(), Vec::new());
        let paired = paired_texts(prepared);
        for Prepared { analysis, shaders } in prepared {
            let mut positions = Vec::new();
            for (number, (state, skipped)) in shaders.iter().enumerate() {
                positions.push(units.len());
                let shader = &analysis.shaders[number];
                // What a module exports is no shader of its own where an importer has paired it.
                let is_alone = analysis.programs.iter().all(|it| !it.contains(&number));
                if is_alone
                    && analysis.roots.contains(&shader.file)
                    && paired.contains(&identity(analysis, shader))
                {
                    continue;
                }
                let (view, Shader { file, text, .. }) = (analysis.view(shader), shader);
                units.push(Unit { shader: view, file: *file, text: *text, state: *state, skipped });
            }
            programs.extend(
                analysis.programs.iter().map(|it| it.iter().map(|&it| positions[it]).collect()),
            );
        }
        let plan = pack::plan(&units, &programs, readers, options);
        let mut edits = Edits::default();
        for (unit, edit) in &plan.edits {
            let Unit { shader, file, .. } = units[*unit];
            if !FileEdit::of(shader.sources, edit).is_some_and(|edit| edits.add(&[edit])) {
                let path = Path::new(&*shader.sources[file].name);
                return Err(refusal(
                    path,
                    "two of its shaders need different edits of the same text",
                ));
            }
        }
        let rewrites = edits.rewrites(self.compiler);
        let after = self.compiler.after(rewrites.values());
        let is_changed =
            |it: &&Analysis| it.files_read().iter().any(|it| rewrites.contains_key(&it.real));
        let changed: Vec<_> = prepared.iter().map(|it| &it.analysis).filter(is_changed).collect();
        let verdicts = after.workers.map(&changed, |before| {
            let roots = &before.dependencies()[..before.roots.len()];
            if after.analyze(roots)?.language_errors().count() > before.language_errors().count() {
                return Err(refusal(roots[0], "it would no longer check and link after packing"));
            }
            Ok(())
        });
        verdicts.into_iter().collect::<Result<(), _>>()?;
        Ok(Packing { plan, rewrites: rewrites.into_values().collect() })
    }
}

/// Where a shader has its `main`, and all of its text.
type Identity<'a> = (Option<Site>, &'a str);

fn identity<'a>(analysis: &'a Analysis, shader: &Shader) -> Identity<'a> {
    let (sources, module) = (&analysis.sources, &shader.module);
    (module.main.and_then(|main| Site::of(sources, module[main].span)), &sources[shader.text].text)
}

/// The shaders of a script that another script makes a program of.
fn paired_texts(prepared: &[Prepared]) -> FxHashSet<Identity<'_>> {
    let mut paired = FxHashSet::default();
    for Prepared { analysis, .. } in prepared {
        for shader in analysis.programs.iter().flatten().map(|&it| &analysis.shaders[it]) {
            let kind = SourceKind::of(Path::new(&*analysis.sources[shader.file].name));
            if kind == Some(SourceKind::Script) && !analysis.roots.contains(&shader.file) {
                paired.insert(identity(analysis, shader));
            }
        }
    }
    paired.retain(|(main, _)| main.is_some());
    paired
}

/// Two named files that a script makes a material of are one program, and it is as the script has it.
fn drop_pairs_that_scripts_make(prepared: &mut Vec<Prepared>) {
    let is_script = |analysis: &Analysis| {
        let mut roots = analysis.roots.iter().map(|&root| Path::new(&*analysis.sources[root].name));
        roots.any(|root| SourceKind::of(root) == Some(SourceKind::Script))
    };
    let files_of = |analysis: &Analysis, program: &[usize]| -> Vec<PathBuf> {
        let files = program.iter().map(|&it| &analysis.sources[analysis.shaders[it].file]);
        files.filter_map(|file| Some(file.path.as_ref()?.real.clone())).collect()
    };
    let scripts = prepared.iter().map(|it| &it.analysis).filter(|it| is_script(it));
    let made: FxHashSet<_> =
        scripts.flat_map(|it| it.programs.iter().map(|program| files_of(it, program))).collect();
    prepared.retain(|Prepared { analysis, .. }| match &analysis.programs[..] {
        [program] if !is_script(analysis) => !made.contains(&files_of(analysis, program)),
        _ => true,
    });
}

fn refusal(path: &Path, reason: &str) -> Error {
    Error::Rewrite { path: path.to_owned(), reason: reason.to_owned() }
}
