//! The math built-ins.

use smallvec::SmallVec;
use swizzle_core::Span;
use swizzle_graph::catalog::stock;
use swizzle_graph::{Op, Wire};

use super::Binder;
use super::calls::{Given, Key};
use super::convert::Site;
use super::value::{Number, Value};
use crate::codes::*;
use crate::types::{Scalar, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lowering {
    /// A node that works lane by lane, and keeps whole numbers whole.
    Exact(Op),
    /// A node that works lane by lane.
    Real(Op),
    /// A node that reads a vector as a whole.
    Geometric(Op),
    Reciprocal,
    ReciprocalRoot,
    Width,
    Reflect,
    Refract,
    /// No node computes it.
    Hyperbolic,
}

pub struct Intrinsic {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    pub documentation: &'static str,
    lowering: Lowering,
}

macro_rules! intrinsics {
    ($($name:ident($($parameter:ident),*) $lowering:expr, $documentation:literal)*) => {
        /// In the order of their names.
        pub static ALL: &[Intrinsic] = {
            use {Lowering::*, Op::*};
            &[$(Intrinsic {
                name: stringify!($name),
                parameters: &[$(stringify!($parameter)),*],
                documentation: $documentation,
                lowering: $lowering,
            }),*]
        };
    };
}

intrinsics! {
    abs(x) Exact(Abs), "The absolute value."
    acos(x) Real(Arccosine), "The angle in radians whose cosine is `x`."
    asin(x) Real(Arcsine), "The angle in radians whose sine is `x`."
    atan(x) Real(Arctangent), "The angle in radians whose tangent is `x`."
    atan2(y, x) Real(Arctangent2), "The angle in radians of the point (`x`, `y`)."
    ceil(x) Real(Ceil), "The nearest whole number that is not below `x`."
    clamp(x, min, max) Exact(Clamp), "`x`, held between `min` and `max`."
    cos(cycles) Real(Cosine), "The cosine. It takes cycles, not radians: `cos(0.5)` is -1."
    cosh(x) Hyperbolic, "The hyperbolic cosine. No node computes it."
    cross(a, b) Geometric(CrossProduct), "The cross product of two `float3`s."
    ddx(x) Real(DDX), "How `x` changes from this pixel to the next one across."
    ddy(x) Real(DDY), "How `x` changes from this pixel to the next one down."
    distance(a, b) Geometric(Distance), "The length of `a - b`."
    dot(a, b) Geometric(DotProduct), "The dot product."
    exp(x) Real(Exponential), "e to the power `x`."
    exp2(x) Real(Exponential2), "2 to the power `x`."
    floor(x) Real(Floor), "The nearest whole number that is not above `x`."
    fmod(a, b) Real(Fmod), "The remainder of `a / b`, with the sign of `a`."
    frac(x) Real(Frac), "`x - floor(x)`."
    fwidth(x) Width, "`abs(ddx(x)) + abs(ddy(x))`. Five nodes."
    length(v) Geometric(Length), "The length of a vector."
    lerp(a, b, t) Real(LinearInterpolate), "`a` where `t` is 0, `b` where it is 1, and a straight line through both."
    log(x) Real(Logarithm), "The natural logarithm."
    log10(x) Real(Logarithm10), "The logarithm to base 10."
    log2(x) Real(Logarithm2), "The logarithm to base 2."
    max(a, b) Exact(Max), "The greater of the two."
    min(a, b) Exact(Min), "The lesser of the two."
    normalize(v) Geometric(Normalize), "The vector of length 1 that points the same way."
    pow(base, exponent) Real(Power), "`base` to the power `exponent`. The node counts a negative base as 0."
    rcp(x) Reciprocal, "`1 / x`."
    reflect(incident, normal) Reflect, "`incident` mirrored in a surface. Four nodes."
    refract(incident, normal, eta) Refract, "`incident` bent by a surface whose ratio of indices is `eta`."
    round(x) Real(Round), "The nearest whole number."
    rsqrt(x) ReciprocalRoot, "`1 / sqrt(x)`. Two nodes."
    saturate(x) Real(Saturate), "`x`, held between 0 and 1."
    sign(x) Exact(Sign), "-1, 0 or 1."
    sin(cycles) Real(Sine), "The sine. It takes cycles, not radians: `sin(0.25)` is 1."
    sinh(x) Hyperbolic, "The hyperbolic sine. No node computes it."
    smoothstep(min, max, x) Real(SmoothStep), "0 up to `min`, 1 from `max`, and a smooth curve between."
    sqrt(x) Real(SquareRoot), "The square root."
    step(edge, x) Real(Step), "1 where `x >= edge`, else 0."
    tan(cycles) Real(Tangent), "The tangent. It takes cycles, not radians."
    tanh(x) Hyperbolic, "The hyperbolic tangent. No node computes it."
    trunc(x) Real(Truncate), "`x` without its fraction."
}

pub fn find(name: &str) -> Option<&'static Intrinsic> {
    ALL.binary_search_by_key(&name, |intrinsic| intrinsic.name).ok().map(|position| &ALL[position])
}

/// The built-in that GLSL calls `name`.
pub fn glsl_name(name: &str) -> Option<&'static Intrinsic> {
    match name {
        "inversesqrt" => find("rsqrt"),
        _ => find(&crate::types::hlsl_spelling(name)?),
    }
}

impl Intrinsic {
    /// The node's pins, by which arguments can be named.
    pub fn pins(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        let op = match self.lowering {
            Lowering::Exact(op) | Lowering::Real(op) | Lowering::Geometric(op) => Some(op),
            _ => None,
        };
        op.into_iter().flat_map(|op| &stock(op.class_name()).pins.inputs).map(|pin| &*pin.name)
    }
}

impl Binder<'_> {
    pub(super) fn intrinsic(
        &mut self,
        intrinsic: &Intrinsic,
        arguments: &[Given],
        span: Span,
    ) -> Option<Number> {
        let (name, count) = (intrinsic.name, intrinsic.parameters.len());
        let values: SmallVec<[Value; 3]> =
            arguments.iter().map(|given| self.value(given.value)).collect();
        if intrinsic.lowering == Lowering::Hyperbolic {
            let error = DSH4246.at(span, format!("no material node computes `{name}`"));
            return self.refuse(error.note("a `/// @custom` function can"));
        }
        if arguments.len() != count {
            let message = format!(
                "`{name}({})` takes {count}, not {} arguments",
                intrinsic.parameters.join(", "),
                arguments.len()
            );
            return self.refuse(DSH4224.at(span, message));
        }
        if name == "lerp" && values.iter().any(|value| value.ty() == Type::Substrate) {
            let error = NOT_SUPPORTED.at(span, "`lerp` of Substrate values is not supported");
            return self.refuse(error.note("write `Substrate.Mix(a, b, t)`"));
        }
        let mut order: SmallVec<[Option<usize>; 3]> = (0..count).map(Some).collect();
        if arguments.iter().any(|given| given.key != Key::Next) {
            order = self
                .match_arguments(name, intrinsic.pins().map(|pin| [pin]), count, arguments)?
                .into_iter()
                .collect();
        }
        let beside = values.iter().map(Value::ty).find(|ty| matches!(ty, Type::Number(_, 2..)));
        let operands = order.into_iter().flatten().map(|given| {
            let span = self.span(arguments[given].value);
            Some((self.as_number(values[given].clone(), beside, &DSH4226, span)?, span))
        });
        let operands: SmallVec<[_; 3]> = operands.collect();
        let operands: SmallVec<[_; 3]> = operands.into_iter().collect::<Option<_>>()?;
        self.lower(intrinsic.lowering, &operands, span)
    }

    fn lower(
        &mut self,
        lowering: Lowering,
        operands: &[(Number, Span)],
        span: Span,
    ) -> Option<Number> {
        let numbers: SmallVec<[Number; 3]> = operands.iter().map(|operand| operand.0).collect();
        let first = Number { scalar: numbers[0].scalar.max(Scalar::Half), ..numbers[0] };
        let x = self.dynamic(first);
        let graph = &mut self.work.graph;
        let wire = match lowering {
            Lowering::Exact(op) => return self.lanewise(op, &numbers, span),
            Lowering::Real(op) => {
                let result = self.lanewise(op, &numbers, span)?;
                return Some(if result.scalar.is_integer() {
                    Number { scalar: Scalar::Float, ..result }
                } else {
                    result
                });
            }
            Lowering::Geometric(Op::CrossProduct) | Lowering::Reflect | Lowering::Refract => {
                return self.spatial(lowering, operands);
            }
            Lowering::Geometric(op) => return self.geometric(op, &numbers, span),
            Lowering::Reciprocal => graph.math_with_property(Op::Divide, 0, 1.0, x),
            Lowering::ReciprocalRoot => {
                let root = graph.math(Op::SquareRoot, &[x]);
                graph.math_with_property(Op::Divide, 0, 1.0, root)
            }
            Lowering::Width | Lowering::Hyperbolic => {
                let changes = [Op::DDX, Op::DDY].map(|op| graph.math(op, &[x]));
                let sizes = changes.map(|change| graph.math(Op::Abs, &[change]));
                graph.math(Op::Add, &sizes)
            }
        };
        Some(Number { wire, ..first })
    }

    fn geometric(&mut self, op: Op, operands: &[Number], span: Span) -> Option<Number> {
        let width = self.common_width(operands, span)?;
        let mut wires: SmallVec<[Wire; 2]> =
            operands.iter().map(|&operand| self.dynamic(operand)).collect();
        // The node spreads a scalar to its other operand, but can't know of a wider type.
        if wires.iter().all(|&wire| self.work.graph.graph().width(wire) == 1) {
            wires[0] = self.exact(Number { width, ..operands[0] });
        }
        let result = Number::new(self.work.graph.math(op, &wires), Scalar::Float, 1);
        Some(if op == Op::Normalize {
            Number { width, is_open: operands[0].is_open, ..result }
        } else {
            result
        })
    }

    /// The built-ins that take two `float3`s.
    fn spatial(&mut self, lowering: Lowering, operands: &[(Number, Span)]) -> Option<Number> {
        let wires = operands.iter().zip([3, 3, 1]).map(|(&(number, span), width)| {
            match self.convert(number.into(), Type::float(width), Site::Argument, span) {
                Value::Number(fitted) => Some(self.exact(fitted)),
                _ => None,
            }
        });
        let wires: SmallVec<[Wire; 3]> = wires.collect::<Option<_>>()?;
        let (graph, incident, normal) = (&mut self.work.graph, wires[0], wires[1]);
        let wire = match lowering {
            Lowering::Reflect => {
                let along = graph.math(Op::DotProduct, &[incident, normal]);
                let twice = graph.math_with_property(Op::Multiply, 1, 2.0, along);
                let offset = graph.math(Op::Multiply, &[twice, normal]);
                graph.math(Op::Subtract, &[incident, offset])
            }
            Lowering::Refract => refract(graph, incident, normal, wires[2]),
            _ => graph.math(Op::CrossProduct, &wires),
        };
        Some(Number::new(wire, Scalar::Float, 3))
    }
}

/// `k = 1 - eta² (1 - (n·i)²)`, then `k < 0 ? 0 : eta i - (eta (n·i) + √k) n`.
fn refract(graph: &mut swizzle_graph::Builder, incident: Wire, normal: Wire, eta: Wire) -> Wire {
    let cosine = graph.math(Op::DotProduct, &[normal, incident]);
    let [cosine_squared, eta_squared] = [cosine, eta].map(|x| graph.math(Op::Multiply, &[x, x]));
    let sine_squared = graph.math_with_property(Op::Subtract, 0, 1.0, cosine_squared);
    let bent = graph.math(Op::Multiply, &[eta_squared, sine_squared]);
    let k = graph.math_with_property(Op::Subtract, 0, 1.0, bent);
    let parts = [graph.math(Op::Multiply, &[eta, cosine]), graph.math(Op::SquareRoot, &[k])];
    let depth = graph.math(Op::Add, &parts);
    let parts =
        [graph.math(Op::Multiply, &[eta, incident]), graph.math(Op::Multiply, &[depth, normal])];
    let refracted = graph.math(Op::Subtract, &parts);
    let nothing = graph.math_with_property(Op::Multiply, 1, 0.0, incident);
    // The node's `B` is 0 while nothing is connected to it.
    let inputs = [(0, k), (2, refracted), (3, refracted), (4, nothing)];
    let inputs = inputs.map(|(pin, wire)| swizzle_graph::Input { pin, wire });
    graph.expression(swizzle_graph::Expression::stock("If"), inputs, 3).into()
}
