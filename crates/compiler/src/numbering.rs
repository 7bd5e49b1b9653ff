//! Which shaders `--auto-map` numbers together, so that their locations and bindings agree.

use std::path::Path;

use swizzle_glsl::{Module, Stage, Storage};
use swizzle_spirv::{Numbering, auto_map};

use crate::{Analysis, Compiler, Settings, Shader, codes, variants};

impl Analysis {
    /// The one shader of a build without errors, if its locations and bindings are to be assigned.
    pub(crate) fn shader_to_number(&self) -> Option<&Shader> {
        let shader = self.whole_stage()?;
        (shader.settings.auto_map == Some(true) && !self.has_errors()).then_some(shader)
    }

    fn whole_stage(&self) -> Option<&Shader> {
        let [shader] = &self.shaders[..] else { return None };
        (shader.module.language.stage.is_some() && shader.module.main.is_some()).then_some(shader)
    }
}

impl Compiler {
    /// Numbers a shader that is built without the other stages of its program, as build systems do.
    /// Those are read too, so that each call comes to the same numbers, and become dependencies.
    pub(crate) fn number_with_partners(&self, analysis: &mut Analysis) -> Option<Numbering> {
        let shader = analysis.shader_to_number()?;
        let alone = auto_map(&[&shader.module]).pop()?;
        if alone == Numbering::default() {
            return Some(alone);
        }
        let path = analysis.dependencies()[0];
        // `--stage` is meant for the file that was named.
        let compiler =
            self.with_settings(Settings { stage: None, ..Settings::clone(&self.settings) });
        let compile = |path: &Path| {
            variants::compile_for_product(&compiler, &compiler.read_root(path).ok()?, None).ok()
        };
        let partners: Vec<_> =
            self.partners_of(path).into_iter().map(|it| (compile(&it), it)).collect();
        let (mut stages, mut warnings) = (vec![(path, &shader.module)], Vec::new());
        for (partner, partner_path) in &partners {
            match partner.as_ref().filter(|it| it.language_errors().next().is_none()) {
                Some(partner) => {
                    stages.extend(partner.whole_stage().map(|it| (&**partner_path, &it.module)))
                }
                None => {
                    let name = partner_path.display();
                    let message =
                        format!("its numbers may not fit {name}, which does not compile here");
                    let start = analysis.sources[shader.file].span().slice(0, 0);
                    warnings.push(codes::NUMBERED_APART.at(start, message));
                }
            }
        }
        stages.sort_by_key(|(path, _)| path.file_name());
        let own = stages.iter().position(|(it, _)| *it == path)?;
        let modules: Vec<_> = stages.iter().map(|(_, module)| *module).collect();
        let numbering = auto_map(&modules).swap_remove(own);
        shader.settings.apply_levels(&analysis.sources, &mut warnings);
        analysis.diagnostics.append(&mut warnings);
        let read = partners.iter().flat_map(|(partner, _)| partner).flat_map(Analysis::files_read);
        analysis.other_files_read.extend(read.cloned());
        Some(numbering)
    }
}

/// Whether `consumer` has inputs, and `producer` is an earlier stage with an output for each.
fn feeds(producer: &Module, consumer: &Module) -> bool {
    let is_written = |name: &str| {
        producer.declared(Storage::Output).any(|output| producer.interface_name(output) == name)
    };
    let mut inputs = consumer.declared(Storage::Input).peekable();
    producer.language.stage < consumer.language.stage
        && consumer.language.stage > Some(Stage::Vertex)
        && inputs.peek().is_some()
        && inputs.all(|input| is_written(consumer.interface_name(input)))
}

/// Joins a stage that has no partner by its name with each program that it fits, as when one vertex
/// shader serves several fragment shaders.
pub(crate) fn with_lone_stages_joined(
    mut programs: Vec<Vec<usize>>,
    modules: &[&Module],
) -> Vec<Vec<usize>> {
    let lone: Vec<_> = programs.iter().filter(|it| it.len() == 1).map(|it| it[0]).collect();
    for stage in lone {
        let is_joined = |&other: &usize| {
            other == stage
                || feeds(modules[other], modules[stage])
                || feeds(modules[stage], modules[other])
        };
        let mut joined: Vec<_> =
            programs.extract_if(.., |it| it.iter().any(is_joined)).flatten().collect();
        joined.sort();
        programs.push(joined);
    }
    programs
}
