//! The text of `check --verbose`: how each shader was compiled, why, and what was not checked.

use std::fmt::Write;

use swizzle_core::{Site, count};
use swizzle_glsl::Stage;

use super::graph::Link;
use crate::{Analysis, Coverage, Shader, variants};

/// A longer list ends with the count of the rest.
const LISTED: usize = 8;

/// "a, b and 3 more", with at most `most` items spelled out.
pub(super) fn list(items: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    if items.len() > most + 1 {
        let rest = items.split_off(most).len();
        items.push(format!("{rest} more"));
    }
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub(super) fn analysis(analysis: &Analysis) -> String {
    let mut text = String::new();
    for shader in &analysis.shaders {
        explain_shader(analysis, shader, &mut text);
    }
    #[cfg(feature = "dreamshader")]
    for material in &analysis.materials {
        let _ = writeln!(text, "{}: DreamShader", analysis.sources[material.file].name);
        explain_defines(&material.settings, &mut text);
    }
    text.extend(analysis.halves.iter().map(|half| format!("  {half}\n")));
    if !analysis.variants.is_empty() {
        let _ = writeln!(text, "  {}:", count(analysis.variants.len(), "variant"));
        text.extend(analysis.variants.iter().map(|defines| format!("    {defines}\n")));
    }
    for branch in variants::untaken_branches(analysis) {
        let directive = branch.first_line();
        let _ = writeln!(text, "  not checked: the branch `{directive}` at {branch}");
    }
    for (span, reason) in &analysis.unchecked_shaders {
        if let Some(site) = Site::of(&analysis.sources, *span) {
            let _ = writeln!(text, "{site}: not checked, because {reason}");
        }
    }
    text
}

fn explain_shader(analysis: &Analysis, shader: &Shader, text: &mut String) {
    let (language, evidence) = (&shader.module.language, &shader.evidence);
    let start = Site::of(&analysis.sources, analysis.sources[shader.text].span());
    let name = match start.filter(|start| start.range.start > 0) {
        Some(start) => start.to_string(),
        None => analysis.sources[shader.file].name.to_string(),
    };
    let _ = writeln!(text, "{name}:");
    let _ = match (language.stage.map(Stage::name), shader.module.main) {
        _ if !analysis.halves.is_empty() => Ok(()),
        (Some(stage), _) => writeln!(text, "  {stage} shader, because {}", evidence.stage),
        (None, Some(_)) => writeln!(text, "  any stage, because nothing says which"),
        (None, None) => writeln!(text, "  library for any stage, because it has no `main`"),
    };
    let _ = writeln!(text, "  {}, because {}", language.version, evidence.version);
    let _ = writeln!(text, "  {}, because {}", language.target, evidence.target);
    text.extend(evidence.engine.iter().map(|sentence| format!("  {sentence}\n")));
    if let Some(prelude) = &shader.settings.prelude {
        let _ = writeln!(text, "  after the prelude {}", prelude.display());
    }
    if analysis.variants.is_empty() {
        explain_defines(&shader.settings, text);
    }
    if !shader.trusted_names.is_empty() {
        let names = list(shader.trusted_names.iter().map(|name| format!("`{name}`")), LISTED);
        let _ = writeln!(text, "  not checked: what uses {names}, which the build supplies");
    } else if shader.coverage == Coverage::Part {
        let _ = writeln!(text, "  not checked: the parts that are decided when the program runs");
    }
}

fn explain_defines(settings: &crate::Settings, text: &mut String) {
    if !settings.defines.is_empty() {
        let defines = settings.defines.iter().map(|(name, body)| format!("{name}={body}"));
        let _ = writeln!(text, "  with {}", list(defines, LISTED));
    }
}

pub(super) fn judged_elsewhere(file: &str, readers: Vec<String>) -> String {
    format!("{file}: checked as a part of {}\n", list(readers, 3))
}

pub(super) fn never_reached(file: &str, link: Option<&Link>) -> String {
    let why = match link {
        Some(link) if link.found.is_none() => {
            format!("the include at {} seems meant for it, and does not find it", link.site)
        }
        Some(link) => format!("no variant that was compiled reaches its include at {}", link.site),
        None => "nothing that was compiled reaches it".to_owned(),
    };
    format!("{file}: not checked, because {why}\n")
}
