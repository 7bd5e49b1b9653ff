//! Packs varyings and blocks, and makes sure that the result still checks and links.

use std::path::{Path, PathBuf};

use swizzle_cost::pack::{self, Options, Plan, Unit};

use crate::rewrite::{Edits, Rewrite};
use crate::{Analysis, Compiler, Coverage, Error};

/// What packing would do. Nothing has been written.
#[derive(Debug)]
pub struct Packing {
    pub plan: Plan,
    pub rewrites: Vec<Rewrite>,
}

impl Compiler {
    /// Packs the shaders of `analyses`, which this compiler made [`with_index`](Compiler::with_index).
    /// Give all that may share a block, so that it is changed alike in all of them.
    /// An analysis with errors is passed over.
    pub fn pack(&self, analyses: &[Analysis], options: Options) -> Result<Packing, Error> {
        let analyses: Vec<_> = analyses.iter().filter(|it| it.language_errors() == 0).collect();
        let (mut units, mut programs) = (Vec::new(), Vec::new());
        for analysis in &analyses {
            programs.extend(
                analysis
                    .programs
                    .iter()
                    .map(|program| program.iter().map(|it| units.len() + it).collect()),
            );
            units.extend(analysis.shaders.iter().map(|shader| Unit {
                shader: analysis.view(shader),
                file: shader.file,
                is_whole: shader.coverage == Coverage::Whole,
            }));
        }
        let plan = pack::plan(&units, &programs, options);
        let mut edits = Edits::default();
        for (unit, edit) in &plan.edits {
            let Unit { shader, file, .. } = units[*unit];
            if !edits.add(shader.sources, std::slice::from_ref(edit)) {
                return Err(refusal(
                    Path::new(&*shader.sources[file].name),
                    "two of its shaders need different edits of the same text",
                ));
            }
        }
        let rewrites = edits.rewrites();
        let changed: rustc_hash::FxHashSet<_> = rewrites.iter().map(|it| &*it.path).collect();
        let after = self.with_texts(rewrites.iter().map(|it| (&*it.path, &*it.new)));
        for analysis in
            analyses.iter().filter(|it| it.dependencies().iter().any(|path| changed.contains(path)))
        {
            let roots: Vec<_> = analysis
                .roots
                .iter()
                .map(|&root| Path::new(&*analysis.sources[root].name))
                .collect();
            if after.analyze(&roots)?.language_errors() > 0 {
                return Err(refusal(roots[0], "it would no longer check and link after packing"));
            }
        }
        Ok(Packing { plan, rewrites })
    }
}

fn refusal(path: &Path, reason: &'static str) -> Error {
    Error::Rewrite { path: PathBuf::from(path), reason }
}
