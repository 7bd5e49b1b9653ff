//! Checks that the shaders of a program fit together.

use std::ops::Range;

use rustc_hash::FxHashMap;
use swizzle_core::Site;
use swizzle_glsl::{LayoutKey, Target};

use crate::{Analysis, Evidence};

impl Analysis {
    /// Evidence that these stages of one program are for Vulkan, if one was taken for OpenGL's for
    /// want of any: another stage is Vulkan's, or two give one block name to two bindings.
    pub(crate) fn evidence_of_vulkan_program(&self, stages: Range<usize>) -> Option<Evidence> {
        let stages = &self.shaders[stages];
        let is_by_default = |shader: &crate::Shader| {
            shader.evidence.target == Evidence::Absent
                && shader.module.language.target == Target::OpenGl
        };
        if !stages.iter().any(is_by_default) {
            return None;
        }
        if let Some(stage) = stages.iter().find(|it| it.module.language.target.is_vulkan()) {
            return Some(match &stage.evidence.target {
                Evidence::Text(site) => Evidence::Neighbour(site.clone()),
                other => other.clone(),
            });
        }
        let mut bindings = FxHashMap::default();
        for module in stages.iter().map(|stage| &stage.module) {
            for (_, id) in module.resources() {
                if module.types.block(module[id].ty).is_some()
                    && let Some(binding) = module[id].qualifiers.layout.get(LayoutKey::Binding)
                    && *bindings.entry(module.interface_name(id)).or_insert(binding) != binding
                {
                    return Site::of(&self.sources, module[id].span).map(Evidence::Neighbour);
                }
            }
        }
        None
    }

    /// Records that these shaders run together and, if they have no errors, checks that they can.
    pub(crate) fn link(&mut self, mut program: Vec<usize>) {
        program.sort_by_key(|&index| self.shaders[index].module.language.stage);
        if program.iter().all(|&index| self.shaders[index].is_sound)
            && let Some(&last) = program.last()
        {
            let modules: Vec<_> = program.iter().map(|&it| &self.shaders[it].module).collect();
            let mut diagnostics = swizzle_glsl::link::link(&modules);
            // Two versions that were both inferred prove nothing.
            let states_version = |&it: &usize| {
                swizzle_glsl::stated_version(&self.sources[self.shaders[it].text].text).is_some()
            };
            if !program.iter().any(states_version) {
                diagnostics.retain(|it| *it.code != swizzle_glsl::codes::VERSION_MISMATCH);
            }
            self.shaders[last].settings.apply_levels(&self.sources, &mut diagnostics);
            self.diagnostics.append(&mut diagnostics);
        }
        self.programs.push(program);
    }
}
