//! Finding every use of a variable or a member, and rewriting it as lanes of another.

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::word::is_word_letter;
use swizzle_core::{Edit, LetterSet, Selector, Span, Swizzle};
use swizzle_glsl::builtins::Role;
use swizzle_glsl::{Definition, ExprId, ExprKind, StructId, Type, VariableId};

use super::{Refusal, Unit};
use crate::Shader;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Named {
    Variable(VariableId),
    Member(StructId, u32),
}

/// The uses of the inputs, outputs and members of one shader.
pub(super) struct Uses<'a> {
    pub unit: Unit<'a>,
    /// The words of the branches that conditionals skipped.
    pub inactive: FxHashSet<&'a str>,
    in_macros: FxHashSet<&'a str>,
    expressions: FxHashMap<Named, Vec<ExprId>>,
    /// The swizzle that is applied to an expression.
    swizzles: FxHashMap<ExprId, (Selector, Span)>,
    /// What is passed to `interpolateAt…`, which takes no swizzle in most versions.
    interpolants: FxHashSet<VariableId>,
    /// How often each is named outside its declaration, in expressions or not.
    mentions: FxHashMap<Named, usize>,
}

/// The words in the text under `spans`, comments included.
fn words<'a>(shader: Shader<'a>, spans: impl Iterator<Item = Span>) -> FxHashSet<&'a str> {
    spans.flat_map(|span| shader.text(span).split(|c| !is_word_letter(c))).collect()
}

impl<'a> Uses<'a> {
    pub fn new(unit: Unit<'a>) -> Uses<'a> {
        let module = unit.shader.module;
        let mut uses = Uses {
            unit,
            inactive: words(unit.shader, module.preprocessing.inactive.iter().copied()),
            in_macros: words(unit.shader, module.preprocessing.macros.iter().map(|it| it.extent)),
            expressions: FxHashMap::default(),
            swizzles: FxHashMap::default(),
            interpolants: FxHashSet::default(),
            mentions: FxHashMap::default(),
        };
        for (id, expr) in module.expressions.iter() {
            match expr.kind {
                ExprKind::Variable(variable) if module[variable].storage.is_varying() => {
                    uses.expressions.entry(Named::Variable(variable)).or_default().push(id)
                }
                ExprKind::Member { base, index } => {
                    if let Type::Struct(owner) = module[base].ty {
                        uses.expressions.entry(Named::Member(owner, index)).or_default().push(id);
                    }
                }
                ExprKind::Swizzle { base, selector } => {
                    _ = uses.swizzles.insert(base, (selector, expr.span))
                }
                ExprKind::Builtin { overload, arguments }
                    if module[overload]
                        .parameters
                        .first()
                        .is_some_and(|it| it.role == Role::Interpolant) =>
                {
                    uses.interpolants.extend(module.root_variable(module[arguments][0]));
                }
                _ => {}
            }
        }
        for reference in module.index.references.iter().filter(|it| !it.declares) {
            let named = match reference.definition {
                Definition::Variable(variable) => Named::Variable(variable),
                Definition::Member(owner, index) => Named::Member(owner, index),
                _ => continue,
            };
            *uses.mentions.entry(named).or_default() += 1;
        }
        uses
    }

    /// Whether a new variable could be called `name`, in every configuration.
    pub fn is_free(&self, name: &str) -> bool {
        let module = self.unit.shader.module;
        swizzle_glsl::is_free_name(name, &module.language)
            && module.names.get(name).is_none()
            && !self.inactive.contains(name)
    }

    fn of(&self, named: Named) -> &[ExprId] {
        self.expressions.get(&named).map_or(&[], Vec::as_slice)
    }

    /// The name at the end of the expression `expr`.
    fn name_span(&self, expr: ExprId, name: &str) -> Span {
        let span = self.unit.shader.module[expr].span;
        Span::new(span.end.saturating_sub(name.len() as u32).max(span.start), span.end)
    }

    /// Refuses unless every use of `name`, in every configuration, can be rewritten.
    pub fn check(&self, named: Named, name: &str) -> Result<(), Refusal> {
        let (unit, shader) = (self.unit, self.unit.shader);
        let preprocessing = &shader.module.preprocessing;
        let is_in_macro =
            |&expr: &ExprId| preprocessing.macro_use_in(self.name_span(expr, name)).is_some();
        let reason = if !unit.is_whole {
            "a script fills in part of the shader, which may use it"
        } else if self.in_macros.contains(name) || self.of(named).iter().any(is_in_macro) {
            "it is used inside a macro"
        } else if self.inactive.contains(name) {
            "it is named in an inactive `#if` branch"
        } else if matches!(named, Named::Variable(variable) if self.interpolants.contains(&variable))
        {
            "it is passed to an `interpolateAt` function"
        } else if self.mentions.get(&named).is_some_and(|&count| count > self.of(named).len()) {
            "it is given a qualifier in a statement of its own"
        } else if self.of(named).iter().any(|&expr| shader.text(self.name_span(expr, name)) != name)
        {
            "its name is split across lines"
        } else {
            return self
                .of(named)
                .iter()
                .try_for_each(|&expr| unit.require_own(self.name_span(expr, name), "used"));
        };
        Err(reason.into())
    }

    /// The edits that make each use of `name` the `lanes` of `vector`. A swizzle of it stays one swizzle.
    pub fn rewrite(&self, named: Named, name: &str, vector: &str, lanes: Swizzle) -> Vec<Edit> {
        let shader = self.unit.shader;
        let edit = |&expr: &ExprId| {
            let span = self.name_span(expr, name);
            let following = self.swizzles.get(&expr).and_then(|&(selector, whole)| {
                let letters = shader.selector_span(whole, selector.swizzle.width())?;
                (letters.start == span.end && shader.is_plain(span.to(letters)))
                    .then_some((selector, letters))
            });
            match following {
                Some((selector, letters)) => Edit::new(
                    span.to(letters),
                    format!("{vector}.{}", lanes.then(selector.swizzle).spelled(selector.set)),
                ),
                None => Edit::new(span, lanes_of(vector, lanes)),
            }
        };
        self.of(named).iter().map(edit).collect()
    }
}

/// `vector.xy`
pub(super) fn lanes_of(vector: &str, lanes: Swizzle) -> String {
    format!("{vector}.{}", lanes.spelled(LetterSet::Xyzw))
}
