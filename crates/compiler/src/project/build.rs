//! Builds all the inputs of a project, and numbers the stages that run together alike.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashSet;
use swizzle_core::FilePath;
use swizzle_spirv::Numbering;

use super::outcome::Outcome;
use super::schedule::{Scheme, Task};
use super::{CheckOptions, Input, Project, Report, programs};
use crate::numbering::with_lone_stages_joined;
use crate::{Analysis, Build, Emit, Product};

/// The products of one input. Nothing has been written.
#[derive(Debug)]
pub struct Built {
    pub input: Input,
    /// Empty if the input has errors, or is a library.
    pub products: Vec<Product>,
    /// The files that they were made from, `swizzle.toml` included.
    pub dependencies: Vec<Arc<FilePath>>,
}

#[derive(Default)]
struct Progress {
    products: Vec<Product>,
    /// Until its numbers are known, which takes all the stages of its program.
    unwritten: Mutex<Option<Analysis>>,
}

impl Project<'_> {
    /// Compiles each input to `emit`, or to the default of its language.
    pub fn build(&self, emit: Option<Emit>, options: &CheckOptions) -> (Report, Vec<Built>) {
        let named: FxHashSet<_> =
            self.inputs.iter().filter(|it| it.found_in.is_none()).map(|it| &*it.path).collect();
        let write = |analysis, numbering: Option<&Numbering>| {
            let mut build = Build::new(analysis, emit, numbering);
            let is_library = matches!(&build.analysis.shaders[..], [only]
                if only.module.main.is_none() && only.module.language.stage.is_none());
            // A folder's libraries have no product, and are checked where they are included.
            if is_library && !named.contains(build.analysis.dependencies()[0]) {
                build.analysis.diagnostics.clear();
            }
            let outcome = Outcome::new(&build.analysis, options);
            (outcome, Progress { products: build.products, ..Progress::default() })
        };
        let mut run = self.schedule(Scheme::Products, &|roots| {
            let analysis = self.compiler.compile_for_product(&roots[0], emit)?;
            if analysis.shader_to_number().is_none() {
                return Ok(write(analysis, None));
            }
            let outcome = Outcome::new(&analysis, options);
            Ok((outcome, Progress { unwritten: Mutex::new(Some(analysis)), ..Progress::default() }))
        });
        let numberings = self.numberings(&mut run.tasks);
        let written = self.compiler.workers.map(&numberings, |(position, numbering)| {
            let unwritten = run.tasks[*position].value.unwritten.lock();
            let mut analysis = unwritten.unwrap_or_else(PoisonError::into_inner).take()?;
            let numbering =
                numbering.clone().or_else(|| self.compiler.number_with_partners(&mut analysis));
            Some((*position, write(analysis, numbering.as_ref())))
        });
        for (position, result) in written.into_iter().flatten() {
            (run.tasks[position].outcome, run.tasks[position].value) = result;
        }
        let report = self.report(&mut run, options);
        (report, run.tasks.into_iter().filter_map(|task| self.built(task)).collect())
    }

    /// The position of each task that waits for a numbering, with that numbering unless the task is
    /// the only one of its program.
    fn numberings(&self, tasks: &mut [Task<Progress>]) -> Vec<(usize, Option<Numbering>)> {
        let (mut positions, mut inputs, mut modules) = (Vec::new(), Vec::new(), Vec::new());
        for (position, task) in tasks.iter_mut().enumerate() {
            let unwritten = task.value.unwritten.get_mut().unwrap_or_else(PoisonError::into_inner);
            if let (Some(analysis), Some(input)) = (unwritten, task.input) {
                positions.push(position);
                inputs.push(self.inputs[input].clone());
                modules.push(&analysis.shaders[0].module);
            }
        }
        let mut numberings = Vec::new();
        for program in with_lone_stages_joined(programs::group(&inputs), &modules) {
            if let [only] = program[..] {
                numberings.push((positions[only], None));
                continue;
            }
            let stages: Vec<_> = program.iter().map(|&it| modules[it]).collect();
            let positions = program.iter().map(|&it| positions[it]);
            numberings
                .extend(positions.zip(swizzle_spirv::auto_map(&stages).into_iter().map(Some)));
        }
        numberings
    }

    fn built(&self, task: Task<Progress>) -> Option<Built> {
        let input = self.inputs[task.input?].clone();
        let config: Option<PathBuf> = self.compiler.config_path(&input.path);
        let config = config.map(|path| self.compiler.files.file_path(&path));
        let roots = task.roots.into_iter().map(|root| root.file.path);
        let dependencies = roots.chain(task.outcome.brought_in).chain(config).collect();
        Some(Built { input, products: task.value.products, dependencies })
    }
}
