//! Finding every use of a variable or a member, and rewriting it as lanes of another.

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::{Edit, FileId, LetterSet, Selector, Site, Span, Swizzle, raw};
use swizzle_glsl::builtins::Role;
use swizzle_glsl::{Definition, ExprId, ExprKind, StructId, Type, VariableId};

use super::{Readers, Refusal, Unit, UnitState};
use crate::TextHolders;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Named {
    Variable(VariableId),
    Member(StructId, u32),
}

/// The uses of the inputs, outputs and members of one shader.
pub(super) struct Uses<'a> {
    pub unit: Unit<'a>,
    pub readers: &'a dyn Readers,
    /// All the units of the project, and the position of this one.
    units: &'a [Unit<'a>],
    position: usize,
    holders: &'a TextHolders,
    /// The words of the macros, each with a macro that has it.
    in_macros: FxHashMap<&'a str, Span>,
    expressions: FxHashMap<Named, Vec<ExprId>>,
    /// The swizzle that is applied to an expression.
    swizzles: FxHashMap<ExprId, (Selector, Span)>,
    /// What is passed to `interpolateAt…`, which takes no swizzle in most versions.
    interpolants: FxHashSet<VariableId>,
    /// How often each is named outside its declaration, in expressions or not.
    mentions: FxHashMap<Named, usize>,
}

impl<'a> Uses<'a> {
    pub fn new(
        units: &'a [Unit<'a>],
        position: usize,
        holders: &'a TextHolders,
        readers: &'a dyn Readers,
    ) -> Uses<'a> {
        let unit = units[position];
        let module = unit.shader.module;
        let mut uses = Uses {
            unit,
            readers,
            units,
            position,
            holders,
            in_macros: FxHashMap::default(),
            expressions: FxHashMap::default(),
            swizzles: FxHashMap::default(),
            interpolants: FxHashSet::default(),
            mentions: FxHashMap::default(),
        };
        if !unit.is_asked_for() {
            return uses;
        }
        for definition in &module.preprocessing.macros {
            let words = raw::words(unit.shader.text(definition.extent));
            uses.in_macros.extend(words.map(|word| (word.text, definition.span)));
        }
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
            && self.unit.skipped.mention_of(name).is_none()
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
        let name_spans = || self.of(named).iter().map(|&expr| self.name_span(expr, name));
        let in_macro = || name_spans().find(|&span| preprocessing.macro_use_in(span).is_some());
        let reason = if unit.state != UnitState::Editable {
            "a script or the build fills in part of the shader, which may use it".into()
        } else if let Some(span) = self.in_macros.get(name).copied().or_else(in_macro) {
            format!("it is used inside a macro, at {}", unit.mention(span))
        } else if let Some(place) = unit.skipped.possible_mention_of(name) {
            format!("an inactive `#if` branch may use it, at {place}")
        } else if matches!(named, Named::Variable(variable) if self.interpolants.contains(&variable))
        {
            "it is passed to an `interpolateAt` function".into()
        } else if self.mentions.get(&named).is_some_and(|&count| count > self.of(named).len()) {
            "it is given a qualifier in a statement of its own".into()
        } else if let Some(span) = name_spans().find(|&span| shader.text(span) != name) {
            format!("its name is split across lines, at {}", unit.mention(span))
        } else {
            // Every shader that has the file of a block has the block, and means the same by it.
            let shared = match named {
                Named::Member(block, _) => unit.file_with(shader.module[block].body),
                Named::Variable(_) => None,
            };
            return name_spans().try_for_each(|span| {
                self.require_editable(span, shared, "used")?;
                self.require_same_meaning(named, span)
            });
        };
        Err(reason)
    }

    /// Refuses a use in text that another shader has too, where the name may be something else.
    fn require_same_meaning(&self, named: Named, used: Span) -> Result<(), Refusal> {
        let shader = self.unit.shader;
        let Some(site) = Site::of(shader.sources, used) else { return Ok(()) };
        let block = match named {
            Named::Member(block, _) => Site::of(shader.sources, shader.module[block].span),
            Named::Variable(_) => None,
        };
        let has_block =
            |other| block.iter().flat_map(|it| self.holders.of(it)).any(|it| it == other);
        match self.holders.of(&site).find(|&it| it != self.position && !has_block(it)) {
            Some(other) => {
                let Unit { shader, text, .. } = self.units[other];
                let place = self.units[other].mention(shader.sources[text].span());
                Err(format!("it is used at {site}, in text that the shader at {place} has too"))
            }
            None => Ok(()),
        }
    }

    /// Refuses text that is neither this shader's own nor in the include `shared`, or that a script
    /// looks for. `verb` says what is there.
    pub fn require_editable(
        &self,
        span: Span,
        shared: Option<FileId>,
        verb: &str,
    ) -> Result<(), Refusal> {
        self.unit.require_own(span, shared, verb)?;
        let site = Site::of(self.unit.shader.sources, span);
        site.and_then(|site| self.readers.against_editing(&site)).map_or(Ok(()), Err)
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
