//! Calls of built-in functions, by the lowering that the front end's tables give each.

use smallvec::{SmallVec, smallvec};
use spirv::{GlslStd450Op, GroupOperation, Op, Scope, StorageClass};
use swizzle_core::{Arithmetic, ScalarKind, Swizzle};
use swizzle_glsl::builtins::{Located, Lowering, Overload, ParameterType, Role};
use swizzle_glsl::{ExprId, LayoutKey, Storage, Type};

use super::integer::works_on_bits;
use super::operator::comparison_op;
use crate::codes;
use crate::extensions::NEVER;
use crate::writer::Writer;
use swizzle_ssa::{Id, is_derivative};

type Operands = SmallVec<[Id; 8]>;

const BALLOT: Type = Type::Vector(ScalarKind::U32, 4);

impl Writer<'_> {
    pub fn builtin(&mut self, overload: &Overload, arguments: &[ExprId], ty: Type) -> Id {
        let first = arguments.first().map_or(Type::Void, |&first| self.module[first].ty);
        let kind = first.scalar().unwrap_or(ScalarKind::U32);
        for (parameter, &argument) in overload.parameters.iter().zip(arguments) {
            if !matches!(parameter.role, Role::Source | Role::Destination) {
                self.note_computed(self.module[argument].ty);
            }
        }
        self.require_gate(&overload.signature.gate);
        match overload.signature.lowering {
            lowering if kind.bits() < 32 && works_on_bits(lowering) => {
                self.on_narrow_bits(lowering, arguments, ty)
            }
            lowering if kind.bits() > 32 && works_on_bits(lowering) => {
                self.on_wide_bits(lowering, arguments[0], ty)
            }
            _ if matches!(first, Type::Image(_)) => self.image_function(overload, arguments, ty),
            Lowering::Ext(GlslStd450Op::Modf) => {
                self.pair(overload, arguments, Op::ExtInst, Some(GlslStd450Op::ModfStruct))
            }
            Lowering::Ext(GlslStd450Op::Frexp) => {
                self.pair(overload, arguments, Op::ExtInst, Some(GlslStd450Op::FrexpStruct))
            }
            Lowering::Ext(function) if overload.parameters[0].role == Role::Interpolant => {
                let operands = self.standard_function(function);
                self.interpolate(operands, arguments)
            }
            Lowering::Ext(function) => {
                let function = match (function, self.options.nan_clamp) {
                    (GlslStd450Op::FMin, true) => GlslStd450Op::NMin,
                    (GlslStd450Op::FMax, true) => GlslStd450Op::NMax,
                    (GlslStd450Op::FClamp, true) => GlslStd450Op::NClamp,
                    _ => function,
                };
                let mut operands = self.standard_function(function);
                operands.extend(arguments.iter().map(|&argument| self.value(argument)));
                if function == GlslStd450Op::Fma {
                    self.exact_op(Op::ExtInst, ty, &operands)
                } else {
                    self.op(Op::ExtInst, ty, &operands)
                }
            }
            // In a workgroup that is not arranged for derivatives, they are zero.
            Lowering::Core(op) if is_derivative(op) && !self.has_derivatives() => {
                self.value(arguments[0]);
                self.filled(ty, 0)
            }
            // Vulkan has derivatives only of 32 bits.
            Lowering::Core(op) if kind == ScalarKind::F16 && is_derivative(op) => {
                let (value, wide) = (self.value(arguments[0]), ty.with_scalar(ScalarKind::F32));
                let value = self.convert(value, ty, ScalarKind::F32);
                let derivative = self.op(op, wide, &[value]);
                self.convert(derivative, wide, kind)
            }
            Lowering::Core(op) => self.instruction(op, overload, arguments, ty),
            Lowering::Pair(op) => self.pair(overload, arguments, op, None),
            Lowering::Atomic(ops) => self.atomic_in_memory(ops, overload, arguments),
            Lowering::Barrier
            | Lowering::SubgroupBarrier
            | Lowering::MemoryBarrier(..)
            | Lowering::ScopedBarrier(_)
            | Lowering::SplitBarrier(..) => self.barrier(overload, arguments),
            Lowering::HintLast(op) => self.instruction(op, overload, arguments, ty),
            Lowering::Shaped(operation) => self.shaped_call(operation, overload, arguments, ty),
            Lowering::IntegerDot => self.integer_dot(arguments, ty),
            Lowering::Abort => self.abort(arguments),
            Lowering::Vendor(set, number) => {
                self.require_extension(set.name(), NEVER);
                let mut operands = smallvec![self.out.import(set.name()), number];
                if overload.parameters.first().is_some_and(|it| it.role == Role::Interpolant) {
                    return self.interpolate(operands, arguments);
                }
                operands.extend(self.values(arguments));
                self.op(Op::ExtInst, ty, &operands)
            }
            Lowering::Group(ops, operation) => {
                self.subgroup(ops.for_kind(kind), operation, arguments, None, ty)
            }
            Lowering::QuadSwap(direction) => {
                self.subgroup(Op::GroupNonUniformQuadSwap, None, arguments, Some(direction), ty)
            }
            lowering => {
                let values = self.values(arguments);
                self.computed_builtin(lowering, &values, first, ty)
            }
        }
    }

    /// The built-ins that take nothing but values. `first` is the type of the first.
    fn computed_builtin(&mut self, lowering: Lowering, values: &[Id], first: Type, ty: Type) -> Id {
        match (lowering, values) {
            (Lowering::Compare(comparison), _) => self.op(
                comparison_op(comparison, first.scalar().unwrap_or(ScalarKind::F32)),
                ty,
                values,
            ),
            (Lowering::Select, &[no, yes, condition]) => {
                self.op(Op::Select, ty, &[condition, yes, no])
            }
            (Lowering::Dot, _) => {
                self.exact_op(if first == ty { Op::FMul } else { Op::Dot }, ty, values)
            }
            (Lowering::MatrixCompMult, &[a, b]) => {
                self.lane_by_lane(Arithmetic::Multiply, [(a, ty), (b, ty)], ty)
            }
            (Lowering::Newer(opcode), _) => self.numbered_op(opcode, ty, values),
            (Lowering::Clock(scope), _) => {
                let scope = self.uint(scope as u32);
                self.op(Op::ReadClockKHR, ty, &[scope])
            }
            (Lowering::Ballot64, _) => {
                let ballot = self.op(Op::SubgroupBallotKHR, BALLOT, values);
                self.narrow_ballot(ballot)
            }
            (Lowering::FixedTransform, _) => self.fixed_transform(ty),
            (Lowering::Noise, _) => self.filled(ty, 0),
            (Lowering::DebugPrintf, _) => {
                self.require_extension("SPV_KHR_non_semantic_info", 6);
                let operands = [&[self.out.import("NonSemantic.DebugPrintf"), 1], values].concat();
                self.op(Op::ExtInst, Type::Void, &operands)
            }
            _ => self.not_supported("this built-in function"),
        }
    }

    /// The first 64 bits of a ballot, as one number.
    pub fn narrow_ballot(&mut self, ballot: Id) -> Id {
        let words = self.shuffle(ballot, BALLOT, Swizzle::identity(2));
        self.op(Op::Bitcast, Type::Scalar(ScalarKind::U64), &[words])
    }

    pub fn standard_op(&mut self, function: GlslStd450Op, ty: Type, values: &[Id]) -> Id {
        let operands = [&self.standard_function(function)[..], values].concat();
        self.op(Op::ExtInst, ty, &operands)
    }

    /// The first operands of an `OpExtInst` that calls `function`.
    fn standard_function(&mut self, function: GlslStd450Op) -> Operands {
        if self.body.standard_library == 0 {
            self.body.standard_library = self.out.import("GLSL.std.450");
        }
        smallvec![self.body.standard_library, function as u32]
    }

    fn instruction(&mut self, op: Op, overload: &Overload, arguments: &[ExprId], ty: Type) -> Id {
        self.interface.has_interlock |= op == Op::BeginInvocationInterlockEXT;
        let mut operands = Operands::new();
        let mut output = None;
        if op == Op::SetMeshOutputsEXT {
            self.check_mesh_counts(arguments);
        } else if matches!(op, Op::EmitVertex | Op::EmitStreamVertex) {
            self.invert_position();
        }
        for (parameter, &argument) in overload.parameters.iter().zip(arguments) {
            match parameter.role {
                Role::Out => output = Some(self.place(argument)),
                Role::Memory => {
                    let place = self.place(argument);
                    operands.push(self.scalar_pointer(place));
                }
                Role::Location(located) => operands.push(self.located(located, argument)),
                // Whether a ray query's intersection is the committed one is a number in SPIR-V.
                Role::Constant if self.module[argument].ty == Type::BOOL => {
                    let is_set =
                        self.module.value_of(argument).is_some_and(|value| value[0].to_bool());
                    operands.push(self.uint(is_set.into()));
                }
                _ => operands.push(self.value(argument)),
            }
        }
        if let (Lowering::HintLast(_), [.., hint, bits, payload]) =
            (overload.signature.lowering, &mut operands[..])
        {
            [*hint, *bits, *payload] = [*payload, *hint, *bits];
        }
        match (output, op) {
            (Some(place), _) => {
                let value = self.op(op, place.ty, &operands);
                self.store(place, value);
            }
            (None, Op::EmitMeshTasksEXT) => {
                operands.extend(self.global_where(|it| it.storage == Storage::TaskPayload));
                self.end_invocation(op, &operands);
            }
            (None, _) if ty == Type::Void => self.effect(op, &operands),
            (None, Op::OuterProduct | Op::FMod) => return self.exact_op(op, ty, &operands),
            (None, _) => return self.op(op, ty, &operands),
        }
        0
    }

    fn check_mesh_counts(&mut self, counts: &[ExprId]) {
        for (&count, key) in counts.iter().zip([LayoutKey::MaxVertices, LayoutKey::MaxPrimitives]) {
            if let (Some(&[number]), Some(most)) =
                (self.module.value_of(count), self.module.output_layout.item(key))
                && number.to_integer() > most.value.into()
            {
                let message =
                    format!("this is more than the {} that the layout allows", most.value);
                self.diagnostics.push(
                    codes::FORBIDDEN_IN_SPIRV
                        .at(self.module[count].span, message)
                        .label(most.span, "set here"),
                );
            }
        }
    }

    fn global_where(&mut self, wanted: impl Fn(&swizzle_glsl::Variable) -> bool) -> Option<Id> {
        let global =
            self.module.globals.iter().find(|global| wanted(&self.module[global.variable]))?;
        Some(self.variable(global.variable).base)
    }

    /// The variable at the location that `argument` names.
    fn located(&mut self, located: Located, argument: ExprId) -> Id {
        let location = self.module.value_of(argument).map(|value| value[0].to_integer() as u32);
        let storages = located.storages();
        let found = self.global_where(|it| {
            storages.contains(&it.storage)
                && Some(it.qualifiers.layout.get(LayoutKey::Location).unwrap_or(0)) == location
        });
        found.unwrap_or_else(|| self.not_supported("a location that is not that of a payload"))
    }

    /// An instruction that gives two values. The result, if there is one, is the first,
    /// and the `out` arguments take the others.
    fn pair(
        &mut self,
        overload: &Overload,
        arguments: &[ExprId],
        op: Op,
        function: Option<GlslStd450Op>,
    ) -> Id {
        let mut operands =
            function.map(|function| self.standard_function(function)).unwrap_or_default();
        let mut halves = SmallVec::<[_; 2]>::from_iter(
            (overload.result != Type::Void).then_some((overload.result, None)),
        );
        for (parameter, &argument) in overload.parameters.iter().zip(arguments) {
            match (parameter.role, parameter.ty) {
                (Role::Out, ParameterType::Plain(ty)) => {
                    halves.push((ty, Some(self.place(argument))))
                }
                _ => operands.push(self.value(argument)),
            }
        }
        // GLSL has the high half of a product first, and SPIR-V the low.
        if matches!(op, Op::UMulExtended | Op::SMulExtended) {
            halves.reverse();
        }
        if function == Some(GlslStd450Op::FrexpStruct) {
            halves[1].0 = halves[1].0.with_scalar(ScalarKind::I32);
        }
        let types: Operands = halves.iter().map(|half| self.type_id(half.0)).collect();
        let pair_type = self.out.unique_type(Op::TypeStruct, &types);
        let pair = self.typed_op(op, pair_type, &operands);
        let mut result = 0;
        for (index, (ty, place)) in (0..).zip(halves) {
            let half = self.op(Op::CompositeExtract, ty, &[pair, index]);
            match place {
                Some(place) => self.store_converted(place, half, ty),
                None => result = half,
            }
        }
        result
    }

    /// The input is interpolated whole, and its lanes are picked afterwards.
    fn interpolate(&mut self, mut operands: Operands, arguments: &[ExprId]) -> Id {
        let mut input = self.place(arguments[0]);
        if input.class != Some(StorageClass::Input) {
            return self.not_supported("interpolating what is not an input");
        }
        if input.ty.scalar() == Some(ScalarKind::F16) {
            self.require_extension("SPV_AMD_gpu_shader_half_float", NEVER);
        }
        operands.push(self.pointer(&mut input));
        operands.extend(self.values(&arguments[1..]));
        let whole = self.op(Op::ExtInst, input.ty, &operands);
        input.lanes.map_or(whole, |lanes| self.shuffle(whole, input.ty, lanes))
    }

    fn subgroup(
        &mut self,
        op: Op,
        operation: Option<GroupOperation>,
        arguments: &[ExprId],
        last: Option<u32>,
        ty: Type,
    ) -> Id {
        let mut operands: Operands = smallvec![self.uint(Scope::Subgroup as u32)];
        operands.extend(operation.map(|operation| operation as u32));
        operands.extend(self.values(arguments));
        operands.extend(last.map(|number| self.uint(number)));
        if matches!(op, Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast)
            && !self.out.is_constant(operands[2])
        {
            self.require_version(5, "broadcasts from an invocation that is chosen at run time");
        }
        self.op(op, ty, &operands)
    }
}
