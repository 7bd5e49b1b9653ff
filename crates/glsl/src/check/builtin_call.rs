//! What built-in functions ask of their arguments beyond their types.

use std::ops::RangeInclusive;

use spirv::{GroupOperation, ImageFormat, Op};
use swizzle_core::{ScalarKind, Span};

use super::construct::Arguments;
use super::{Body, Checker};
use crate::builtins::{Located, Lowering, ParameterType, Role, TypeClass};
use crate::language::feature;
use crate::{
    ExprId, ExprKind, Extension, Flags, Gate, LayoutKey, OverloadId, Stages, Storage, Type, codes,
    evaluate,
};

const VARYING_OFFSETS: Gate = Gate::with(&[Extension::EXT_texture_offset_non_const]);
const ANY: RangeInclusive<i128> = i128::MIN..=i128::MAX;

const GATHER_PATTERNS: Gate = Gate::with(&[crate::Extension::QCOM_image_processing3]);

impl Checker<'_> {
    pub(super) fn call_builtin(
        &mut self,
        overload: OverloadId,
        mut arguments: Arguments,
        span: Span,
    ) -> ExprId {
        let (mut result, lowering) =
            (self.module[overload].result, self.module[overload].signature.lowering);
        for position in 0..arguments.len().min(self.module[overload].parameters.len()) {
            let parameter = self.module[overload].parameters[position];
            let mut argument = arguments[position];
            let is_stored_to = parameter.role == Role::Memory
                && matches!(lowering, Lowering::Atomic(_))
                && result == Type::Void;
            if !matches!(parameter.role, Role::Out | Role::Destination) && !is_stored_to {
                self.check_read_in_passing(argument);
            }
            match parameter.ty {
                _ if parameter.role == Role::Out => {}
                ParameterType::Plain(ty) => argument = self.converted(argument, ty),
                ParameterType::Any(TypeClass::Offset) => {
                    let is_wide = !self.converts(self.ty(argument), Type::UINT);
                    let kind = if is_wide { ScalarKind::U64 } else { ScalarKind::U32 };
                    argument = self.converted(argument, Type::Scalar(kind));
                }
                _ => {}
            }
            match parameter.role {
                Role::Value => {}
                Role::Spread => {
                    argument = self.construct_from(argument, result, self.span(argument))
                }
                role => self.check_role(role, argument, overload),
            }
            arguments[position] = argument;
        }
        self.check_call_site(overload, &arguments, span);
        if let Lowering::Shaped(operation) = lowering {
            let function = self.module[overload].function.name;
            result = self.shaped_call(operation, function, &mut arguments, span);
        }
        let list = self.module.expression_lists.push(&arguments);
        let expr = self.push(ExprKind::Builtin { overload, arguments: list }, result, span);
        // Calls are constant expressions from 1.20. A library's version is that of its includer.
        let may_fold = self.language.at_least(120, 100) || self.language.stage.is_none();
        let Some(first) = arguments.first().filter(|_| may_fold).map(|&first| self.ty(first))
        else {
            return expr;
        };
        self.fold(expr, &arguments, false, |values, folded| {
            evaluate::builtin(lowering, result, first, values, folded)
        })
    }

    fn check_role(&mut self, role: Role, argument: ExprId, overload: OverloadId) {
        let (span, function) = (self.span(argument), self.module[overload].function.name);
        let limit = |name| i128::from(self.limit(name) as i32);
        match role {
            Role::Out => _ = self.check_write(argument),
            Role::Constant | Role::Offsets => self.check_constant_argument(argument, function, ANY),
            Role::Component => self.check_constant_argument(argument, function, 0..=3),
            Role::Offset if self.known(argument).is_none() && self.allows(&VARYING_OFFSETS) => {}
            Role::Offset => self.check_constant_argument(
                argument,
                function,
                limit("gl_MinProgramTexelOffset")..=limit("gl_MaxProgramTexelOffset"),
            ),
            Role::GatherOffset
                if !self.allows(&feature::GPU_SHADER5) && !self.allows(&GATHER_PATTERNS) =>
            {
                self.check_constant_argument(argument, function, ANY)
            }
            Role::Location(located) => self.check_location(argument, located),
            Role::Bias if !self.allows(&const { Gate::ALWAYS.with_derivatives() }) => {
                self.add(
                    codes::WRONG_STAGE
                        .at(span, "only fragment shaders can give a level-of-detail bias"),
                );
            }
            Role::Memory if self.ty(argument).is_ray_state() => {}
            Role::Memory | Role::Source | Role::Destination => {
                let only_reads = role == Role::Source
                    || matches!(self.module[overload].signature.lowering,
                        Lowering::Atomic(ops) if ops.for_kind(ScalarKind::U32) == Op::AtomicLoad);
                let is_overlooked = role == Role::Destination && self.language.follows_tool;
                if self.check_is_memory(argument, function) && !only_reads && !is_overlooked {
                    self.check_write(argument);
                }
            }
            Role::Interpolant => self.check_interpolant(argument, function),
            Role::ImageRead | Role::ImageWrite | Role::ImageAtomic => {
                self.check_image_access(role, argument, function)
            }
            _ => {}
        }
    }

    fn check_constant_argument(
        &mut self,
        argument: ExprId,
        function: &str,
        range: RangeInclusive<i128>,
    ) {
        let span = self.span(argument);
        if self.known(argument).is_none() {
            self.add(
                codes::CONSTANT_REQUIRED
                    .at(span, format!("this argument of `{function}` must be a constant")),
            );
        } else if self
            .module
            .value_of(argument)
            .is_some_and(|lanes| lanes.iter().any(|it| !range.contains(&it.to_integer())))
        {
            self.add(codes::BUILTIN_ARGUMENT.at(
                span,
                format!(
                    "this argument of `{function}` must be from {} to {}",
                    range.start(),
                    range.end()
                ),
            ));
        }
    }

    fn check_location(&mut self, argument: ExprId, located: Located) {
        let storages = located.storages();
        let Some(location) = self.integer(argument) else {
            return self.add(
                codes::CONSTANT_REQUIRED.at(self.span(argument), "the location must be a constant"),
            );
        };
        let mut globals = self.module.globals.iter().map(|it| &self.module[it.variable]);
        if !globals.any(|it| {
            storages.contains(&it.storage)
                && it.qualifiers.layout.get(LayoutKey::Location).map(i128::from) == Some(location)
        }) {
            self.add(codes::BUILTIN_ARGUMENT.at(
                self.span(argument),
                format!("no `{}` has the location {location}", storages[0].keyword()),
            ));
        }
    }

    fn check_is_memory(&mut self, argument: ExprId, function: &str) -> bool {
        let root = std::iter::successors(Some(argument), |&it| self.module[it].kind.whole())
            .last()
            .unwrap_or(argument);
        let is_memory = match self.module[root].kind {
            ExprKind::Variable(id) => matches!(
                self.module[id].storage,
                Storage::Buffer | Storage::Shared | Storage::TaskPayload | Storage::Intrinsic
            ),
            kind => matches!(kind, ExprKind::Dereference(_)),
        };
        if !is_memory {
            self.add(codes::BUILTIN_ARGUMENT.at(
                self.span(argument),
                format!("`{function}` works only on buffer and shared variables"),
            ));
        }
        is_memory
    }

    fn check_interpolant(&mut self, argument: ExprId, function: &str) {
        let is_input = self
            .module
            .root_variable(argument)
            .is_some_and(|root| self.module[root].storage == Storage::Input);
        let is_swizzled = matches!(self.module[argument].kind, ExprKind::Swizzle { .. });
        if !is_input {
            self.add(codes::BUILTIN_ARGUMENT.at(
                self.span(argument),
                format!("`{function}` takes an input of the shader itself, or a part of one"),
            ));
        } else if is_swizzled && !self.language.at_least(440, feature::NEVER) {
            let message = format!(
                "in {}, swizzle the result of `{function}` and not its input",
                self.language.version
            );
            self.add(codes::BUILTIN_ARGUMENT.at(self.span(argument), message));
        }
    }

    fn check_image_access(&mut self, role: Role, image: ExprId, function: &str) {
        let (span, flags) = (self.span(image), self.flags_along(image));
        for (flag, allowed_role, word) in [
            (Flags::READONLY, Role::ImageRead, "readonly"),
            (Flags::WRITEONLY, Role::ImageWrite, "writeonly"),
        ] {
            if flags.contains(flag) && role != allowed_role {
                self.add(
                    codes::MEMORY_ACCESS
                        .at(span, format!("`{function}` cannot take a `{word}` image")),
                );
            }
        }
        let mut wholes = std::iter::successors(Some(image), |&it| self.module[it].kind.whole());
        let format = wholes.find_map(|whole| match self.module[whole].kind {
            ExprKind::Variable(id) => self.module[id].qualifiers.layout.format(),
            ExprKind::Member { base, index } => {
                self.member_of(base, index).qualifiers.layout.format()
            }
            _ => None,
        });
        if role == Role::ImageAtomic
            && format.is_some_and(|it| {
                use ImageFormat::*;
                let has_half_vectors =
                    self.language.extensions.has(Extension::NV_shader_atomic_fp16_vector);
                !(matches!(it, R32i | R32ui | R32f | R64i | R64ui)
                    || (has_half_vectors && matches!(it, Rg16f | Rgba16f)))
            })
        {
            self.add(codes::IMAGE_FORMAT.at(
                span,
                format!("`{function}` needs an image of format `r32i`, `r32ui` or `r32f`"),
            ));
        }
    }

    #[inline]
    fn check_call_site(&mut self, overload: OverloadId, arguments: &[ExprId], span: Span) {
        let function = self.module[overload].function.name;
        match self.module[overload].signature.lowering {
            Lowering::Barrier if self.language.is_stage(Stages::TESS_CONTROL) => {
                let Body { function, branches, has_return, .. } = self.body;
                if function != self.module.main || branches > 0 || has_return {
                    let message = "in a tessellation control shader, `barrier` must be in `main`, outside all branches and before any `return`";
                    self.add(codes::MISPLACED_CALL.at(span, message));
                }
            }
            Lowering::FixedTransform if self.is_for_spirv() => {
                self.add(codes::NOT_IN_SPIRV.at(span, "SPIR-V does not have `ftransform`"))
            }
            Lowering::Core(Op::EmitStreamVertex | Op::EndStreamPrimitive) => {
                let streams = self.limit("gl_MaxVertexStreams");
                self.check_constant_argument(arguments[0], function, 0..=i128::from(streams) - 1);
            }
            Lowering::Atomic(_) | Lowering::ScopedBarrier(_) => {
                self.check_memory_order(overload, arguments)
            }
            Lowering::Group(op, operation) if function.starts_with("subgroup") => self
                .check_subgroup_call(
                    op.for_kind(ScalarKind::U32),
                    operation,
                    function,
                    arguments,
                    span,
                ),
            lowering @ (Lowering::DebugPrintf | Lowering::Abort) => {
                let is_printable = |ty: Type| {
                    ty.width().is_some()
                        || lowering == Lowering::DebugPrintf && matches!(ty, Type::Reference(_))
                };
                if let Some(&argument) =
                    arguments.iter().skip(1).find(|&&it| !is_printable(self.ty(it)))
                {
                    self.add(
                        codes::BUILTIN_ARGUMENT
                            .at(self.span(argument), "only scalars and vectors can be printed"),
                    );
                }
            }
            _ => {}
        }
    }

    fn check_subgroup_call(
        &mut self,
        op: Op,
        operation: Option<GroupOperation>,
        function: &str,
        arguments: &[ExprId],
        span: Span,
    ) {
        let is_broadcast =
            matches!(op, Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast);
        let version = self.module.spirv_version.minor;
        if self.is_for_spirv() && self.language.target.is_vulkan() && version < 3 {
            self.add(
                codes::NEEDS_VERSION
                    .at(span, format!("`{function}` needs Vulkan 1.1"))
                    .note("give `--target-env vulkan1.1` or later"),
            );
        } else if is_broadcast && self.is_for_spirv() && version < 5 {
            self.check_constant_argument(arguments[1], function, ANY);
        } else if operation == Some(GroupOperation::ClusteredReduce)
            && self.integer(arguments[1]).is_some_and(|size| size.count_ones() != 1)
        {
            self.add(
                codes::BUILTIN_ARGUMENT
                    .at(self.span(arguments[1]), "a cluster's size must be a power of two"),
            );
        }
    }
}
