//! Seeded random projects, with the truth that only their host knows: which stages run together,
//! and which declarations are one buffer. The conformance part `rewritten-projects` shares this
//! module, so it uses nothing but `fastrand`.
//!
//! It keeps to three limits, because past them no tool could know what is right:
//!
//! - If the host combines two stages that each have a partner of their own, one file of its code
//!   names both.
//! - Each view of a buffer has that buffer's binding, and starts with its first member.
//! - A define changes only what the text asks about, with `#ifdef` or `#ifndef`.

mod buffers;
mod stages;
mod values;

use std::collections::BTreeMap;

pub use buffers::Buffers;
use buffers::View;
use fastrand::Rng;
use stages::Stage;
use values::Value;

/// Every set of defines that the host compiles with.
pub const CONFIGURATIONS: [&[&str]; 4] = [&[], &["FOG"], &["WIDE"], &["FOG", "WIDE"]];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Api {
    /// Varyings meet by location.
    Vulkan,
    /// Varyings meet by name.
    OpenGl,
}

pub struct GeneratedProject {
    pub api: Api,
    /// The text of each path.
    pub files: BTreeMap<String, String>,
    /// The paths of the stages that the host runs together, in pipeline order.
    pub programs: Vec<Vec<String>>,
    pub buffers: Buffers,
    /// The folder that the user names. The rest of the project must go on working.
    pub named_folder: &'static str,
}

struct Generator {
    random: Rng,
    project: GeneratedProject,
}

pub fn generate(seed: u64) -> GeneratedProject {
    let mut random = Rng::with_seed(seed);
    let project = GeneratedProject {
        api: if random.bool() { Api::Vulkan } else { Api::OpenGl },
        files: BTreeMap::new(),
        programs: Vec::new(),
        buffers: Buffers::random(&mut random),
        named_folder: if random.u8(..5) == 0 { "shaders/scene" } else { "shaders" },
    };
    let mut generator = Generator { random, project };
    generator.add_file("Makefile", "all:\n".into());
    generator.add_shared_includes();
    for number in 0..generator.random.usize(2..4) {
        generator.add_family(number);
    }
    if generator.random.u8(..4) == 0 {
        let text = "#version 450\nvoid main() { unfinished( }\n";
        generator.add_file("drafts/unrelated.comp", text.into());
    }
    generator.project
}

impl Generator {
    fn add_file(&mut self, path: &str, text: String) {
        self.project.files.insert(path.to_owned(), text);
    }

    fn add_program(&mut self, stages: &[&String]) {
        self.project.programs.push(stages.iter().map(|path| path.to_string()).collect());
    }

    fn folder(&mut self) -> &'static str {
        ["shaders/scene", "shaders/scene", "shaders/scene/post", "shaders/sky"]
            [self.random.usize(..4)]
    }

    /// A vertex and a fragment shader of one name, and the other stages that run with either.
    fn add_family(&mut self, number: usize) {
        // Families often have varyings of the same names, without ever running together.
        let prefix = if self.random.bool() { "v".into() } else { format!("family{number}v") };
        let varying = |position| {
            let ending = ["", "Color", "Uv"][self.random.usize(..3)];
            Value::random(&mut self.random, format!("{prefix}{position}{ending}"), position, 5)
        };
        let varyings: Vec<_> = (0..3 + number * 2).map(varying).collect();
        let views = self.project.buffers.views_for_family(&mut self.random, number);
        // The folder that the user names has to exist.
        let folder = if number == 0 { "shaders/scene" } else { self.folder() };
        let stem = format!("{folder}/mesh{number}");
        let vertex = self.add_stage(Stage::Vertex, &stem, &[], &varyings, &views);
        let fragment = self.add_stage(Stage::Fragment, &stem, &varyings, &[], &views);
        self.add_program(&[&vertex, &fragment]);
        let other = format!("{}/other{number}", self.folder());
        match self.random.u8(..8) {
            0 | 1 => {
                let inputs = self.some_of(&varyings);
                let views = self.project.buffers.views_under_other_names(&mut self.random, number);
                let second = self.add_stage(Stage::Fragment, &other, &inputs, &[], &views);
                self.add_program(&[&vertex, &second]);
            }
            2 => {
                let second = self.add_stage(Stage::Vertex, &other, &[], &varyings, &views);
                self.add_program(&[&second, &fragment]);
            }
            3 => self.add_geometry(&vertex, [&stem, &other], &varyings),
            4 => self.add_pair_that_host_mixes(&vertex, &other, &varyings, &views),
            _ => {}
        }
    }

    /// What a second reader declares of `varyings`: a few, some only under a define, and in Vulkan
    /// under names of its own.
    fn some_of(&mut self, varyings: &[Value]) -> Vec<Value> {
        let mut inputs = varyings.to_vec();
        self.random.shuffle(&mut inputs);
        inputs.truncate(self.random.usize(1..3));
        for input in &mut inputs {
            if self.project.api == Api::Vulkan {
                input.name = format!("read{}", input.position);
            }
            if input.guard.is_none() && self.random.bool() {
                input.guard = Some(values::Guard::random(&mut self.random));
            }
        }
        inputs
    }

    /// A geometry shader at one of `stems`, and a fragment shader for it at the last.
    fn add_geometry(&mut self, vertex: &String, stems: [&str; 2], varyings: &[Value]) {
        let inputs = self.some_of(varyings);
        let output =
            |position| Value::random(&mut self.random, format!("g{position}"), position, 5);
        let outputs: Vec<_> = (0..3).map(output).collect();
        let stem = stems[usize::from(self.random.u8(..4) > 0)];
        let geometry = self.add_stage(Stage::Geometry, stem, &inputs, &outputs, &[]);
        let fragment = self.add_stage(Stage::Fragment, stems[1], &outputs, &[], &[]);
        self.add_program(&[vertex, &geometry, &fragment]);
    }

    fn add_pair_that_host_mixes(
        &mut self,
        vertex: &String,
        stem: &str,
        varyings: &[Value],
        views: &[View],
    ) {
        let inputs = self.some_of(varyings);
        let own_vertex = self.add_stage(Stage::Vertex, stem, &[], &inputs, views);
        let fragment = self.add_stage(Stage::Fragment, stem, &inputs, &[], views);
        self.add_program(&[&own_vertex, &fragment]);
        self.add_program(&[vertex, &fragment]);
        let host = self.project.files.entry("src/main.cpp".into()).or_default();
        *host += &format!("Program program(\"{vertex}\", \"{fragment}\");\n");
    }
}
