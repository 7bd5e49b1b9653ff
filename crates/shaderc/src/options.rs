//! `shaderc_compile_options_t`. A setter can't fail, so a wrong value waits for a compilation.

use std::ffi::{c_char, c_int, c_uint, c_void};

use swizzle_compiler::direct::{Compilation, Warnings};
use swizzle_compiler::{
    BindingShift, DebugInformation, RelaxedVulkanRules, Settings, Stage, Tool, ToolOptions,
};

use crate::include::{Callbacks, Releaser, Resolver};
use crate::{bytes, enumerations};

#[derive(Clone)]
pub struct Options {
    compilation: Compilation,
    pub callbacks: Option<Callbacks>,
    maps_as_hlsl: bool,
    /// Why each of these options can't be used, until it is set again.
    refusals: Vec<(Refusable, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Refusable {
    Language,
    Optimization,
    GlslVersion,
    Target,
    SpirvVersion,
    HlslOffsets,
    CombinedSamplers,
    Limit(c_int),
    BindingBase(c_int),
}

impl Default for Options {
    fn default() -> Options {
        Options {
            compilation: Compilation::new(Tool::Glslc),
            callbacks: None,
            maps_as_hlsl: false,
            refusals: Vec::new(),
        }
    }
}

impl Options {
    pub fn compilation(&self) -> Result<Compilation, &str> {
        if let Some((_, reason)) = self.refusals.first() {
            return Err(reason);
        }
        let numbering = &self.compilation.settings.tool_options.numbering;
        if self.maps_as_hlsl && (numbering.maps_bindings || !numbering.shifts.is_empty()) {
            return Err("choosing or shifting bindings by HLSL's rules is not supported");
        }
        Ok(self.compilation.clone())
    }
}

type Handle<'a> = Option<&'a mut Options>;

fn set(options: Handle, change: impl FnOnce(&mut Compilation)) {
    if let Some(options) = options {
        change(&mut options.compilation);
    }
}

fn set_tool_option(options: Handle, change: impl FnOnce(&mut ToolOptions)) {
    set(options, |compilation| change(&mut compilation.settings.tool_options));
}

fn try_set(
    options: Handle,
    option: Refusable,
    change: impl FnOnce(&mut Settings) -> Result<(), String>,
) {
    let Some(options) = options else { return };
    options.refusals.retain(|(other, _)| *other != option);
    if let Err(reason) = change(&mut options.compilation.settings) {
        options.refusals.push((option, reason));
    }
}

fn refuse_if(options: Handle, option: Refusable, is_on: bool, what: &str) {
    try_set(
        options,
        option,
        |_| if is_on { Err(format!("{what} is not supported")) } else { Ok(()) },
    );
}

fn set_binding_base(options: Handle, stage: Option<Stage>, uniform_kind: c_int, base: u32) {
    try_set(options, Refusable::BindingBase(uniform_kind), |settings| {
        let kinds = enumerations::resource_kinds(uniform_kind)?.iter();
        let shifts = kinds.map(|&kind| BindingShift { kind, stage, set: None, base });
        settings.tool_options.numbering.shifts.extend(shifts);
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_initialize() -> Box<Options> {
    Box::default()
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_clone(options: Option<&Options>) -> Box<Options> {
    Box::new(options.cloned().unwrap_or_default())
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_release(_: Option<Box<Options>>) {}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderc_compile_options_add_macro_definition(
    options: Handle,
    name: *const c_char,
    name_length: usize,
    value: *const c_char,
    value_length: usize,
) {
    // SAFETY: the caller gives texts of these lengths.
    let texts = unsafe { [bytes(name, name_length), bytes(value, value_length)] };
    let [name, value] = texts.map(String::from_utf8_lossy);
    set(options, |compilation| compilation.define(&name, &value));
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_include_callbacks(
    options: Handle,
    resolver: Option<Resolver>,
    releaser: Option<Releaser>,
    user_data: *mut c_void,
) {
    if let Some(options) = options {
        let both = resolver.zip(releaser);
        options.callbacks =
            both.map(|(resolver, releaser)| Callbacks { resolver, releaser, user_data });
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_suppress_warnings(options: Handle) {
    set(options, |compilation| compilation.warnings = Warnings::Suppressed);
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_warnings_as_errors(options: Handle) {
    set(options, |compilation| {
        if compilation.warnings != Warnings::Suppressed {
            compilation.warnings = Warnings::AsErrors;
        }
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_generate_debug_info(options: Handle) {
    set(options, |compilation| compilation.settings.debug = Some(DebugInformation::Source));
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_optimization_level(options: Handle, level: c_int) {
    try_set(options, Refusable::Optimization, |settings| {
        settings.optimize = Some(enumerations::optimization(level)?);
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_forced_version_profile(
    options: Handle,
    version: c_int,
    profile: c_int,
) {
    try_set(options, Refusable::GlslVersion, |settings| {
        settings.version = Some(enumerations::glsl_version(version, profile)?);
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_target_env(
    options: Handle,
    environment: c_int,
    version: u32,
) {
    try_set(options, Refusable::Target, |settings| {
        settings.target = Some(enumerations::target(environment, version)?);
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_target_spirv(options: Handle, version: c_uint) {
    try_set(options, Refusable::SpirvVersion, |settings| {
        settings.spirv_version = Some(enumerations::spirv_version(version)?);
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_limit(options: Handle, limit: c_int, value: c_int) {
    try_set(options, Refusable::Limit(limit), |settings| {
        settings.tool_options.limits.set(enumerations::limit_name(limit)?, value)
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_binding_base(
    options: Handle,
    kind: c_int,
    base: u32,
) {
    set_binding_base(options, None, kind, base);
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_binding_base_for_stage(
    options: Handle,
    shader_kind: c_int,
    kind: c_int,
    base: u32,
) {
    let stage = enumerations::forced_stage(shader_kind);
    if let Some(stage) = stage.or(enumerations::default_stage(shader_kind)) {
        set_binding_base(options, Some(stage), kind, base);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_auto_bind_uniforms(options: Handle, is_on: bool) {
    set_tool_option(options, |tool| tool.numbering.maps_bindings = is_on);
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_auto_map_locations(options: Handle, is_on: bool) {
    set_tool_option(options, |tool| tool.numbering.maps_locations = is_on);
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_hlsl_io_mapping(options: Handle, is_on: bool) {
    if let Some(options) = options {
        options.maps_as_hlsl = is_on;
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_vulkan_rules_relaxed(options: Handle, is_on: bool) {
    set_tool_option(options, |tool| {
        tool.relaxed_vulkan_rules = is_on.then(RelaxedVulkanRules::default)
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_invert_y(options: Handle, is_on: bool) {
    set_tool_option(options, |tool| tool.invert_y = is_on);
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_nan_clamp(options: Handle, is_on: bool) {
    set_tool_option(options, |tool| tool.nan_clamp = is_on);
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_source_language(options: Handle, language: c_int) {
    refuse_if(options, Refusable::Language, language != 0, "HLSL");
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_hlsl_offsets(options: Handle, is_on: bool) {
    refuse_if(options, Refusable::HlslOffsets, is_on, "laying out blocks by HLSL's rules");
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_auto_combined_image_sampler(
    options: Handle,
    is_on: bool,
) {
    refuse_if(options, Refusable::CombinedSamplers, is_on, "combining textures with samplers");
}

// The optimizer always keeps the bindings, and adds no ids past the bound that SPIR-V promises.
// The rest steer only the reading of HLSL, which is not supported.

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_preserve_bindings(_: Handle, _: bool) {}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_max_id_bound(_: Handle, _: u32) {}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_hlsl_functionality1(_: Handle, _: bool) {}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_hlsl_16bit_types(_: Handle, _: bool) {}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_hlsl_register_set_and_binding(
    _: Handle,
    _register: *const c_char,
    _set: *const c_char,
    _binding: *const c_char,
) {
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(
    _: Handle,
    _shader_kind: c_int,
    _register: *const c_char,
    _set: *const c_char,
    _binding: *const c_char,
) {
}
