//! What the capabilities, modes and decorations of a module mean for the passes.

use spirv::{Capability, Decoration, ExecutionMode, ExecutionModel, Op, StorageClass};

use crate::assembler::{Id, string};
use crate::module::{Marks, Module};

impl Module {
    /// `words` are those of the instruction `id`.
    pub(super) fn learn_from_front(&mut self, id: Id, words: &[u32]) {
        let (op, facts) = (self[id].op, &mut self.facts);
        match op {
            Op::Capability => match Capability::from_u32(words[0]) {
                Some(Capability::Int8) => facts.has_int8 = true,
                Some(Capability::Int16) => facts.has_int16 = true,
                Some(Capability::Float16) => facts.has_float16 = true,
                _ => {}
            },
            Op::ExtInstImport if words[1..] == string("GLSL.std.450") => facts.standard_set = id,
            Op::ExtInstImport if words[1..] == string("NonSemantic.Shader.DebugInfo.100") => {
                facts.debug_set = id;
            }
            Op::EntryPoint => {
                use ExecutionModel::*;
                facts.entry_point = words[1];
                match ExecutionModel::from_u32(words[0]) {
                    Some(Vertex | TessellationEvaluation | Geometry | Fragment | GLCompute) => {}
                    Some(TessellationControl | TaskNV | MeshNV | TaskEXT | MeshEXT) => {
                        facts.shares_outputs = true;
                    }
                    _ => facts.has_changing_inputs = true,
                }
            }
            Op::ExecutionMode | Op::ExecutionModeId => {
                use ExecutionMode::*;
                let mode = ExecutionMode::from_u32(words[1]);
                facts.keeps_float_operations |=
                    matches!(mode, None | Some(RoundingModeRTZ | DenormFlushToZero));
            }
            _ => {}
        }
    }

    /// Returns whether the instruction is a decoration that is held as a mark.
    pub(super) fn mark_for_decoration(&mut self, opcode: u32, words: &[u32]) -> bool {
        let (Some(Op::Decorate), &[target, decoration]) = (Op::from_u32(opcode), words) else {
            return false;
        };
        self[target].marks |= match Decoration::from_u32(decoration) {
            Some(Decoration::RelaxedPrecision) => Marks::RELAXED,
            Some(Decoration::NoContraction) => Marks::PRECISE,
            Some(Decoration::NonUniform) => Marks::NON_UNIFORM,
            _ => return false,
        };
        true
    }

    pub(super) fn annotate(&mut self, target: Id, annotation: Id) {
        use Decoration::*;
        self.annotations.entry(target).or_default().push(annotation);
        self[target].marks |= Marks::ANNOTATED;
        let position = match self[annotation].op {
            Op::Name | Op::MemberName => return,
            Op::MemberDecorate => 2,
            _ => 1,
        };
        let number = |at| self.operands(annotation).get(at).map(|&it| self.literal_value(it));
        let is_helper = number(position + 1) == Some(spirv::BuiltIn::HelperInvocation as u32);
        let mut marks = Marks::SPECIAL;
        match number(position).and_then(Decoration::from_u32) {
            // On a variable of a function, these say nothing once the variable is gone.
            Some(NonWritable | AliasedPointer | RestrictPointer) => marks = Marks::empty(),
            Some(Invariant) => self.facts.keeps_float_operations = true,
            Some(BufferBlock) => marks |= Marks::BUFFER_BLOCK,
            Some(BuiltIn) if is_helper => marks |= Marks::VOLATILE,
            Some(Volatile | Coherent) => {
                marks |= Marks::VOLATILE;
                self.facts.has_coherent_memory |=
                    self.class_of(target) != Some(StorageClass::Input);
            }
            _ => {}
        }
        self[target].marks |= marks;
    }

    /// To be called once the decorations are known.
    pub(super) fn learn_from_globals(&mut self) {
        use Op::*;
        for position in 0..self.globals.len() {
            let id = self.globals[position];
            let op = self[id].op;
            let holds = match op {
                TypeArray | TypeRuntimeArray => self.operand(id, 0),
                TypePointer => self.operand(id, 1),
                Variable => self[id].ty,
                _ => 0,
            };
            let inherited = self[holds].marks & Marks::BUFFER_BLOCK;
            self[id].marks |= inherited;
            let is_plain_data = match op {
                TypeStruct => self.uses(id).all(|member| self.is_plain_data(member)),
                TypeArray | TypeMatrix => self.is_plain_data(self.operand(id, 0)),
                _ => false,
            };
            self[id].marks.set(Marks::PLAIN_DATA, is_plain_data);
            let is_simple_type = matches!(
                op,
                TypeBool | TypeInt | TypeFloat | TypeVector | TypePointer | TypeFunction
            );
            if (is_simple_type || op == Undef || self.is_constant(id))
                && !self.has(id, Marks::SPECIAL)
            {
                self.remember_unique(id);
            }
        }
    }
}
