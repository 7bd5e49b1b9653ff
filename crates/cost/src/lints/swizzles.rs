//! Lints on swizzles, and on what could be one.

use swizzle_core::{Diagnostic, Edit, LetterSet, Selector, Span, Swizzle, count};
use swizzle_glsl::{ExprId, ExprKind, ExprList, Module, Type};

use crate::{Shader, codes, has_comment};

/// One or more swizzles in a row.
struct Chain {
    base: ExprId,
    /// Innermost first.
    steps: Vec<(Selector, Span)>,
    /// All the steps as one.
    swizzle: Swizzle,
    span: Span,
}

/// `expr` as it is written, whether or not it was folded.
fn unfolded(module: &Module, expr: ExprId) -> ExprId {
    match module[expr].kind {
        ExprKind::Constant { source: Some(source), .. } | ExprKind::Specialized { source, .. } => {
            source
        }
        _ => expr,
    }
}

fn chains(module: &Module) -> impl Iterator<Item = Chain> {
    let mut is_inner = vec![false; module.expressions.len()];
    // An operand comes before its user, so going backwards meets each chain at its last step.
    module.expressions.ids().rev().filter_map(move |last| {
        let (mut base, mut steps) = (last, Vec::new());
        while let ExprKind::Swizzle { base: inner, selector } = module[base].kind
            && !std::mem::replace(&mut is_inner[base.index()], true)
        {
            steps.push((selector, module[base].span));
            base = unfolded(module, inner);
        }
        steps.reverse();
        let swizzle = steps.iter().map(|step| step.0.swizzle).reduce(Swizzle::then)?;
        Some(Chain { base, steps, swizzle, span: module[last].span })
    })
}

/// How many swizzles in the user's text cost nothing.
pub fn free_swizzles(shader: Shader) -> usize {
    let free = chains(shader.module).filter(|chain| {
        shader.is_users(chain.span) && wide_shuffle(shader.module, chain).is_none()
    });
    free.map(|chain| chain.steps.len()).sum()
}

pub(super) fn check(shader: Shader, diagnostics: &mut Vec<Diagnostic>) {
    let module = shader.module;
    for chain in chains(module) {
        let needless = redundant(shader, &chain).or_else(|| letters(shader, &chain));
        diagnostics.extend(needless.map(|it| it.relying_on(module[chain.base].span)));
        diagnostics.extend(wide_shuffle(module, &chain));
    }
    for (_, expr) in module.expressions.iter() {
        match expr.kind {
            ExprKind::Construct(arguments) => {
                diagnostics.extend(constructor(shader, arguments, expr.ty, expr.span))
            }
            ExprKind::Index { base, index }
                if matches!(module[base].ty, Type::Vector(..)) && !is_fixed(module, index) =>
            {
                let message = format!(
                    "this `{}` is indexed at run time, which may move it to memory",
                    module.type_name(module[base].ty)
                );
                diagnostics.push(codes::RUNTIME_VECTOR_INDEX.at(expr.span, message));
            }
            _ => {}
        }
    }
}

fn is_fixed(module: &Module, expr: ExprId) -> bool {
    matches!(module[expr].kind, ExprKind::Constant { .. } | ExprKind::Specialized { .. })
}

/// What a macro spells is not reported: it may be needed where the macro is given other vectors.
fn redundant(shader: Shader, chain: &Chain) -> Option<Diagnostic> {
    let ty @ Type::Vector(_, width) = shader.module[chain.base].ty else { return None };
    let is_identity = chain.swizzle.is_identity(width);
    if !is_identity && chain.steps.len() == 1 {
        return None;
    }
    let spans: Vec<_> = chain
        .steps
        .iter()
        .map(|&(selector, span)| shader.selector_span(span, selector.swizzle.width()))
        .collect::<Option<_>>()?;
    let (whole, composed) =
        (spans[0].to(spans[spans.len() - 1]), chain.swizzle.spelled(chain.steps[0].0.set));
    let mut edits: Vec<_> = spans.iter().map(|&span| Edit::new(span, "")).collect();
    Some(if is_identity {
        codes::REDUNDANT_SWIZZLE
            .at(whole, format!("this gives back the same `{}`", shader.module.type_name(ty)))
            .fix("remove it", edits)
    } else {
        edits[0].text = format!(".{composed}");
        codes::REDUNDANT_SWIZZLE
            .at(whole, format!("these {} swizzles are one", spans.len()))
            .fix(format!("write `.{composed}`"), edits)
    })
}

/// The letters that the words of a name call for.
fn intended_letters(name: &str) -> Option<(LetterSet, &'static str)> {
    let spaced: String = name
        .chars()
        .zip(std::iter::once(' ').chain(name.chars()))
        .flat_map(|(this, previous)| {
            let starts_word = this.is_uppercase() && previous.is_lowercase();
            starts_word.then_some(' ').into_iter().chain([if this.is_alphabetic() {
                this.to_ascii_lowercase()
            } else {
                ' '
            }])
        })
        .collect();
    match spaced.split_whitespace().collect::<Vec<_>>()[..] {
        [.., "color" | "colour" | "albedo" | "tint" | "rgb" | "rgba"] => {
            Some((LetterSet::Rgba, "a colour"))
        }
        [.., "uv" | "texcoord" | "texcoords"] | [.., "tex", "coord" | "coords"] => {
            Some((LetterSet::Stpq, "a texture coordinate"))
        }
        _ => None,
    }
}

fn letters(shader: Shader, chain: &Chain) -> Option<Diagnostic> {
    let (module, (selector, span)) = (shader.module, chain.steps[0]);
    let name = match module[chain.base].kind {
        ExprKind::Variable(id) => module.variable_name(id),
        ExprKind::Member { base, index } => match module[base].ty {
            Type::Struct(id) => &module[module[id].members[index as usize].name],
            _ => return None,
        },
        _ => return None,
    };
    let (set, what) = intended_letters(name).filter(|&(set, _)| set != selector.set)?;
    let (span, respelled) =
        (shader.selector_span(span, selector.swizzle.width())?, selector.swizzle.spelled(set));
    let diagnostic =
        codes::SWIZZLE_LETTERS.at(span, format!("`{name}` is {what}, which `.{selector}` hides"));
    Some(
        diagnostic.fix(format!("write `.{respelled}`"), [Edit::new(span, format!(".{respelled}"))]),
    )
}

/// The model: a register holds two 64-bit lanes, and a lane moves unless it keeps its position.
fn wide_shuffle(module: &Module, chain: &Chain) -> Option<Diagnostic> {
    let ty = module[chain.base].ty;
    let width = ty.width().filter(|_| {
        ty.scalar().is_some_and(|kind| kind.bits() == 64) && chain.swizzle.width() > 1
    })?;
    let moved = chain.swizzle.lanes().zip(0..).filter(|(lane, position)| lane != position);
    let crossing = moved.clone().filter(|(lane, position)| lane / 2 != position / 2).count();
    let moved = Some(moved.count()).filter(|&moved| moved > 0)?;
    let registers = usize::from(width.div_ceil(2) + chain.swizzle.width().div_ceil(2));
    let message =
        format!("this moves {} of a `{}`", count(moved, "64-bit lane"), module.type_name(ty));
    let model = format!(
        "in a model of 128-bit registers, it holds {registers} and moves {} from one to another",
        count(crossing, "lane")
    );
    Some(codes::WIDE_SHUFFLE.at(chain.span, message).note(model))
}

/// The vector that `argument` takes lanes from, and those lanes, if reading it twice is harmless.
fn lanes_of(module: &Module, argument: ExprId) -> Option<(ExprId, Swizzle, Option<LetterSet>)> {
    let argument = unfolded(module, argument);
    let (base, swizzle, set) = match module[argument].kind {
        ExprKind::Swizzle { base, selector } => (base, selector.swizzle, Some(selector.set)),
        ExprKind::Index { base, index } if matches!(module[base].ty, Type::Vector(..)) => {
            (base, Swizzle::lane(module.value_of(index)?[0].bits() as u8), None)
        }
        _ => (argument, Swizzle::identity(module[argument].ty.width()?), None),
    };
    let is_place = |part: ExprId| {
        module[part].kind.whole().is_some()
            || matches!(module[part].kind, ExprKind::Variable(_) | ExprKind::Constant { .. })
    };
    let is_vector =
        matches!(module[base].ty, Type::Vector(..)) && module.root_variable(base).is_some();
    (is_vector && module.parts(base).all(is_place)).then_some((base, swizzle, set))
}

fn constructor(shader: Shader, arguments: ExprList, ty: Type, span: Span) -> Option<Diagnostic> {
    let module = shader.module;
    let (Type::Vector(kind, width), arguments @ [_, _, ..]) = (ty, &module[arguments]) else {
        return None;
    };
    let parts: Vec<_> = arguments.iter().map(|&it| lanes_of(module, it)).collect::<Option<_>>()?;
    let (base, text) = (parts[0].0, shader.text(module[parts[0].0].span));
    let is_one_vector = module[base].ty.scalar() == Some(kind)
        && parts.iter().all(|part| shader.text(module[part.0].span) == text);
    if !is_one_vector || !shader.is_plain(span) || shader.text(span).starts_with('{') {
        return None;
    }
    let swizzle =
        Swizzle::from_lanes(parts.iter().flat_map(|part| part.1.lanes()).take(width.into()))?;
    let selector = swizzle.spelled(parts.iter().find_map(|part| part.2).unwrap_or(LetterSet::Xyzw));
    let replacement = if module[base].ty.width().is_some_and(|own| swizzle.is_identity(own)) {
        text.to_owned()
    } else {
        format!("{text}.{selector}")
    };
    let diagnostic =
        codes::CONSTRUCTOR_SWIZZLE.at(span, format!("this constructor is `{replacement}`"));
    Some(if has_comment(shader.text(span)) {
        diagnostic
    } else {
        diagnostic
            .fix(format!("write `{replacement}`"), [Edit::new(span, replacement)])
            .relying_on(span)
    })
}
