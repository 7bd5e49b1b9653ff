//! What the functions on cooperative matrices, cooperative vectors and tensors ask of their arguments.

use spirv::Op;
use swizzle_core::{ScalarKind, Span};

use super::Checker;
use super::construct::Arguments;
use super::template::{USE_ACCUMULATOR, may_be_equal};
use crate::builtins::{Shaped, TypeClass};
use crate::language::feature;
use crate::{
    Direction, ExprId, ExprKind, Family, FunctionId, Gate, Type, TypeArgument, codes, count,
};

const DECODE_VECTORS: Gate = Gate::with(&[crate::Extension::NV_cooperative_matrix_decode_vector]);
const OUT_OF_BOUNDS_VALUE: i128 = 2;

/// What is wrong with a call, as the rest of a sentence that starts with the function's name.
type Problem = String;

fn ensure(is_right: bool, problem: &str) -> Result<(), Problem> {
    if is_right { Ok(()) } else { Err(problem.into()) }
}

impl Checker<'_> {
    pub(super) fn is_of_class(&self, ty: Type, class: TypeClass) -> bool {
        let family = self.module.types.family(ty);
        match class {
            TypeClass::Value => !matches!(ty, Type::Void | Type::Function),
            TypeClass::Array => matches!(ty, Type::Array(_)),
            TypeClass::Offset => {
                self.converts(ty, Type::UINT)
                    || (self.allows(&feature::WIDE_INDICES)
                        && self.converts(ty, Type::Scalar(ScalarKind::U64)))
            }
            TypeClass::CooperativeMatrix => family == Some(Family::CooperativeMatrix),
            TypeClass::CooperativeMatrixNv => family == Some(Family::CooperativeMatrixNv),
            TypeClass::Vector => {
                family.is_some_and(Family::is_vector) || matches!(ty, Type::Vector(..))
            }
            TypeClass::TensorLayout => family == Some(Family::TensorLayout),
            TypeClass::TensorView => family == Some(Family::TensorView),
            TypeClass::Tensor => matches!(family, Some(Family::Tensor(_))),
            TypeClass::Footprint { .. } => matches!(ty, Type::Struct(id)
                if self.module[id].name.is_some_and(|name| self.name(name) == class.name())),
        }
    }

    /// Checks the arguments against each other, converts some, and returns the type of the result.
    pub(super) fn shaped_call(
        &mut self,
        operation: Shaped,
        function: &str,
        arguments: &mut Arguments,
        span: Span,
    ) -> Type {
        let types: Vec<_> = arguments.iter().map(|&it| self.ty(it)).collect();
        let checked = match operation {
            Shaped::Create(op) => {
                let is_layout = op == Op::CreateTensorLayoutNV;
                let family = if is_layout { Family::TensorLayout } else { Family::TensorView };
                return self.type_with_arguments(family, ScalarKind::U32, arguments, span);
            }
            Shaped::Change(op) => self.check_change(op, arguments).map(|()| types[0]),
            Shaped::MatrixMulAdd => self.check_product(&types).map(|()| types[2]),
            _ => self.check_procedure(operation, &types, arguments).map(|()| Type::Void),
        };
        checked.unwrap_or_else(|problem| {
            self.add(codes::BUILTIN_ARGUMENT.at(span, format!("`{function}` {problem}")));
            Type::Error
        })
    }

    fn type_arguments(&self, ty: Type) -> &[TypeArgument] {
        self.module.types.shape_of(ty).map_or(&[], |shape| &shape.arguments)
    }

    fn check_procedure(
        &mut self,
        operation: Shaped,
        types: &[Type],
        arguments: &mut Arguments,
    ) -> Result<(), Problem> {
        let element = types[0].scalar().map_or(Type::Error, Type::Scalar);
        match operation {
            Shaped::MatrixLoad | Shaped::MatrixStore => ensure(
                self.module
                    .types
                    .element(types[1])
                    .is_some_and(|it| it.scalar().is_some_and(|kind| kind != ScalarKind::Bool)),
                "takes an array of numbers, or of vectors of them",
            ),
            Shaped::TensorLoad => self.check_decoders(element, arguments),
            Shaped::Reduce => {
                let uses = [types[0], types[1]].map(|ty| self.type_arguments(ty)[3]);
                let is_any_use = self.allows(&feature::MATRIX_MAINTENANCE);
                ensure(is_any_use || uses == [USE_ACCUMULATOR; 2], "takes two accumulators")?;
                ensure(types[0].scalar() == types[1].scalar(), "keeps the type of the elements")?;
                ensure(
                    self.integer(arguments[2]).is_some(),
                    "takes a mask that is not specialized",
                )?;
                self.check_callback(arguments[3], &[element; 2], element)
            }
            Shaped::PerElement => self.check_per_element(element, arguments),
            Shaped::Transpose | Shaped::ConvertTransposed => {
                let (to, from) = (self.type_arguments(types[0]), self.type_arguments(types[1]));
                let is_swapped = may_be_equal(to[1], from[2]) && may_be_equal(to[2], from[1]);
                ensure(is_swapped, "gives a matrix whose rows are the columns of the other")
            }
            Shaped::SaturatedConvert => {
                let is_alike = self.is_constructed_from(types[0], types[1])
                    || types[0].with_scalar(ScalarKind::F32)
                        == types[1].with_scalar(ScalarKind::F32);
                let is_narrow =
                    matches!(types[0].scalar(), Some(ScalarKind::E5M2 | ScalarKind::E4M3));
                ensure(
                    is_alike
                        && is_narrow
                        && types[1].scalar().is_some_and(|it| it != ScalarKind::Bool),
                    "converts numbers to `floate5m2_t` or `floate4m3_t`, and keeps their shape",
                )
            }
            Shaped::TensorRead | Shaped::TensorWrite => self.check_tensor_access(types, arguments),
            _ => Ok(()),
        }
    }

    fn check_product(&self, types: &[Type]) -> Result<(), Problem> {
        let [a, b, c] = [0, 1, 2].map(|position| self.type_arguments(types[position]));
        let pairs = [(a[0], c[0]), (b[0], c[0]), (a[1], c[1]), (a[2], b[1]), (b[2], c[2])];
        ensure(
            pairs.into_iter().all(|(one, other)| may_be_equal(one, other)),
            "takes matrices of M×K, K×N and M×N elements, in one scope",
        )?;
        let has_use = |(shape, wanted): (&[TypeArgument], u32)| {
            shape.get(3).is_none_or(|&own| may_be_equal(own, TypeArgument::Fixed(wanted)))
        };
        ensure(
            [a, b, c].into_iter().zip(0..).all(has_use),
            "takes matrices of `gl_MatrixUseA`, `gl_MatrixUseB` and `gl_MatrixUseAccumulator`",
        )
    }

    fn check_change(&mut self, op: Op, arguments: &mut Arguments) -> Result<(), Problem> {
        let dimensions = self.type_arguments(self.ty(arguments[0]))[0].usual() as usize;
        let wanted = match op {
            Op::TensorLayoutSetClampValueNV | Op::TensorViewSetClipNV => return Ok(()),
            Op::TensorLayoutSliceNV => 2 * dimensions,
            _ => dimensions,
        };
        let numbers = &mut arguments[1..];
        if numbers.len() != wanted
            || numbers.iter().any(|&it| !self.converts(self.ty(it), Type::UINT))
        {
            return Err(format!("takes {} for this tensor", count(wanted, "integer")));
        }
        numbers.iter_mut().for_each(|number| *number = self.converted(*number, Type::UINT));
        Ok(())
    }

    /// The function that `argument` names, and the types of its parameters.
    fn callback(&self, argument: ExprId) -> Result<(FunctionId, Vec<Type>), Problem> {
        let ExprKind::Function(id) = self.module[argument].kind else {
            return Err("takes the name of a function".into());
        };
        let parameters = &self.module[id].parameters;
        let is_by_value = parameters.iter().all(|&it| self.direction(it) == Direction::In);
        ensure(is_by_value, "takes a function that has only `in` parameters")?;
        Ok((id, self.parameter_types(&self.module[id]).into_vec()))
    }

    fn check_callback(
        &self,
        argument: ExprId,
        wanted: &[Type],
        result: Type,
    ) -> Result<(), Problem> {
        let (id, parameters) = self.callback(argument)?;
        if parameters == wanted && self.module[id].result == result {
            return Ok(());
        }
        let names: Vec<_> = wanted.iter().map(|&ty| self.type_name(ty)).collect();
        Err(format!(
            "takes a function from `({})` to `{}`",
            names.join(", "),
            self.type_name(result)
        ))
    }

    fn check_per_element(
        &mut self,
        element: Type,
        arguments: &mut Arguments,
    ) -> Result<(), Problem> {
        let matrix = self.ty(arguments[1]);
        ensure(self.ty(arguments[0]) == matrix, "gives a matrix of the type that it is given")?;
        let (_, parameters) = self.callback(arguments[2])?;
        let mut wanted = vec![Type::UINT, Type::UINT, element];
        for (position, argument) in arguments.iter_mut().enumerate().skip(3) {
            match parameters.get(position) {
                _ if self.module.types.is_cooperative_matrix(self.ty(*argument)) => {
                    wanted.extend(self.module.types.element(self.ty(*argument)))
                }
                Some(&ty) if self.converts(self.ty(*argument), ty) => {
                    *argument = self.converted(*argument, ty);
                    wanted.push(ty);
                }
                _ => wanted.push(self.ty(*argument)),
            }
        }
        self.check_callback(arguments[2], &wanted, element)
    }

    fn check_decoders(&mut self, element: Type, arguments: &[ExprId]) -> Result<(), Problem> {
        let dimensions = self.type_arguments(self.ty(arguments[3]))[0].usual();
        let decoders = arguments.iter().filter(|&&it| self.ty(it) == Type::Function);
        for (position, &decoder) in decoders.enumerate() {
            let (id, parameters) = self.callback(decoder)?;
            let is_coordinate = |&ty: &Type| {
                let types = &self.module.types;
                types.element(ty) == Some(Type::UINT) && types.length(ty) == Some(dimensions)
            };
            ensure(
                matches!(parameters[..], [Type::Reference(_), Type::Array(_), Type::Array(_)])
                    && parameters[1..].iter().all(is_coordinate),
                "takes functions of a buffer reference and two arrays with a `uint` for each dimension",
            )?;
            let result = self.module[id].result;
            if position == 0 {
                ensure(
                    result == element,
                    "takes a function that returns one element of the matrix",
                )?;
            } else {
                ensure(
                    self.allows(&DECODE_VECTORS),
                    "takes a second function only with `GL_NV_cooperative_matrix_decode_vector`",
                )?;
                let is_vector = result.scalar() == element.scalar()
                    && matches!(self.fixed_components(result), Some(2 | 4 | 8));
                ensure(is_vector, "takes a second function that returns 2, 4 or 8 elements")?;
            }
        }
        Ok(())
    }

    fn check_tensor_access(
        &mut self,
        types: &[Type],
        arguments: &mut Arguments,
    ) -> Result<(), Problem> {
        let table = &self.module.types;
        let Some(Family::Tensor(element)) = table.family(types[0]) else { return Ok(()) };
        let rank = self.type_arguments(types[0])[0].usual();
        ensure(
            table.element(types[1]) == Some(Type::UINT) && table.length(types[1]) == Some(rank),
            "takes an array with a `uint` for each dimension",
        )?;
        let data = table.as_array(types[2]).map_or(types[2], |array| array.element);
        ensure(data == element, "takes an element of the tensor, or an array of them")?;
        let operands = arguments.get(3).map_or(Some(0), |&it| self.integer(it));
        let has_value =
            operands.ok_or("takes operands that are not specialized")? & OUT_OF_BOUNDS_VALUE != 0;
        ensure(
            has_value == types.get(4).is_some_and(|&ty| self.converts(ty, element)),
            "takes an element after `gl_TensorOperandsOutOfBoundsValueARM`, and only after that",
        )?;
        if let Some(value) = arguments.get_mut(4) {
            *value = self.converted(*value, element);
        }
        Ok(())
    }
}
