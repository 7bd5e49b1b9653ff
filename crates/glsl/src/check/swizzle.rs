//! Swizzles, and their messages: each points at the letter, says why, and offers the edit.

use swizzle_core::{
    Diagnostic, Edit, ScalarKind, Selector, Span, Swizzle, SwizzleError, SwizzleFault, SwizzleRules,
};

use super::Checker;
use crate::ast::Name;
use crate::language::feature;
use crate::{ExprId, ExprKind, Type, codes};

const RULES: SwizzleRules = SwizzleRules::GLSL;

impl Checker<'_> {
    #[inline]
    pub(super) fn swizzle(
        &mut self,
        base: ExprId,
        kind: ScalarKind,
        width: u8,
        name: Name,
        span: Span,
    ) -> ExprId {
        let selector = match RULES.parse(self.name(name.symbol), width) {
            Ok(selector) => selector,
            Err(error) => return self.fail(self.bad_selector(error, name, self.ty(base), width)),
        };
        let ty = Type::with_width(kind, selector.swizzle.width());
        if width == 1 {
            self.scalar_swizzle(base, ty, selector, name.span, span);
        }
        let expr = self.push(ExprKind::Swizzle { base, selector }, ty, span);
        self.fold(expr, &[base], true, |values, result| {
            result.extend(selector.swizzle.lanes().map(|lane| values[0][usize::from(lane)]))
        })
    }

    #[cold]
    fn bad_selector(
        &self,
        SwizzleError { position, fault }: SwizzleError,
        name: Name,
        ty: Type,
        width: u8,
    ) -> Diagnostic {
        let text = self.name(name.symbol);
        // Where a macro spelled the selector, its letters have no places of their own.
        let letters = |count| {
            if name.span.len() == text.len() { name.span.slice(position, count) } else { name.span }
        };
        let (letter, type_name) = (&text[position..=position], self.type_name(ty));
        let diagnostic = match fault {
            SwizzleFault::UnknownLetter => codes::SWIZZLE_UNKNOWN_LETTER
                .at(letters(1), format!("`{type_name}` has no `.{text}`: `{letter}` names no lane"))
                .note("the lanes are `xyzw`, `rgba` or `stpq`, in lower case"),
            SwizzleFault::MixedSets { first, found } => codes::SWIZZLE_MIXED_SETS
                .at(letters(1), format!("`.{text}` mixes two sets of letters"))
                .label(
                    letters(1),
                    format!(
                        "`{letter}` is from `{}`, and `{}` is from `{}`",
                        found.letters(),
                        &text[..1],
                        first.letters()
                    ),
                ),
            SwizzleFault::OutOfRange { set, lane } => codes::SWIZZLE_OUT_OF_RANGE
                .at(letters(1), format!("`{type_name}` has no lane `{letter}`"))
                .label(
                    letters(1),
                    format!(
                        "`{letter}` is lane {} of 4, and `{type_name}` has only `{}`",
                        lane + 1,
                        &set.letters()[..width.into()]
                    ),
                ),
            SwizzleFault::TooLong => codes::SWIZZLE_TOO_LONG.at(
                letters(text.len() - position),
                format!("`.{text}` picks {} lanes, and a vector has at most 4", text.len()),
            ),
        };
        let repair = match fault {
            SwizzleFault::TooLong => RULES.repair(&text[..4], width),
            SwizzleFault::OutOfRange { set, .. } => RULES.repair(text, 4).and_then(|wide| {
                Swizzle::from_lanes(wide.swizzle.lanes().filter(|&lane| lane < width))
                    .map(|kept| kept.spelled(set))
            }),
            _ => RULES.repair(text, width),
        };
        match repair {
            Some(repair) => diagnostic
                .suggest(format!("write `.{repair}`"), [Edit::new(name.span, repair.to_string())]),
            None => diagnostic,
        }
    }

    #[cold]
    fn scalar_swizzle(
        &mut self,
        base: ExprId,
        ty: Type,
        selector: Selector,
        letters: Span,
        span: Span,
    ) {
        let (operand, name) = (self.span(base), self.type_name(ty));
        let diagnostic = if self.allows(&feature::PACK_420) {
            codes::SCALAR_SWIZZLE
                .at(letters, "a scalar's swizzle will not port to GLSL ES or to GLSL before 4.20")
        } else {
            let message = format!(
                "`{}` is a scalar, which {} cannot swizzle",
                self.type_name(self.ty(base)),
                self.language.version
            );
            codes::SWIZZLE_OF_SCALAR.at(letters, message)
        };
        // Any parentheses around the operand go, with the dot and the letters.
        let (before, after) =
            (Span::new(span.start, operand.start), Span::new(operand.end, span.end));
        let needs_parentheses = matches!(self.module[base].kind, ExprKind::Sequence { .. });
        let diagnostic = match selector.swizzle.width() {
            1 if before.is_empty() => {
                diagnostic.fix(format!("remove `.{selector}`"), [Edit::new(after, "")])
            }
            _ if needs_parentheses => diagnostic.note(format!("write `{name}(…)`")),
            _ => diagnostic.fix(
                format!("write `{name}(…)`"),
                [Edit::new(before, format!("{name}(")), Edit::new(after, ")")],
            ),
        };
        self.add(diagnostic.relying_on(operand));
    }

    /// For a target whose `selector`, which ends `span`, names a lane twice.
    #[cold]
    pub(super) fn repeated_lane(&self, selector: Selector, span: Span) -> Diagnostic {
        let swizzle = selector.swizzle;
        let second = swizzle.first_repeat().unwrap_or(0);
        let lane = swizzle.get(second);
        let letter_at = |position: u8| {
            Span::at(span.end.saturating_sub((swizzle.width() - position).into()).max(span.start))
                .slice(0, 1)
        };
        let message = format!(
            "`.{selector}` names `{}` twice, so it cannot be written",
            selector.set.letter(lane)
        );
        codes::SWIZZLE_REPEATED_LANE
            .at(letter_at(second), message)
            .label(letter_at(swizzle.position_of(lane).unwrap_or(0)), "first named here")
            .note("a swizzle may repeat a lane only where it is read")
    }

    /// For `v.xy = vec3(…)`.
    pub(super) fn lane_count_mismatch(&self, target: ExprId, value: ExprId) -> Option<Diagnostic> {
        let ExprKind::Swizzle { selector, .. } = self.module[target].kind else { return None };
        let wanted = selector.swizzle.width();
        let given = self.ty(value).width().filter(|&given| given != wanted)?;
        let message = format!(
            "`.{selector}` is {}, and this `{}` has {given}",
            crate::count(wanted.into(), "lane"),
            self.type_name(self.ty(value))
        );
        let diagnostic = codes::SWIZZLE_LANE_COUNT
            .at(self.span(value), message)
            .label(self.span(target), "the target");
        Some(self.with_conversion_hint(diagnostic, &[(value, self.ty(target))]))
    }
}
