//! Whether an expression has the same type in every configuration of its shader.
//!
//! A fix such as removing `.rgb` from a `vec3` is wrong where another define makes that a `vec4`.
//! Rather than compile every configuration, this follows each name in the expression to its
//! declaration, and asks whether a macro or an `#if` has a say in it.

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::branches::{Branch, BranchRole, branch_at, branches};
use swizzle_core::raw::{self, RawKind, RawToken};
use swizzle_core::{Diagnostic, FileId, Includer, Origin, Span};
use swizzle_glsl::{ExprId, ExprKind, MacroDefinition, Storage, Type};

use crate::{Mention, Shader, SkippedText};

/// The name that another configuration may give another meaning, and where that shows.
type Obstacle = (String, Mention);

/// Takes `keeps_meaning` from each fix that another configuration could make wrong, and says why
/// in a note. `is_given` tells the macros that the settings define.
pub fn review_fixes(
    shader: Shader,
    includer: &dyn Includer,
    is_given: &dyn Fn(&str) -> bool,
    diagnostics: &mut [Diagnostic],
) {
    let mut reviewer = None;
    for diagnostic in diagnostics {
        let Some(fix) = &mut diagnostic.fix else { continue };
        if !fix.keeps_meaning || fix.relies_on.is_none() {
            continue;
        }
        let reviewer = reviewer.get_or_insert_with(|| Reviewer::new(shader, includer, is_given));
        if let Err((name, place)) = reviewer.review(fix.relies_on) {
            fix.keeps_meaning = false;
            diagnostic.notes.push(format!(
                "`--fix` leaves this, since `{name}` may be something else under other defines: \
                 see {place}"
            ));
        }
    }
}

struct Reviewer<'a> {
    shader: Shader<'a>,
    is_given: &'a dyn Fn(&str) -> bool,
    includer: &'a dyn Includer,
    skipped: SkippedText,
    /// By the extent of each function that has been asked about.
    skipped_in_functions: FxHashMap<Span, SkippedText>,
    /// The outermost expression with each span.
    expressions: FxHashMap<Span, ExprId>,
    macros: FxHashMap<&'a str, &'a MacroDefinition>,
    outlines: FxHashMap<FileId, Outline<'a>>,
}

struct Outline<'a> {
    tokens: Vec<RawToken<'a>>,
    branches: Vec<Branch>,
}

impl<'a> Reviewer<'a> {
    fn new(
        shader: Shader<'a>,
        includer: &'a dyn Includer,
        is_given: &'a dyn Fn(&str) -> bool,
    ) -> Reviewer<'a> {
        let module = shader.module;
        Reviewer {
            shader,
            is_given,
            includer,
            skipped: SkippedText::of(shader, includer),
            skipped_in_functions: FxHashMap::default(),
            expressions: module.expressions.iter().map(|(id, it)| (it.span, id)).collect(),
            macros: module.preprocessing.macros.iter().map(|it| (&module[it.name], it)).collect(),
            outlines: FxHashMap::default(),
        }
    }

    fn review(&mut self, used: Span) -> Result<(), Obstacle> {
        let module = self.shader.module;
        self.review_macros(self.shader.text(used), used)?;
        let mut unread = Vec::from_iter(self.expressions.get(&used).copied());
        let mut seen = FxHashSet::default();
        while let Some(expression) = unread.pop() {
            if !seen.insert(expression) {
                continue;
            }
            unread.extend(module.operands(expression));
            match module[expression].kind {
                ExprKind::Constant { source, .. } => unread.extend(source),
                ExprKind::Variable(id) if module[id].builtin.is_none() => {
                    let variable = &module[id];
                    if let Some(name) = variable.name {
                        self.review_declaration(&module[name], variable.span, variable.ty, used)?;
                    }
                    // The value of a constant may be what picks a lane.
                    if let (Storage::Const, Some(value)) = (variable.storage, variable.initializer)
                    {
                        self.review_macros(self.shader.text(module[value].span), used)?;
                        unread.push(value);
                    }
                }
                ExprKind::Member { base, index } if let Type::Struct(owner) = module[base].ty => {
                    let member = &module[owner].members[index as usize];
                    if member.builtin.is_none() {
                        self.review_declaration(
                            &module[member.name],
                            member.span,
                            member.ty,
                            used,
                        )?;
                    }
                }
                ExprKind::Call { function, .. } => {
                    let function = &module[function];
                    let name = &module[function.name];
                    self.review_declaration(name, function.span, function.result, used)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn review_declaration(
        &mut self,
        name: &str,
        declared: Span,
        ty: Type,
        used: Span,
    ) -> Result<(), Obstacle> {
        self.review_name(name, declared, used)?;
        let module = self.shader.module;
        if let Type::Struct(id) = module.types.innermost(ty)
            && let (Some(type_name), None) = (module[id].name, module[id].block)
        {
            self.review_name(&module[type_name], module[id].span, used)?;
        }
        // A macro may have made the whole declaration, or only its type.
        self.review_macros(self.shader.text(declared), used)?;
        self.words_before(declared).into_iter().try_for_each(|word| self.review_macros(word, used))
    }

    /// Whether `name` has the declaration at `declared` wherever the text at `used` is compiled.
    fn review_name(&mut self, name: &str, declared: Span, used: Span) -> Result<(), Obstacle> {
        if let Some(other) = self.skipped_rival(name, declared) {
            return Err((name.to_owned(), other));
        }
        let sources = self.shader.sources;
        for place in sources.include_chain(declared).skip(1).chain([declared]) {
            let Some(body) = self.branch_around(place) else { continue };
            if !body.contains(used) && !sources.include_chain(used).any(|it| body.contains(it)) {
                return Err((name.to_owned(), Mention::of(self.shader, place)));
            }
        }
        Ok(())
    }

    /// Where skipped text may give `name` another meaning than its declaration at `declared` does.
    /// For a local, only its own function and a macro can.
    fn skipped_rival(&mut self, name: &str, declared: Span) -> Option<Mention> {
        let anywhere = self.skipped.possible_declaration_of(name)?.clone();
        let (shader, includer) = (self.shader, self.includer);
        let mut functions = shader.module.functions.as_slice().iter();
        let Some(function) =
            functions.find(|it| it.extent.contains(declared) && it.span != declared)
        else {
            return Some(anywhere);
        };
        let inside = self.skipped_in_functions.entry(function.extent);
        let inside =
            inside.or_insert_with(|| SkippedText::within(shader, function.extent, includer));
        inside.possible_declaration_of(name).or(self.skipped.definition_of(name)).cloned()
    }

    /// Whether every macro that `text` uses, at any depth, is the same in every configuration.
    fn review_macros(&mut self, text: &'a str, used: Span) -> Result<(), Obstacle> {
        let (mut unread, mut seen) = (vec![text], FxHashSet::default());
        while let Some(text) = unread.pop() {
            for word in raw::words(text).map(|word| word.text).filter(|word| seen.insert(*word)) {
                let Some(&definition) = self.macros.get(word) else { continue };
                if (self.is_given)(word) || self.is_made_by_a_script(definition.span) {
                    return Err((word.to_owned(), Mention::of(self.shader, definition.span)));
                }
                self.review_name(word, definition.span, used)?;
                unread.push(self.shader.text(definition.extent));
            }
        }
        Ok(())
    }

    fn is_made_by_a_script(&self, span: Span) -> bool {
        let sources = self.shader.sources;
        let origin = sources.file_of(span).map(|file| &sources[file].origin);
        matches!(origin, Some(Origin::Derived(_))) && sources.editable_span(span).is_none()
    }

    /// The outline of the text that holds `span`, and the offset at which that text starts.
    fn outline(&mut self, span: Span) -> Option<(&Outline<'a>, u32)> {
        let file = self.shader.sources.file_of(span)?;
        let source = &self.shader.sources[file];
        let outline = self.outlines.entry(file).or_insert_with(|| Outline {
            tokens: raw::code(&source.text).collect(),
            branches: branches(&source.text),
        });
        Some((outline, source.span().start))
    }

    /// The body of the innermost branch that holds `span`, and that some configuration may skip.
    fn branch_around(&mut self, span: Span) -> Option<Span> {
        let (Outline { branches, .. }, start) = self.outline(span)?;
        let innermost = branch_at(branches, (span.start - start) as usize);
        let mut outward = std::iter::successors(innermost, |&inner| branches[inner].parent);
        let branch =
            &branches[outward.find(|&it| branches[it].role != BranchRole::IncludeGuard)?];
        Some(Span::at(start).slice(branch.body.start, branch.body.len()))
    }

    /// The words that may spell the type of the name at `declared`: the one just before it, or
    /// else those outside parentheses since the start of the declaration.
    fn words_before(&mut self, declared: Span) -> Vec<&'a str> {
        let Some((Outline { tokens, .. }, start)) = self.outline(declared) else {
            return Vec::new();
        };
        let before =
            &tokens[..tokens.partition_point(|it| it.start < (declared.start - start) as usize)];
        if let Some(last) = before.last().filter(|last| last.kind == RawKind::Word) {
            return vec![last.text];
        }
        let (mut words, mut depth) = (Vec::new(), 0_usize);
        for token in before.iter().rev() {
            match (token.text, depth) {
                (";" | "{" | "}" | "#", _) | ("(", 0) => break,
                (")", _) => depth += 1,
                ("(", _) => depth -= 1,
                (word, 0) if token.kind == RawKind::Word => words.push(word),
                _ => {}
            }
        }
        words
    }
}
