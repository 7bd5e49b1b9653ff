//! What `GL_EXT_spirv_intrinsics` says, passed on as it is.

use spirv::Op;
use swizzle_glsl::{
    Direction, ExprId, ExprKind, Flags, Function, Intrinsic, IntrinsicId, IntrinsicKind,
    IntrinsicOperand, Layout, Storage, Type,
};

use crate::declare::literal;
use crate::extensions::NEVER;
use crate::writer::Writer;
use swizzle_ssa::{Id, Target, string};

impl<'a> Writer<'a> {
    /// Declares what the intrinsic needs, and returns it with the words of its operands.
    pub fn use_intrinsic(&mut self, id: IntrinsicId) -> (&'a Intrinsic, Vec<u32>) {
        let module = self.module;
        let intrinsic = &module[id];
        intrinsic.extensions.iter().for_each(|&name| self.require_extension(&module[name], NEVER));
        intrinsic.capabilities.iter().for_each(|&number| self.add_capability(number));
        let mut words = Vec::new();
        for &operand in &intrinsic.operands {
            match operand {
                IntrinsicOperand::Literal(number) => words.extend(literal(number)),
                IntrinsicOperand::Text(text) => words.extend(string(&module[text])),
                IntrinsicOperand::Constant(number) => words.push(self.number(number)),
                IntrinsicOperand::Type(ty) => words.push(self.type_id(ty)),
                IntrinsicOperand::Expression(expr) => words.push(match module[expr].kind {
                    ExprKind::Variable(variable) => self.variable(variable).base,
                    _ => self.specialized_value(expr),
                }),
            }
        }
        (intrinsic, words)
    }

    pub fn intrinsic_type(&mut self, id: IntrinsicId) -> Id {
        let (intrinsic, operands) = self.use_intrinsic(id);
        let Some(set) = intrinsic.set else {
            return self.out.unique_type(intrinsic.number as u16, &operands);
        };
        let head = [self.out.import(&self.module[set]), intrinsic.number];
        let void = self.type_id(Type::Void);
        self.out.unique_value(Op::ExtInst, void, &[&head[..], &operands].concat())
    }

    #[inline]
    pub fn decorate_by_intrinsics(&mut self, target: Target, layout: &Layout) {
        for id in layout.intrinsics() {
            let (intrinsic, operands) = self.use_intrinsic(id);
            let op = match (intrinsic.kind, target) {
                (IntrinsicKind::Decorate, Target::Whole(_)) => Op::Decorate,
                (IntrinsicKind::Decorate, Target::Member(..)) => Op::MemberDecorate,
                (IntrinsicKind::DecorateId, Target::Whole(_)) => Op::DecorateId,
                (IntrinsicKind::DecorateId, Target::Member(..)) => Op::MemberDecorateIdEXT,
                (IntrinsicKind::DecorateString, Target::Whole(_)) => Op::DecorateString,
                (IntrinsicKind::DecorateString, Target::Member(..)) => Op::MemberDecorateString,
                _ => continue,
            };
            self.out.decorate_with(op, target, intrinsic.number, &operands);
        }
    }

    /// A call of a function that is a `spirv_instruction`.
    pub fn intrinsic_call(
        &mut self,
        id: IntrinsicId,
        function: &Function,
        arguments: &[ExprId],
    ) -> Id {
        let module = self.module;
        // An instruction's operands are the call's arguments, so the intrinsic itself has none.
        let (intrinsic, mut operands) = self.use_intrinsic(id);
        let mut literals = Vec::new();
        if let Some(set) = intrinsic.set {
            operands.extend([self.out.import(&module[set]), intrinsic.number]);
            literals.push(1);
        }
        let mut copies = Vec::new();
        for (&parameter, &argument) in function.parameters.iter().zip(arguments) {
            let parameter = &module[parameter];
            let flags = parameter.qualifiers.flags;
            if flags.contains(Flags::LITERAL) {
                let first = operands.len() as u32;
                match module[argument].kind {
                    ExprKind::String(text) => operands.extend(string(&module[text])),
                    _ => operands.extend(
                        module.value_of(argument).into_iter().flatten().flat_map(|&it| literal(it)),
                    ),
                }
                literals.extend(first..operands.len() as u32);
            } else if flags.contains(Flags::BY_REFERENCE)
                || parameter.storage != Storage::Parameter(Direction::In)
            {
                let place = self.place(argument);
                if place.class.is_some() && place.lanes.is_none_or(|lanes| lanes.width() == 1) {
                    operands.push(self.scalar_pointer(place));
                } else {
                    let (value, copy) =
                        (self.load(place), self.temporary(place.value_type(), None));
                    self.store(copy, value);
                    operands.push(copy.base);
                    copies.extend(place.class.map(|_| (place, copy)));
                }
            } else {
                operands.push(self.value(argument));
            }
        }
        let opcode =
            if intrinsic.set.is_some() { Op::ExtInst as u16 } else { intrinsic.number as u16 };
        let has_result = function.result != Type::Void || intrinsic.set.is_some();
        self.out.announce_foreign(&mut self.body.code, has_result, &literals);
        let result = if has_result {
            self.numbered_op(opcode, function.result, &operands)
        } else {
            self.body.code.push(opcode, &operands);
            0
        };
        for (place, copy) in copies {
            let value = self.load(copy);
            self.store(place, value);
        }
        result
    }
}
