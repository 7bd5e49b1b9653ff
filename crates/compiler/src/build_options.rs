//! The settings of a build as options of glslang, which debuggers run to compile an edited shader.

use swizzle_glsl::{Module, Stage, Target};
use swizzle_spirv::{BuildOption, ResourceKind, ToolNumbering};

use crate::Settings;

fn option(name: &'static str, values: impl IntoIterator<Item = String>) -> BuildOption {
    BuildOption { name, values: values.into_iter().collect() }
}

/// Those that decide what `module` is. Include folders are left out, since the files are embedded.
pub(crate) fn build_options(settings: &Settings, module: &Module) -> Vec<BuildOption> {
    let tool_options = &settings.tool_options;
    let target = match module.language.target {
        Target::Vulkan { minor } => format!("vulkan1.{minor}"),
        _ => "opengl".to_owned(),
    };
    let mut options = vec![
        option("target-env", [target]),
        option("target-env", [format!("spirv1.{}", module.spirv_version.minor)]),
        option("entry-point", [settings.entry_name.as_deref().unwrap_or("main").to_owned()]),
    ];
    if settings.entry_name.is_some() || tool_options.source_entry.is_some() {
        let name = tool_options.source_entry.as_deref().unwrap_or("main");
        options.push(option("source-entrypoint", [name.to_owned()]));
    }
    if let Some(version) = settings.version {
        let suffix = if version.is_es() && version.number > 100 { "es" } else { "" };
        options.push(option("glsl-version", [format!("{}{suffix}", version.number)]));
    }
    for (name, body) in &settings.defines {
        options.push(option("define-macro", [format!("{name}={body}")]));
    }
    for line in tool_options.preamble.lines() {
        options.push(option("preamble-text", [line.to_owned()]));
    }
    let switches = [
        ("invert-y", tool_options.invert_y),
        ("nan-clamp", tool_options.nan_clamp),
        ("auto-map-bindings", tool_options.numbering.maps_bindings),
        ("auto-map-locations", tool_options.numbering.maps_locations),
        ("bindings-per-resource-type", tool_options.numbering.binds_kinds_apart),
        ("R", tool_options.relaxed_vulkan_rules.is_some()),
    ];
    for (name, is_on) in switches {
        if is_on {
            options.push(option(name, []));
        }
    }
    if let Some(rules) = &tool_options.relaxed_vulkan_rules {
        if let (Some(set), Some(binding)) = (rules.uniform_block_set, rules.uniform_block_binding) {
            let values = [rules.uniform_block_name.clone(), set.to_string(), binding.to_string()];
            options.push(option("set-default-uniform-block", values));
        }
        if let Some(set) = rules.counter_block_set {
            let values = [rules.counter_block_name.clone(), set.to_string()];
            options.push(option("set-atomic-counter-block", values));
        }
    }
    add_numbering(&mut options, &tool_options.numbering, module.language.stage);
    options
}

fn add_numbering(options: &mut Vec<BuildOption>, numbering: &ToolNumbering, stage: Option<Stage>) {
    let applies = |only_in: Option<Stage>| only_in.is_none() || only_in == stage;
    for shift in numbering.shifts.iter().filter(|shift| applies(shift.stage)) {
        let name = match shift.kind {
            ResourceKind::Sampler => "shift-sampler-binding",
            ResourceKind::Texture => "shift-texture-binding",
            ResourceKind::CombinedSampler => "shift-combined-sampler-binding",
            ResourceKind::Image => "shift-image-binding",
            ResourceKind::UniformBuffer => "shift-ubo-binding",
            ResourceKind::StorageBuffer => "shift-ssbo-binding",
            ResourceKind::AccelerationStructure => "shift-as-binding",
        };
        let numbers = [shift.base].into_iter().chain(shift.set);
        options.push(option(name, numbers.map(|number| number.to_string())));
    }
    if let Some((_, set)) = numbering.default_sets.iter().rfind(|(only_in, _)| applies(*only_in)) {
        options.push(option("resource-set-binding", [set.to_string()]));
    }
    if numbering.first_uniform_location != 0 {
        options.push(option("uniform-base", [numbering.first_uniform_location.to_string()]));
    }
    for (name, location) in &numbering.uniform_locations {
        options.push(option("u", [format!("{name}:{location}")]));
    }
}
