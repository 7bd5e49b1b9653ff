//! What the shaders and materials of an analysis spend on vectors.

use serde::Serialize;
use swizzle_core::{Code, Diagnostic, Policy, Severity};
use swizzle_cost::Slots;
use swizzle_cost::block::{self, Block};
use swizzle_glsl::{Stage, Storage};
use swizzle_graph::Graph;

use crate::{Analysis, MaterialSource, Shader};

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

#[derive(Debug, Serialize)]
pub struct MaterialCost {
    pub file: String,
    pub assets: Vec<AssetCost>,
    pub swizzles: Vec<SwizzleCost>,
}

#[derive(Debug, Serialize)]
pub struct AssetCost {
    pub name: String,
    pub default: GraphSize,
    pub optimized: GraphSize,
}

#[derive(Debug, Serialize)]
pub struct GraphSize {
    pub nodes: usize,
    /// The masks and appends among them.
    pub swizzle_nodes: usize,
}

/// What one swizzle would cost alone. Equal nodes merge, so the costs may add up to more than the graph's.
#[derive(Debug, Serialize)]
pub struct SwizzleCost {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub selector: String,
    pub nodes: u32,
    pub optimized: u32,
}

impl Analysis {
    pub(crate) fn view<'a>(&'a self, shader: &'a Shader) -> swizzle_cost::Shader<'a> {
        swizzle_cost::Shader { module: &shader.module, sources: &self.sources }
    }

    /// The blocks of every shader. There are none if the analysis has errors.
    pub fn blocks(&self) -> Vec<Block> {
        self.sound_shaders().flat_map(|shader| self.blocks_of(shader)).collect()
    }

    fn sound_shaders(&self) -> impl Iterator<Item = &Shader> {
        self.shaders[..if self.language_errors() > 0 { 0 } else { self.shaders.len() }].iter()
    }

    fn blocks_of(&self, shader: &Shader) -> Vec<Block> {
        let blocks = block::blocks(self.view(shader)).into_iter();
        blocks
            .map(|block| if shader.material.is_some() { block.for_uniforms_group() } else { block })
            .collect()
    }

    /// There are none if the analysis has errors.
    pub fn shader_costs(&self) -> Vec<ShaderCost> {
        self.sound_shaders().map(|shader| self.shader_cost(shader)).collect()
    }

    fn shader_cost(&self, shader: &Shader) -> ShaderCost {
        let mut findings =
            swizzle_cost::lints(self.view(shader), |code: &Code| code.policy == Policy::Cost);
        shader.settings.with_group_on(Policy::Cost).apply_levels(&self.sources, &mut findings);
        findings.iter_mut().for_each(|finding| finding.severity = Severity::Info);
        ShaderCost {
            file: self.sources[shader.file].name.to_string(),
            line: self.sources.location(self.sources[shader.text].span()).map_or(1, |it| it.line),
            stage: shader.module.language.stage,
            free_swizzles: swizzle_cost::free_swizzles(self.view(shader)),
            inputs: Slots::of(&shader.module, Storage::Input),
            outputs: Slots::of(&shader.module, Storage::Output),
            blocks: self.blocks_of(shader),
            findings,
        }
    }

    /// The swizzles are listed only by a compiler [`with_index`](crate::Compiler::with_index).
    pub fn material_costs(&self) -> Vec<MaterialCost> {
        self.materials
            .iter()
            .filter(|it| !it.assets.is_empty())
            .map(|it| self.material_cost(it))
            .collect()
    }

    fn material_cost(&self, material: &MaterialSource) -> MaterialCost {
        let size = |graph: &Graph| GraphSize {
            nodes: graph.nodes.len(),
            swizzle_nodes: graph.shuffle_count(),
        };
        let assets = material.assets.iter().map(|asset| AssetCost {
            name: asset.name.clone(),
            default: size(&asset.graph),
            optimized: size(&asset.graph.clone().optimized()),
        });
        let swizzles = material.swizzles.iter().filter_map(|swizzle| {
            let at = self.sources.location(swizzle.span)?;
            let (selector, cost) = (swizzle.selector.to_string(), swizzle.cost);
            Some(SwizzleCost {
                file: at.name.to_owned(),
                line: at.line,
                column: at.column,
                selector,
                nodes: cost.default,
                optimized: cost.optimized,
            })
        });
        MaterialCost {
            file: self.sources[material.file].name.to_string(),
            assets: assets.collect(),
            swizzles: swizzles.collect(),
        }
    }
}
