//! The costs of a project's inputs, each held against the stages that run after it.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::next_stages::{Readings, has_next_stage};
use super::{ShaderCost, Stages};
use crate::project::programs;
use crate::rewrite::{PackAdvice, ProjectReaders};
use crate::{Analysis, CheckOptions, Detail, Project, Report, Request, SourceKind};

/// One input, with a cost for each of its shaders that has no errors.
#[derive(Debug)]
pub struct InputCosts {
    pub analysis: Analysis,
    pub shaders: Vec<ShaderCost>,
}

/// The files that have a say in what the inputs' outputs are good for, by their real paths.
#[derive(Default)]
struct Partners {
    /// The files that run together. A script has its programs in itself, and stands alone here.
    programs: Vec<Vec<PathBuf>>,
    /// The GLSL inputs that put out varyings, and run with some other file.
    paired_inputs: Vec<PathBuf>,
    /// For the folder of each of those, the later stages that have no first stage of their name.
    unpaired: FxHashMap<PathBuf, Vec<PathBuf>>,
}

fn real_root(analysis: &Analysis) -> PathBuf {
    let path = analysis.roots.first().and_then(|&root| analysis.sources[root].path.as_ref());
    path.map(|path| path.real.clone()).unwrap_or_default()
}

fn folder_of(path: &Path) -> PathBuf {
    path.with_file_name("")
}

impl Project<'_> {
    /// What `swizzle cost` reports. The stages are not linked, so a mismatch is no error here.
    pub fn costs(&self, options: &CheckOptions) -> (Report, Vec<InputCosts>) {
        let request = Request { detail: Detail::Names, ..options.request };
        let options = CheckOptions { request, links: false, ..*options };
        let (report, mut measured) = self.inspect(&options, |it| (it.measure(), it));
        let inputs: Vec<_> = measured.iter().map(|((_, stages), it)| (it, stages)).collect();
        let readings = self.readings(&inputs, options.request);
        let (advice, readers) = (PackAdvice::new(self, &options), ProjectReaders::new(self));
        for ((costs, stages), analysis) in &mut measured {
            for (cost, interface) in costs.iter_mut().zip(stages.of_sound_shaders(analysis)) {
                advice.review(analysis, &mut cost.findings);
                cost.unread_lanes =
                    readings.unread_lanes(interface, |name| readers.may_capture(name));
            }
        }
        let costs = measured.into_iter();
        (report, costs.map(|((shaders, _), analysis)| InputCosts { analysis, shaders }).collect())
    }

    fn readings(&self, inputs: &[(&Analysis, &Stages)], request: Request) -> Readings {
        let partners = self.partners(inputs);
        // An input with several variants has kept only the first, and is compiled again.
        let complete = inputs.iter().filter(|(analysis, _)| analysis.variants.is_empty());
        let mut files: FxHashMap<_, _> =
            complete.map(|&(it, stages)| (real_root(it), stages)).collect();
        let needed = partners.programs.iter().chain(partners.unpaired.values()).flatten();
        let missing: FxHashSet<_> = needed.filter(|&path| !files.contains_key(path)).collect();
        let missing = Vec::from_iter(missing);
        let request = Request { detail: Detail::Plain, keeps_every_variant: true, ..request };
        let compiled = self.compiler.workers.map(&missing, |path| {
            let analysis = self.compiler.analyze_with(&[self.compiler.files.shown(path)], &request);
            analysis.ok().map(|analysis| analysis.stages())
        });
        let pairs = missing.into_iter().zip(&compiled);
        files.extend(pairs.filter_map(|(path, stages)| Some((path.clone(), stages.as_ref()?))));

        let mut readings = Readings::default();
        let interfaces_in = |paths: &[PathBuf]| -> Vec<_> {
            paths.iter().filter_map(|path| files.get(path)).flat_map(|it| &it.interfaces).collect()
        };
        for program in &partners.programs {
            match &program[..] {
                [script] if SourceKind::of_named(script) != SourceKind::Glsl => {
                    files.get(script).iter().for_each(|it| it.add_programs_to(&mut readings))
                }
                _ => readings.add_program(&interfaces_in(program)),
            }
        }
        for path in &partners.paired_inputs {
            let consumers = interfaces_in(&partners.unpaired[&folder_of(path)]);
            for producer in interfaces_in(std::slice::from_ref(path)) {
                consumers.iter().for_each(|it| readings.add_possible_partner(producer, it));
            }
        }
        readings
    }

    fn partners(&self, inputs: &[(&Analysis, &Stages)]) -> Partners {
        let (compiler, mut partners) = (self.compiler, Partners::default());
        let real = |path: &Path| compiler.file_system().real_path(path);
        let mut producers = FxHashSet::default();
        for (analysis, stages) in inputs {
            if !stages.interfaces.iter().any(|it| has_next_stage(it.stage)) {
                continue;
            }
            let own = real_root(analysis);
            let mut program = vec![own.clone()];
            if SourceKind::of_named(&own) == SourceKind::Glsl {
                program.extend(compiler.partners_of(&own).iter().map(|it| real(it)));
                if analysis.shaders.iter().any(|it| it.module.language.is_es()) {
                    let importers = self.imports().links_to(&own).iter();
                    partners.programs.extend(importers.map(|it| vec![it.site.real_path().into()]));
                }
                producers.insert(own);
            }
            partners.programs.push(program);
        }
        for group in programs::group(&self.inputs).iter().filter(|group| group.len() > 1) {
            let program: Vec<_> = group.iter().map(|&it| real(&self.inputs[it].path)).collect();
            if program.iter().any(|path| producers.contains(path)) {
                partners.programs.push(program);
            }
        }
        let paired = partners.programs.iter().filter(|program| program.len() > 1).flatten();
        partners.paired_inputs = paired.filter(|&path| producers.contains(path)).cloned().collect();
        for path in &partners.paired_inputs {
            let unpaired = || compiler.unpaired_stages_beside(path);
            partners.unpaired.entry(folder_of(path)).or_insert_with(unpaired);
        }
        partners
    }
}
