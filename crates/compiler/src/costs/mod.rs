//! What the shaders of an analysis spend on vectors, and what is left of them after `-O`.

mod next_stages;
mod optimized;
mod project;
mod varyings;

use next_stages::Readings;
pub use next_stages::{UnreadLanes, UnreadVarying};
pub use optimized::Uncounted;
pub use project::InputCosts;
use swizzle_core::{Code, Diagnostic, Policy, Severity};
use swizzle_cost::Slots;
use swizzle_cost::block::{self, Block};
use swizzle_glsl::{Stage, Storage};
use swizzle_spirv::Counts;
use varyings::Interface;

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
    pub optimized: Result<Counts, Uncounted>,
    /// Whether it is a patched built-in material. `optimized` is then of the whole shader, and the
    /// rest only of the patch.
    pub is_patched: bool,
    /// `None` unless its next stages, and what they read, are known.
    pub unread_lanes: Option<UnreadLanes>,
    /// What costs something, each where it stands.
    pub findings: Vec<Diagnostic>,
}

impl ShaderCost {
    /// The file, with the line if the shader starts below the first.
    pub fn place(&self) -> String {
        place(&self.file, self.line)
    }
}

fn place(file: &str, line: u32) -> String {
    if line > 1 { format!("{file}:{line}") } else { file.to_owned() }
}

/// The shaders of an analysis and its programs, as far as varyings go.
struct Stages {
    interfaces: Vec<Interface>,
    programs: Vec<Vec<usize>>,
}

impl Stages {
    fn add_programs_to(&self, readings: &mut Readings) {
        for program in &self.programs {
            readings.add_program(&Vec::from_iter(program.iter().map(|&it| &self.interfaces[it])));
        }
    }

    fn of_sound_shaders(&self, analysis: &Analysis) -> impl Iterator<Item = &Interface> {
        let pairs = self.interfaces.iter().zip(&analysis.shaders);
        pairs.filter(|(_, shader)| shader.is_sound).map(|(interface, _)| interface)
    }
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

    /// One for each shader that has no errors, held against the programs of this analysis alone.
    /// [`Project::costs`](crate::Project::costs) knows those of the whole project.
    pub fn shader_costs(&self) -> Vec<ShaderCost> {
        let ((mut costs, stages), mut readings) = (self.measure(), Readings::default());
        stages.add_programs_to(&mut readings);
        for (cost, interface) in costs.iter_mut().zip(stages.of_sound_shaders(self)) {
            cost.unread_lanes = readings.unread_lanes(interface, |_| false);
        }
        costs
    }

    /// The costs as yet without their unread lanes, and what it takes to find those.
    fn measure(&self) -> (Vec<ShaderCost>, Stages) {
        let (mut costs, mut interfaces) = (Vec::new(), Vec::new());
        for shader in &self.shaders {
            let remains = self.remains_of(shader);
            interfaces.push(self.interface_of(shader, remains.as_ref().ok().map(|it| &it.inputs)));
            if shader.is_sound {
                costs.push(self.shader_cost(shader, remains.map(|it| it.counts)));
            }
        }
        (costs, Stages { interfaces, programs: self.programs.clone() })
    }

    /// For shaders that are not reported. Only those that follow another stage are optimized.
    fn stages(&self) -> Stages {
        let interface = |shader: &Shader| {
            let remains = match shader.module.language.stage {
                Some(Stage::Vertex | Stage::Mesh) => None,
                _ => self.remains_of(shader).ok(),
            };
            self.interface_of(shader, remains.as_ref().map(|it| &it.inputs))
        };
        Stages {
            interfaces: self.shaders.iter().map(interface).collect(),
            programs: self.programs.clone(),
        }
    }

    fn line_of(&self, shader: &Shader) -> u32 {
        self.sources.location(self.sources[shader.text].span()).map_or(1, |it| it.line)
    }

    fn shader_cost(&self, shader: &Shader, optimized: Result<Counts, Uncounted>) -> ShaderCost {
        let mut findings =
            swizzle_cost::lints(self.view(shader), |code: &Code| code.policy == Policy::Cost);
        shader.settings.with_group_on(Lint::Cost).apply_levels(&self.sources, &mut findings);
        findings.iter_mut().for_each(|finding| finding.severity = Severity::Info);
        ShaderCost {
            file: self.sources[shader.file].name.to_string(),
            line: self.line_of(shader),
            stage: shader.module.language.stage,
            free_swizzles: swizzle_cost::free_swizzles(self.view(shader)),
            inputs: self.view(shader).own_slots(Storage::Input),
            outputs: self.view(shader).own_slots(Storage::Output),
            blocks: self.blocks_of(shader),
            optimized,
            is_patched: self.view(shader).is_patched(),
            unread_lanes: None,
            findings,
        }
    }
}
