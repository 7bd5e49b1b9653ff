//! What the shaders of an analysis spend on vectors.

use swizzle_core::{Code, Diagnostic, Policy, Severity};
use swizzle_cost::Slots;
use swizzle_cost::block::{self, Block};
use swizzle_glsl::{Stage, Storage};

use crate::{Analysis, Lint, Shader};

#[derive(Debug)]
pub struct ShaderCost {
    pub file: String,
    /// Where the shader starts, which matters in a script.
    pub line: u32,
    pub stage: Option<Stage>,
    pub free_swizzles: usize,
    pub inputs: Option<Slots>,
    pub outputs: Option<Slots>,
    pub blocks: Vec<Block>,
    /// What costs something, each where it stands.
    pub findings: Vec<Diagnostic>,
}

impl Analysis {
    /// The blocks of every shader that has no errors.
    pub fn blocks(&self) -> Vec<Block> {
        self.sound_shaders().flat_map(|shader| self.blocks_of(shader)).collect()
    }

    fn sound_shaders(&self) -> impl Iterator<Item = &Shader> {
        self.shaders.iter().filter(|shader| shader.is_sound)
    }

    fn blocks_of(&self, shader: &Shader) -> Vec<Block> {
        let blocks = block::blocks(self.view(shader)).into_iter();
        blocks
            .map(
                |block| if shader.is_three_material() { block.for_uniforms_group() } else { block },
            )
            .collect()
    }

    /// One for each shader that has no errors.
    pub fn shader_costs(&self) -> Vec<ShaderCost> {
        self.sound_shaders().map(|shader| self.shader_cost(shader)).collect()
    }

    fn shader_cost(&self, shader: &Shader) -> ShaderCost {
        let mut findings =
            swizzle_cost::lints(self.view(shader), |code: &Code| code.policy == Policy::Cost);
        shader.settings.with_group_on(Lint::Cost).apply_levels(&self.sources, &mut findings);
        findings.iter_mut().for_each(|finding| finding.severity = Severity::Info);
        ShaderCost {
            file: self.sources[shader.file].name.to_string(),
            line: self.sources.location(self.sources[shader.text].span()).map_or(1, |it| it.line),
            stage: shader.module.language.stage,
            free_swizzles: swizzle_cost::free_swizzles(self.view(shader)),
            inputs: self.view(shader).own_slots(Storage::Input),
            outputs: self.view(shader).own_slots(Storage::Output),
            blocks: self.blocks_of(shader),
            findings,
        }
    }
}
