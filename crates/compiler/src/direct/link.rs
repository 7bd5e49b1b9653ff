//! Whether some shaders make a program, by the lenient rules of glslang.

use swizzle_core::{Includer, SourceFile};
use swizzle_glsl::{Stage, codes};

use super::{Compilation, Message, Output};
use crate::Analysis;

/// The errors in the program of `sources`, each of which compiles by itself. An input that the stage
/// before does not write is one only if `needs_every_input_written`.
pub fn link(
    sources: Vec<(&Compilation, SourceFile)>,
    includer: &dyn Includer,
    needs_every_input_written: bool,
) -> Vec<Message> {
    let mut analysis = Analysis::default();
    for (compilation, source) in sources {
        let checking = Compilation { output: Output::Verdict, ..compilation.clone() };
        checking.add_to(&mut analysis, source, includer);
    }
    analysis.diagnostics.clear();
    let mut program = Vec::new();
    for stage in Stage::all() {
        let Analysis { shaders, sources, diagnostics, .. } = &mut analysis;
        let parts =
            (0..shaders.len()).filter(|&it| shaders[it].module.language.stage == Some(stage));
        let with_main: Vec<_> =
            parts.clone().filter(|&it| shaders[it].module.main.is_some()).collect();
        let Some(last) = parts.max() else { continue };
        let amount = match with_main[..] {
            [only] => {
                program.push(only);
                continue;
            }
            [] => "no",
            _ => "more than one",
        };
        let message = format!("the {} stage has {amount} `main`", stage.name());
        diagnostics
            .push(codes::BAD_MAIN.at(sources[shaders[last].file].span().slice(0, 0), message));
    }
    analysis.link(program);
    let errors = analysis.diagnostics.iter().filter(|it| {
        it.is_error() && (needs_every_input_written || *it.code != codes::MISSING_VARYING)
    });
    errors.map(|error| Message::new(&analysis, error)).collect()
}
