//! What is kept of an analysis once its sources and modules are gone.

use std::sync::Arc;

use swizzle_core::{Diagnostic, FilePath};

use super::CheckOptions;
use super::causes::Lacks;
use crate::analysis::DiagnosticIdentity;
use crate::{Analysis, Coverage, Finding, SourceKind, Variants, variants};

/// A diagnostic of a whole run.
#[derive(Clone, Debug)]
pub struct Problem {
    pub finding: Finding,
    /// With its lines of source, if [`CheckOptions::rendering`] asked for that.
    pub rendered: String,
    pub(crate) identity: DiagnosticIdentity,
}

/// How many shaders were checked, and how far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShaderCounts {
    pub whole: usize,
    pub in_part: usize,
    pub not_at_all: usize,
}

impl ShaderCounts {
    pub fn total(self) -> usize {
        self.whole + self.in_part + self.not_at_all
    }
}

impl std::ops::AddAssign for ShaderCounts {
    fn add_assign(&mut self, other: ShaderCounts) {
        self.whole += other.whole;
        self.in_part += other.in_part;
        self.not_at_all += other.not_at_all;
    }
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub problems: Vec<Problem>,
    pub shaders: ShaderCounts,
    /// The preludes, includes and imports that were read.
    pub brought_in: Vec<Arc<FilePath>>,
    /// Whether it is of one GLSL file without a `main`.
    pub is_library: bool,
    /// Whether every branch was asked for, and some were not reached.
    pub has_untaken_branches: bool,
    /// How each shader was compiled, if that was asked for.
    pub explanation: String,
    pub lacks: Lacks,
}

impl Problem {
    pub(crate) fn new(
        analysis: &Analysis,
        diagnostic: &Diagnostic,
        options: &CheckOptions,
    ) -> Self {
        let rendered = options.rendering.map(|colors| analysis.render_one(diagnostic, colors));
        Problem {
            finding: Finding::new(analysis, diagnostic),
            rendered: rendered.unwrap_or_default(),
            identity: DiagnosticIdentity::of(&analysis.sources, diagnostic),
        }
    }
}

impl Outcome {
    pub fn new(analysis: &Analysis, options: &CheckOptions) -> Outcome {
        let covered =
            |coverage| analysis.shaders.iter().filter(|shader| shader.coverage == coverage).count();
        let is_glsl_file = analysis
            .files_read()
            .first()
            .is_some_and(|root| SourceKind::of_named(&root.spelled) == SourceKind::Glsl);
        let is_root = |path: &Arc<FilePath>| {
            analysis.roots.iter().any(|&root| analysis.sources[root].path.as_ref() == Some(path))
        };
        Outcome {
            problems: analysis
                .diagnostics
                .iter()
                .map(|it| Problem::new(analysis, it, options))
                .collect(),
            shaders: ShaderCounts {
                whole: covered(Coverage::Whole),
                in_part: covered(Coverage::Part),
                not_at_all: analysis.unchecked_shaders.len(),
            },
            brought_in: analysis
                .files_read()
                .into_iter()
                .filter(|it| !is_root(it))
                .cloned()
                .collect(),
            is_library: is_glsl_file
                && matches!(&analysis.shaders[..], [only] if only.module.main.is_none()),
            has_untaken_branches: options.request.variants == Variants::AllBranches
                && !variants::untaken_branches(analysis).is_empty(),
            explanation: if options.explains {
                super::explain::analysis(analysis)
            } else {
                String::new()
            },
            lacks: Lacks::default(),
        }
    }
}
