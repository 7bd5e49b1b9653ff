//! What `-O` leaves of a shader, whether or not that shader could be built.

use rustc_hash::FxHashMap;
use spirv::{Op, StorageClass};
use swizzle_core::{Diagnostic, ScalarKind, SourceMap};
use swizzle_glsl::{Module, Storage, Type, VariableId};
use swizzle_ssa::{Counts, Goal, Id, Statistics};

use crate::writer::Writer;
use crate::{Options, codes, run_optimizer};

/// A bit for each lane that is read of a variable, or of the member at a position in its type.
/// The elements of an array are taken together.
pub type LanesRead = FxHashMap<(VariableId, Option<u32>), u8>;

#[derive(Debug)]
pub struct Remains {
    pub counts: Counts,
    pub inputs: LanesRead,
}

/// The module must have a stage, a `main` and no errors. It may have been checked for any purpose.
///
/// Fails with the first thing in it that can't be lowered.
pub fn remains(module: &Module, sources: &SourceMap) -> Result<Remains, Box<Diagnostic>> {
    let options = Options { optimize: Some(Goal::Speed), ..Options::default() };
    let mut writer = Writer { only_counts: true, ..Writer::new(module, sources, options) };
    writer.write_module();
    let prevents_counting =
        |it: &Diagnostic| [&codes::NOT_SUPPORTED_IN_SPIRV, &codes::SPIRV_LIMIT].contains(&it.code);
    if let Some(obstacle) = writer.diagnostics.into_iter().find(prevents_counting) {
        return Err(Box::new(obstacle));
    }
    let lowered = |variable| Some((writer.scope.get(variable)?.base, variable));
    let variables: FxHashMap<_, _> = module.declared(Storage::Input).filter_map(lowered).collect();
    let Statistics { counts, input_lanes } =
        run_optimizer(writer.out, Goal::Speed, options).statistics();
    let inputs = input_lanes
        .into_iter()
        .filter_map(|((id, member), lanes)| Some(((*variables.get(&id)?, member), lanes as u8)));
    Ok(Remains { counts, inputs: inputs.collect() })
}

impl Writer<'_> {
    /// `ftransform()` costs one product. Its operands are stand-ins, since no module is written.
    pub fn fixed_transform(&mut self, ty: Type) -> Id {
        let matrix = Type::Matrix { scalar: ScalarKind::F32, columns: 4, rows: 4 };
        let operands = [matrix, ty].map(|ty| {
            let (class, pointee) = (StorageClass::UniformConstant, self.type_id(ty));
            let (pointer_type, variable) = (self.pointer_type(class, pointee), self.out.id());
            self.out.globals.push(Op::Variable, &[pointer_type, variable, class as u32]);
            self.op(Op::Load, ty, &[variable])
        });
        self.op(Op::MatrixTimesVector, ty, &operands)
    }
}
