//! Whether the stages of one program fit together.

mod builtins;
mod limits;
mod precision;
mod resources;
mod varyings;
mod versions;

pub use resources::Identity;
use swizzle_core::Diagnostic;
pub use varyings::matching_output;

use crate::{Module, Stage, Stages, Storage, Type, VariableId, locations};

/// Checks `modules`, which have no errors and stand in pipeline order, as one program.
pub fn link(modules: &[&Module]) -> Vec<Diagnostic> {
    // The other rules depend on the version.
    if let Some(mismatch) = versions::mismatch(modules) {
        return vec![mismatch];
    }
    let mut diagnostics = Vec::new();
    let raster: Vec<_> = modules
        .iter()
        .filter(|it| !it.language.is_stage(Stages::RAY | Stages::COMPUTE | Stages::TASK))
        .collect();
    for [producer, consumer] in
        raster.array_windows().filter(|[a, b]| a.language.stage != b.language.stage)
    {
        varyings::check(producer, consumer, &mut diagnostics);
        builtins::check(producer, consumer, &mut diagnostics);
        limits::check_varyings(consumer, &mut diagnostics);
    }
    for (position, module) in modules.iter().enumerate() {
        diagnostics.extend(locations::overlaps(module, Storage::Output));
        limits::check_ends(module, &mut diagnostics);
        limits::check_uniforms(module, &mut diagnostics);
        // OpenGL lets several files make one stage, and any of them give its layout.
        if modules.iter().filter(|it| it.language.stage == module.language.stage).count() == 1 {
            diagnostics.extend(module.main.iter().flat_map(|_| module.missing_layouts()));
        }
        for earlier in &modules[..position] {
            resources::check(earlier, module, &mut diagnostics);
        }
    }
    diagnostics
}

impl Module {
    /// The globals of `storage` that the source declares, and that are not built in.
    pub fn declared(&self, storage: Storage) -> impl Iterator<Item = VariableId> + Clone {
        let own =
            self.globals.iter().filter(|it| !it.site.statement.is_none()).map(|it| it.variable);
        own.filter(move |&it| self[it].storage == storage)
    }

    fn stage_name(&self) -> &'static str {
        self.language.stage.map_or("other", Stage::name)
    }

    /// The name by which other stages know `variable`: a block goes by its block name.
    pub fn interface_name(&self, variable: VariableId) -> &str {
        let block_name = self.types.block(self[variable].ty).and_then(|id| self[id].name);
        block_name.map_or(self.variable_name(variable), |name| &self[name])
    }
}

/// Whether two modules' types are the same. Structs must agree in their names too, if `by_name`.
fn same_type((left, a): (&Module, Type), (right, b): (&Module, Type), by_name: bool) -> bool {
    let mut open = vec![(a, b)];
    let mut seen = rustc_hash::FxHashSet::default();
    while let Some(pair) = open.pop() {
        match pair {
            _ if !seen.insert(pair) => {}
            (Type::Error, _) | (_, Type::Error) => {}
            (Type::Array(a), Type::Array(b)) if left[a].size.count() == right[b].size.count() => {
                open.push((left[a].element, right[b].element))
            }
            (Type::Struct(a), Type::Struct(b)) | (Type::Reference(a), Type::Reference(b)) => {
                let (a, b) = (&left[a], &right[b]);
                let pairs = || a.members.iter().zip(&b.members);
                let is_named_alike = a.name.map(|it| &left[it]) == b.name.map(|it| &right[it])
                    && pairs().all(|(a, b)| left[a.name] == right[b.name]);
                if a.members.len() != b.members.len() || (by_name && !is_named_alike) {
                    return false;
                }
                open.extend(pairs().map(|(a, b)| (a.ty, b.ty)));
            }
            (a, b) if a != b || matches!(a, Type::Array(_)) => return false,
            _ => {}
        }
    }
    true
}
