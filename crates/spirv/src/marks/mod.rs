//! What follows the data from expression to expression: precision, `precise` and `nonuniformEXT`.
//!
//! These are worked out before any code is written, each only in a shader that has its qualifier.

mod flow;
mod non_uniform;
mod precise;
mod precision;
mod reachable;

pub use precision::{is_reduced, variable_precision};
pub use reachable::Reachable;
use rustc_hash::FxHashSet;
use swizzle_glsl::{ExprId, ExprKind, Extension, Flags, Module, Qualifiers, Type, VariableId};

/// What the instructions of one expression are decorated with.
// Aligned, so that it is saved and restored as one word.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub struct Marks {
    /// It may be computed with fewer bits.
    pub is_relaxed: bool,
    /// Its arithmetic must not be fused or reordered.
    pub is_precise: bool,
    /// Its value may differ between invocations, by the shader's own word.
    pub is_non_uniform: bool,
}

#[derive(Default)]
pub struct ModuleMarks {
    /// Empty if no expression has a mark.
    by_expression: Vec<Marks>,
    non_uniform_parameters: FxHashSet<VariableId>,
}

impl ModuleMarks {
    pub fn new(module: &Module) -> ModuleMarks {
        let (mut has_precise, mut has_reduced) = (false, false);
        let mut note = |flags: Flags, precision| {
            has_precise |= flags.contains(Flags::PRECISE);
            has_reduced |= is_reduced(module, precision);
        };
        for variable in module.variables.as_slice() {
            note(variable.qualifiers.flags, variable_precision(module, variable));
        }
        for member in module.types.structs().flat_map(|(_, it)| &it.members) {
            let Qualifiers { flags, precision, .. } = member.qualifiers;
            note(flags, precision);
        }
        for function in module.functions.as_slice() {
            note(function.flags, function.precision);
        }
        let has_non_uniform = module.language.extensions.has(Extension::EXT_nonuniform_qualifier);

        let mut marks = ModuleMarks::default();
        if has_reduced || has_precise || has_non_uniform {
            marks.by_expression = vec![Marks::default(); module.expressions.len()];
        }
        if has_reduced {
            precision::mark(module, &mut marks.by_expression);
        }
        if has_precise || has_non_uniform {
            let code = Reachable::new(module);
            if has_precise {
                precise::mark(module, &code, &mut marks.by_expression);
            }
            if has_non_uniform {
                non_uniform::mark(module, &code, &mut marks);
            }
        }
        marks
    }

    #[inline]
    pub fn of(&self, expr: ExprId) -> Marks {
        self.by_expression.get(expr.index()).copied().unwrap_or_default()
    }

    /// Whether some call gives the parameter a non-uniform value or resource.
    pub fn is_non_uniform(&self, parameter: VariableId) -> bool {
        self.non_uniform_parameters.contains(&parameter)
    }
}

/// The flags of the variable or the member that `expr` names.
fn declared_flags(module: &Module, expr: ExprId) -> Flags {
    match module[expr].kind {
        ExprKind::Variable(variable) => module[variable].qualifiers.flags,
        _ => member_qualifiers(module, expr).map_or(Flags::empty(), |it| it.flags),
    }
}

fn member_qualifiers(module: &Module, expr: ExprId) -> Option<&Qualifiers> {
    let ExprKind::Member { base, index } = module[expr].kind else { return None };
    let Type::Struct(structure) = module[base].ty else { return None };
    Some(&module[structure].members[index as usize].qualifiers)
}
