//! Choosing between overloads, and saying why none fits.

use smallvec::SmallVec;
use swizzle_core::{Diagnostic, Span};

use super::Checker;
use super::call::Callee;
use crate::builtins::{ParameterType, Role};
use crate::language::feature;
use crate::{ArraySize, Direction, ExprId, Storage, VariableId, codes};

/// A parameter of either kind of callee.
#[derive(Clone, Copy)]
struct Slot {
    ty: ParameterType,
    direction: Direction,
    optional: bool,
}

/// How far each argument is from its parameter.
type Distances = SmallVec<[u8; 16]>;

impl Checker<'_> {
    /// The best of `candidates`. The error is `None` where there is nothing new to report.
    pub(super) fn choose(
        &self,
        name: &str,
        candidates: &[Callee],
        arguments: &[ExprId],
        span: Span,
    ) -> Result<Callee, Option<Box<Diagnostic>>> {
        if candidates.is_empty() || arguments.iter().any(|&it| self.ty(it).is_error()) {
            return Err(None);
        }
        let viable: SmallVec<[_; 8]> = candidates
            .iter()
            .filter_map(|&it| Some((it, self.distances(it, arguments)?)))
            .collect();
        let is_ranked = self.allows(&feature::DESKTOP_GPU_SHADER5)
            || self.allows(&feature::FLOAT64)
            || self.allows(&feature::EXPLICIT_TYPES);
        let beats = |(callee, own): &(Callee, Distances), (other, theirs): &(Callee, Distances)| {
            let is_no_worse = own.iter().zip(theirs).all(|(own, theirs)| own <= theirs);
            // Of two that fit alike, a built-in gives way: it was overridden, or is listed twice.
            callee == other
                || (is_no_worse
                    && (matches!(other, Callee::Builtin(_)) || (is_ranked && own != theirs)))
        };
        match viable.iter().find(|candidate| viable.iter().all(|other| beats(candidate, other))) {
            Some(&(callee, _)) => Ok(callee),
            None if self.report.is_silent() => Err(None),
            None if viable.is_empty() => {
                Err(Some(Box::new(self.no_overload(name, candidates, arguments, span))))
            }
            None => {
                let message = format!(
                    "`{name}({})` fits several overloads equally well",
                    self.type_list(arguments)
                );
                let tied: Vec<_> = viable.iter().map(|it| it.0).collect();
                Err(Some(Box::new(self.listing(codes::AMBIGUOUS_CALL.at(span, message), &tied))))
            }
        }
    }

    fn slot(&self, callee: Callee, position: usize) -> Option<Slot> {
        Some(match callee {
            Callee::Builtin(id) => {
                let parameter = self.module[id].parameters.get(position)?;
                Slot {
                    ty: parameter.ty,
                    direction: parameter.role.direction(),
                    optional: parameter.optional,
                }
            }
            Callee::User(id) => {
                let parameter = *self.module[id].parameters.get(position)?;
                Slot {
                    ty: ParameterType::Plain(self.module[parameter].ty),
                    direction: self.direction(parameter),
                    optional: false,
                }
            }
        })
    }

    pub(super) fn direction(&self, parameter: VariableId) -> Direction {
        match self.module[parameter].storage {
            Storage::Parameter(direction) => direction,
            _ => Direction::In,
        }
    }

    fn slot_distance(&self, slot: Slot, argument: ExprId) -> Option<u8> {
        let argument = self.ty(argument);
        match (slot.ty, slot.direction) {
            (ParameterType::Array(element, count), _) => self
                .module
                .types
                .as_array(argument)
                .filter(|it| it.element == element && it.size == ArraySize::Fixed(count.into()))
                .map(|_| 0),
            (ParameterType::Any(class), _) => self.is_of_class(argument, class).then_some(0),
            (ParameterType::Plain(ty), Direction::In) => self.distance(argument, ty),
            (ParameterType::Plain(ty), Direction::Out) => self.distance(ty, argument),
            (ParameterType::Plain(ty), Direction::InOut) => {
                self.distance(argument, ty).and(self.distance(ty, argument))
            }
        }
    }

    fn takes_count(&self, callee: Callee, count: usize) -> bool {
        let is_variadic = matches!(callee, Callee::Builtin(id) if self.module[id].parameters.last().is_some_and(|it| it.role == Role::Rest));
        self.slot(callee, count).is_none_or(|next| next.optional)
            && (count == 0 || is_variadic || self.slot(callee, count - 1).is_some())
    }

    /// Each argument with its parameter.
    fn pairs<'s>(
        &'s self,
        callee: Callee,
        arguments: &'s [ExprId],
    ) -> impl Iterator<Item = (Slot, ExprId)> {
        arguments
            .iter()
            .enumerate()
            .map_while(move |(position, &argument)| Some((self.slot(callee, position)?, argument)))
    }

    fn distances(&self, callee: Callee, arguments: &[ExprId]) -> Option<Distances> {
        let each = self
            .pairs(callee, arguments)
            .map(|(slot, argument)| self.slot_distance(slot, argument));
        self.takes_count(callee, arguments.len()).then(|| each.collect())?
    }

    fn type_list(&self, arguments: &[ExprId]) -> String {
        arguments.iter().map(|&it| self.type_name(self.ty(it))).collect::<Vec<_>>().join(", ")
    }

    #[cold]
    fn no_overload(
        &self,
        name: &str,
        candidates: &[Callee],
        arguments: &[ExprId],
        span: Span,
    ) -> Diagnostic {
        let misfits = |callee| {
            self.pairs(callee, arguments)
                .filter(|&(slot, argument)| self.slot_distance(slot, argument).is_none())
        };
        let weight = |(slot, argument): (Slot, ExprId)| match slot.ty {
            ParameterType::Plain(ty) if ty.width().is_none() => 16,
            ParameterType::Plain(ty) if ty.width() == self.ty(argument).width() => 1,
            _ => 4,
        };
        let mut nearest = candidates.to_vec();
        nearest.sort_by_cached_key(|&callee| {
            (!self.takes_count(callee, arguments.len()), misfits(callee).map(weight).sum::<usize>())
        });
        if !self.takes_count(nearest[0], arguments.len()) {
            let message =
                format!("`{name}` cannot take {}", crate::count(arguments.len(), "argument"));
            return self.listing(codes::ARGUMENT_COUNT.at(span, message), &nearest);
        }
        let mut diagnostic = codes::NO_MATCHING_OVERLOAD
            .at(span, format!("`{name}` cannot take `({})`", self.type_list(arguments)));
        if let Some((Slot { ty: ParameterType::Plain(wanted), .. }, argument)) =
            misfits(nearest[0]).next()
        {
            let label = format!(
                "this is `{}` where `{}` would fit",
                self.type_name(self.ty(argument)),
                self.type_name(wanted)
            );
            diagnostic = self.with_conversion_hint(
                diagnostic.label(self.span(argument), label),
                &[(argument, wanted)],
            );
        }
        self.listing(diagnostic, &nearest)
    }

    /// Shows the first few of `candidates`.
    fn listing(&self, diagnostic: Diagnostic, candidates: &[Callee]) -> Diagnostic {
        const SHOWN: usize = 3;
        let listed =
            candidates.iter().take(SHOWN).fold(diagnostic, |diagnostic, &callee| match callee {
                Callee::Builtin(id) => diagnostic.note(format!("there is `{}`", self.module[id])),
                Callee::User(id) => diagnostic.label(self.module[id].span, "an overload"),
            });
        if candidates.len() > SHOWN {
            listed.note(format!("and {} more", candidates.len() - SHOWN))
        } else {
            listed
        }
    }
}
