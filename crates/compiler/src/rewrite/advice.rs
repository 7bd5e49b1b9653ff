//! Holds the advice of `cost` against what `pack` would really do.

use swizzle_core::{Diagnostic, Site};
use swizzle_cost::codes::{BLOCK_PADDING, PACKABLE_VARYINGS};
use swizzle_cost::pack::{Options, Plan};

use crate::project::root::project_folders;
use crate::{Analysis, CheckOptions, Project};

/// What `pack` would do to some inputs, and to their whole project. Each is planned when needed.
pub(crate) struct PackAdvice<'a> {
    project: &'a Project<'a>,
    options: &'a CheckOptions<'a>,
    of_inputs: std::cell::OnceCell<Plan>,
    of_project: std::cell::OnceCell<Plan>,
}

impl<'a> PackAdvice<'a> {
    pub fn new(project: &'a Project<'a>, options: &'a CheckOptions<'a>) -> PackAdvice<'a> {
        let (of_inputs, of_project) = Default::default();
        PackAdvice { project, options, of_inputs, of_project }
    }

    fn plan_of(&self, project: &Project) -> Plan {
        let packing = project.pack(Options::default(), self.options).1;
        packing.map(|it| it.plan).unwrap_or_default()
    }

    /// The user may ask about one stage or one includer, and pack all of them.
    fn find<'s, T>(&'s self, search: impl Fn(&'s Plan) -> Option<T>) -> Option<T> {
        let plan_project = || {
            let compiler = self.project.compiler;
            let folders = project_folders(compiler.file_system(), &self.project.paths);
            self.plan_of(&compiler.project(&folders))
        };
        search(self.of_inputs.get_or_init(|| self.plan_of(self.project)))
            .or_else(|| search(self.of_project.get_or_init(plan_project)))
    }

    /// Takes from `findings` the advice that `pack` would refuse.
    pub fn review(&self, analysis: &Analysis, findings: &mut Vec<Diagnostic>) {
        findings.retain_mut(|finding| {
            let Some(site) = Site::of(&analysis.sources, finding.span) else { return true };
            if *finding.code == PACKABLE_VARYINGS {
                let Some(packed) = self
                    .find(|plan| plan.varyings.iter().find(|it| it.small_varyings.contains(&site)))
                else {
                    return false;
                };
                let actual = packed.advice(finding.span);
                (finding.message, finding.notes) = (actual.message, actual.notes);
            } else if *finding.code == BLOCK_PADDING
                && self.find(|it| it.blocks.iter().find(|it| it.sites.contains(&site))).is_none()
            {
                finding.notes = vec!["its members can't be moved safely".into()];
            }
            true
        });
    }
}
