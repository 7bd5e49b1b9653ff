//! What names stand for. A lookup is one index into a vector.

use swizzle_core::{Arena, Code, Diagnostic, Edit, Id, Span, Symbol, nearest_name};

use super::Checker;
use crate::ast::Name;
use crate::builtins::{self, BuiltinFunction};
use crate::{
    Definition, FunctionId, Precision, Reference, StructId, Type, VariableId, Visibility, codes,
    keyword,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Variable(VariableId),
    /// A member of a block that has no instance name.
    Member(VariableId, u32),
    Type(Type),
    /// Some overloads; see [`Slot::last_function`].
    Function(FunctionId),
    /// The name of a block, which can be used for nothing else.
    Block(StructId),
}

/// A built-in function with its overloads, which stand together in the module.
#[derive(Clone, Copy)]
pub struct Expanded {
    pub function: &'static BuiltinFunction,
    pub first: u32,
    pub end: u32,
}

/// All that is known about one name.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    /// Its innermost binding.
    binding: Option<Id<Binding>>,
    pub last_function: Option<FunctionId>,
    pub builtin_variable: Option<VariableId>,
    builtin_function: Option<Id<Expanded>>,
}

#[derive(Clone, Copy)]
pub struct Binding {
    name: Symbol,
    pub meaning: Meaning,
    pub span: Span,
    shadows: Option<Id<Binding>>,
}

#[derive(Clone, Copy, Default)]
struct Frame {
    bindings: usize,
    precisions: usize,
}

#[derive(Default)]
pub struct Scopes {
    slots: Vec<Slot>,
    bindings: Vec<Binding>,
    /// The default precisions in force, innermost last.
    pub precisions: Vec<(Type, Precision)>,
    frames: Vec<Frame>,
    expanded: Arena<Expanded>,
    /// The bindings whose scopes have yet to end, with their positions in the index.
    visible: Vec<(usize, usize)>,
}

impl Scopes {
    pub fn is_global(&self) -> bool {
        self.frames.is_empty()
    }

    #[inline]
    pub fn slot(&self, name: Symbol) -> Slot {
        self.slots.get(name.index()).copied().unwrap_or_default()
    }

    #[inline]
    pub fn slot_mut(&mut self, name: Symbol) -> &mut Slot {
        if self.slots.len() <= name.index() {
            self.slots.resize(name.index() + 1, Slot::default());
        }
        &mut self.slots[name.index()]
    }

    #[inline]
    pub fn lookup(&self, name: Symbol) -> Option<Meaning> {
        Some(self.bindings[self.slot(name).binding?.index()].meaning)
    }

    /// The binding of `name` that the innermost scope itself made.
    #[inline]
    pub fn own_binding(&self, name: Symbol) -> Option<Binding> {
        let position = self.slot(name).binding?.index();
        (position >= self.frames.last().map_or(0, |frame| frame.bindings))
            .then(|| self.bindings[position])
    }

    /// Every binding of `name`, innermost first.
    pub fn bindings_of(&self, name: Symbol) -> impl Iterator<Item = Binding> {
        let get = |id: Option<Id<Binding>>| id.map(|id| self.bindings[id.index()]);
        std::iter::successors(get(self.slot(name).binding), move |binding| get(binding.shadows))
    }

    pub fn builtin_function(&self, name: Symbol) -> Option<Expanded> {
        self.slot(name).builtin_function.map(|id| self.expanded[id])
    }

    pub fn set_builtin_function(&mut self, name: Symbol, expanded: Expanded) {
        self.slot_mut(name).builtin_function = Some(self.expanded.push(expanded));
    }

    pub fn forget_builtin_functions(&mut self) {
        if !self.expanded.is_empty() {
            self.expanded.clear();
            self.slots.iter_mut().for_each(|slot| slot.builtin_function = None);
        }
    }
}

impl Checker<'_> {
    /// Runs `check` in a new scope, which ends where `span` does.
    #[inline]
    pub(super) fn scoped<T>(&mut self, span: Span, check: impl FnOnce(&mut Self) -> T) -> T {
        let scopes = &mut self.unit.scopes;
        let frame = Frame { bindings: scopes.bindings.len(), precisions: scopes.precisions.len() };
        scopes.frames.push(frame);
        let result = check(self);
        let scopes = &mut self.unit.scopes;
        scopes.frames.pop();
        scopes.precisions.truncate(frame.precisions);
        for binding in scopes.bindings.drain(frame.bindings..).rev() {
            scopes.slots[binding.name.index()].binding = binding.shadows;
        }
        while let Some((_, position)) =
            scopes.visible.pop_if(|(binding, _)| *binding >= frame.bindings)
        {
            self.module.index.scopes[position].span.end = span.end;
        }
        result
    }

    /// Gives `name` a meaning in the innermost scope, where it must be new.
    #[inline]
    pub(super) fn declare(&mut self, name: Name, meaning: Meaning) {
        self.check_name(name);
        if let Some(old) = self.unit.scopes.own_binding(name.symbol)
            && !self.may_share_name(old.meaning, meaning)
        {
            self.redefinition(name, old.span);
        }
        let scopes = &mut self.unit.scopes;
        let position = scopes.bindings.len();
        let shadows = scopes.slot_mut(name.symbol).binding.replace(Id::new(position));
        scopes.bindings.push(Binding { name: name.symbol, meaning, span: name.span, shadows });
        if self.options.index
            && let Some(definition) = self.definition(meaning)
        {
            let index = &mut self.module.index;
            self.unit.scopes.visible.push((position, index.scopes.len()));
            index.scopes.push(Visibility {
                name: name.symbol,
                definition,
                span: Span::new(name.span.start, u32::MAX),
            });
            if !matches!(meaning, Meaning::Member(..)) {
                self.note_declaration(name.span, definition);
            }
        }
    }

    fn may_share_name(&self, old: Meaning, new: Meaning) -> bool {
        match (old, new) {
            (Meaning::Function(_), Meaning::Function(_))
            | (Meaning::Block(_), Meaning::Block(_)) => true,
            (Meaning::Function(_), Meaning::Variable(_))
            | (Meaning::Variable(_), Meaning::Function(_)) => self.has_separate_function_names(),
            // glslang lets the member of a nameless block hide a function from there on.
            (Meaning::Function(_), Meaning::Member(..)) => self.language.follows_tool,
            _ => false,
        }
    }

    /// GLSL 1.10 keeps the names of functions apart from those of variables.
    pub(super) fn has_separate_function_names(&self) -> bool {
        self.language.version.number == 110
    }

    #[cold]
    pub(super) fn redefinition(&mut self, name: Name, first: Span) {
        let message = format!("`{}` is already declared in this scope", self.name(name.symbol));
        self.add(codes::REDEFINITION.at(name.span, message).label(first, "first declared here"));
    }

    #[inline]
    pub(super) fn check_name(&mut self, name: Name) {
        self.check_name_under(&codes::RESERVED_NAME, name)
    }

    /// `code` is for a name that starts with `gl_`.
    #[inline]
    pub(super) fn check_name_under(&mut self, code: &'static Code, name: Name) {
        let text = self.name(name.symbol);
        if text.starts_with("gl_") && !self.allows(&crate::language::feature::INTRINSICS) {
            self.add(code.at(name.span, format!("`{text}` starts with `gl_`, which is reserved")));
        } else if self.language.target.is_webgl() {
            self.check_webgl_name(name);
        }
    }

    fn definition(&self, meaning: Meaning) -> Option<Definition> {
        Some(match meaning {
            Meaning::Variable(id) => self.module[id]
                .builtin
                .map_or(Definition::Variable(id), Definition::BuiltinVariable),
            Meaning::Member(variable, index) => {
                self.member_definition(self.module.types.block(self.module[variable].ty)?, index)
            }
            Meaning::Type(Type::Struct(id) | Type::Reference(id)) | Meaning::Block(id) => {
                Definition::Struct(id)
            }
            Meaning::Type(Type::Subroutine(id)) => {
                Definition::Function(FunctionId::new(id.index()))
            }
            Meaning::Type(_) => return None,
            Meaning::Function(id) => Definition::Function(id),
        })
    }

    pub(super) fn member_definition(&self, id: StructId, index: u32) -> Definition {
        self.module[id].members[index as usize]
            .builtin
            .map_or(Definition::Member(id, index), Definition::BuiltinVariable)
    }

    #[inline]
    pub(super) fn note_meaning(&mut self, span: Span, meaning: Meaning) {
        if self.options.index
            && let Some(definition) = self.definition(meaning)
        {
            self.note_use(span, definition);
        }
    }

    #[inline]
    pub(super) fn note_use(&mut self, span: Span, definition: Definition) {
        if self.options.index {
            self.module.index.references.push(Reference { span, definition, declares: false });
        }
    }

    pub(super) fn note_declaration(&mut self, span: Span, definition: Definition) {
        if self.options.index {
            self.module.index.references.push(Reference { span, definition, declares: true });
        }
    }

    /// Whether text that could not be read may have declared `name`.
    pub(super) fn is_excused(&self, name: Name) -> bool {
        !self.record.unknown.is_empty() || self.unit.excused.contains(&name.symbol)
    }

    /// Reports that nothing is called `name`, once in each item. `what` is what was wanted.
    #[cold]
    pub(super) fn undeclared(&mut self, name: Name, what: &str) {
        let is_excused = match self.options.reports_names_after_unknown_text {
            true => self.unit.excused.contains(&name.symbol),
            false => self.is_excused(name),
        };
        if self.report.is_silent()
            || is_excused
            || self.report.has_error_at(name.span)
            || !self.body.undeclared.insert(name.symbol)
        {
            return;
        }
        self.module.undeclared.push((name.span, name.symbol));
        let text = self.name(name.symbol);
        let diagnostic = self.gated_name(text, name.span).unwrap_or_else(|| {
            let diagnostic =
                codes::UNDECLARED.at(name.span, format!("there is no {what} called `{text}`"));
            match self.near_name(text) {
                Some(near) => diagnostic
                    .suggest(format!("did you mean `{near}`?"), [Edit::new(name.span, near)]),
                None => diagnostic,
            }
        });
        self.add(diagnostic);
    }

    /// Why `text` is missing, if another version, stage or target has it.
    fn gated_name(&self, text: &str, span: Span) -> Option<Diagnostic> {
        let functions =
            builtins::function(text).into_iter().flat_map(|it| it.signatures).map(|it| it.gate);
        let variables = builtins::variables_named(text).map(|it| it.gate);
        let gates = functions.chain(variables).chain(keyword::lookup(text).map(|(_, gate)| gate));
        let refusals = gates.filter_map(|gate| Some((gate.check(&self.language).err()?, gate)));
        // Of equals, the first row is the usual one.
        let (_, nearest) = refusals.min_by_key(|&(refusal, _)| std::cmp::Reverse(refusal))?;
        Some(nearest.refuse(&self.language, span, &format!("`{text}`")))
    }

    fn near_name(&self, text: &str) -> Option<String> {
        // The search reads every name, and nobody reads this many diagnostics.
        if self.report.len() > 50 {
            return None;
        }
        let keywords: Vec<_> = keyword::keywords(&self.language).collect();
        let declared = self.unit.scopes.bindings.iter().map(|binding| self.name(binding.name));
        let functions =
            builtins::functions().filter(|it| it.exists_in(&self.language)).map(|it| it.name);
        let variables = builtins::variables().filter(|it| self.allows(&it.gate)).map(|it| it.name);
        let candidates =
            declared.chain(functions).chain(variables).chain(keywords.iter().map(String::as_str));
        nearest_name(text, candidates).map(str::to_owned)
    }
}
