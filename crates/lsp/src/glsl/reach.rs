//! Who outside its own shader can rely on a name.

use rustc_hash::FxHashSet;
use swizzle_compiler::Analysis;
use swizzle_compiler::rewrite::NameReach;
use swizzle_core::Span;
use swizzle_glsl::{Module, Storage, Type, Variable};

use crate::places::original;

/// The spans of the names that make up the types of the variables which `is_wanted`.
pub fn type_names(module: &Module, is_wanted: impl Fn(&Variable) -> bool) -> FxHashSet<Span> {
    let wanted = module.variables.as_slice().iter().filter(|variable| is_wanted(variable));
    let mut pending: Vec<_> = wanted.map(|variable| variable.ty).collect();
    let mut spans = FxHashSet::default();
    while let Some(ty) = pending.pop() {
        if let Type::Struct(id) = module.types.innermost(ty)
            && spans.insert(module.types[id].span)
        {
            spans.extend(module.types[id].members.iter().map(|member| member.span));
            pending.extend(module.types[id].members.iter().map(|member| member.ty));
        }
    }
    spans
}

fn is_interface(variable: &Variable) -> bool {
    matches!(
        variable.storage,
        Storage::Input | Storage::Output | Storage::Uniform | Storage::Buffer
    )
}

/// The reach of the name that is declared at `declared`, unless it is local. SPIR-V for Vulkan has
/// no linking by name.
pub fn reach_of(analysis: &Analysis, declared: Span) -> NameReach {
    let is_it = |span: Span| original(&analysis.sources, span) == declared;
    let modules = analysis.shaders.iter().map(|shader| &shader.module);
    let reach = |module: &Module| {
        // The name of a block's instance is its own shader's business.
        let is_seen = |it: &&Variable| is_interface(it) && module.types.block(it.ty).is_none();
        let variables = module.variables.as_slice().iter().filter(is_seen).map(|it| it.span);
        let is_in_interface = variables.chain(type_names(module, is_interface)).any(is_it);
        if is_in_interface { NameReach::Program } else { NameReach::Stage }
    };
    let for_opengl =
        modules.filter(|module| module.language.target == swizzle_glsl::Target::OpenGl);
    for_opengl.map(reach).max().unwrap_or(NameReach::Shader)
}
