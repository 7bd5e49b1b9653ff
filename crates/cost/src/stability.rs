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

use crate::{Mention, Shader, SitePrinter, SkippedText};

/// The name that another configuration may give another meaning, and where that shows.
type Obstacle = (String, Mention);

/// What a branch may put before a declaration without changing its type. The `)` ends a `layout`.
const QUALIFIER_ENDS: [&str; 16] = [
    ")",
    "in",
    "out",
    "varying",
    "attribute",
    "uniform",
    "const",
    "flat",
    "smooth",
    "noperspective",
    "centroid",
    "invariant",
    "precise",
    "lowp",
    "mediump",
    "highp",
];

/// What a name stands for, which decides where another declaration of it could count.
#[derive(Clone, Copy)]
enum NameKind {
    Member,
    Other,
}

/// Takes `keeps_meaning` from each fix that another configuration could make wrong, and says why
/// in a note. `is_given` tells the macros that the settings define.
pub fn review_fixes(
    shader: Shader,
    includer: &dyn Includer,
    is_given: &dyn Fn(&str) -> bool,
    diagnostics: &mut [Diagnostic],
) {
    let (mut reviewer, mut printer) = (None, SitePrinter::default());
    for diagnostic in diagnostics {
        let Some(fix) = &mut diagnostic.fix else { continue };
        if !fix.keeps_meaning || fix.relies_on.is_none() {
            continue;
        }
        let reviewer = reviewer.get_or_insert_with(|| Reviewer::new(shader, includer, is_given));
        let whole = fix.edits.iter().fold(fix.relies_on, |whole, edit| whole.to(edit.span));
        let verdict = reviewer.review_branches(whole).and_then(|()| reviewer.review(fix.relies_on));
        if let Err((name, place)) = verdict {
            fix.keeps_meaning = false;
            let place = match &place {
                Mention::At(site) => printer.print(site),
                Mention::InEngineText => place.to_string(),
            };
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
    /// The name and the extent of each function, in the order of the text.
    functions: Vec<(Span, Span)>,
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
        let functions = module.functions.as_slice().iter();
        let mut functions: Vec<_> = functions.map(|it| (it.span, it.extent)).collect();
        functions.sort_by_key(|&(_, extent)| extent);
        Reviewer {
            shader,
            functions,
            is_given,
            includer,
            skipped: SkippedText::of(shader, includer),
            skipped_in_functions: FxHashMap::default(),
            expressions: module.expressions.iter().map(|(id, it)| (it.span, id)).collect(),
            macros: module.preprocessing.macros.iter().map(|it| (&module[it.name], it)).collect(),
            outlines: FxHashMap::default(),
        }
    }

    /// Whether every configuration has all of the expression at `whole`, and no more than that.
    fn review_branches(&self, whole: Span) -> Result<(), Obstacle> {
        let text = self.shader.text(whole);
        let Some(directive) = raw::code(text).find(|token| token.text == "#") else {
            return Ok(());
        };
        let name = raw::words(text).next().map_or("", |word| word.text);
        Err(self.obstacle(name, whole.slice(directive.start, 1)))
    }

    fn obstacle(&self, name: &str, place: Span) -> Obstacle {
        (name.to_owned(), Mention::of(self.shader.sources, place))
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
                        self.review_name(&module[name], NameKind::Other, variable.span, used)?;
                        self.review_type(&module[name], variable.span, variable.ty, used)?;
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
                        let name = &module[member.name];
                        self.review_name(name, NameKind::Member, member.span, used)?;
                        self.review_type(name, member.span, member.ty, used)?;
                    }
                }
                ExprKind::Call { function, .. } => {
                    let function = &module[function];
                    let name = &module[function.name];
                    self.review_name(name, NameKind::Other, function.span, used)?;
                    self.review_type(name, function.span, function.result, used)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether the declaration of `name` at `declared` gives it `ty` in every configuration.
    fn review_type(
        &mut self,
        name: &str,
        declared: Span,
        ty: Type,
        used: Span,
    ) -> Result<(), Obstacle> {
        if let Some(start) = self.skipped.start_of_statement_at(self.shader, declared)
            && !QUALIFIER_ENDS.contains(&self.shader.text(start))
        {
            return Err(self.obstacle(name, start));
        }
        let module = self.shader.module;
        if let Type::Struct(id) = module.types.innermost(ty)
            && let (Some(type_name), None) = (module[id].name, module[id].block)
        {
            self.review_name(&module[type_name], NameKind::Other, module[id].span, used)?;
        }
        // A macro may have made the whole declaration, or only its type.
        self.review_macros(self.shader.text(declared), used)?;
        self.words_before(declared).into_iter().try_for_each(|word| self.review_macros(word, used))
    }

    /// Whether `name` has the declaration at `declared` wherever the text at `used` is compiled.
    fn review_name(
        &mut self,
        name: &str,
        kind: NameKind,
        declared: Span,
        used: Span,
    ) -> Result<(), Obstacle> {
        if let Some(other) = self.skipped_rival(name, kind, declared) {
            return Err((name.to_owned(), other));
        }
        let sources = self.shader.sources;
        for place in sources.include_chain(declared).skip(1).chain([declared]) {
            let Some(body) = self.branch_around(place) else { continue };
            if !body.contains(used) && !sources.include_chain(used).any(|it| body.contains(it)) {
                return Err(self.obstacle(name, place));
            }
        }
        Ok(())
    }

    /// Where skipped text may give `name` another meaning than its declaration at `declared` does.
    /// For a local, only its own function and a macro can.
    fn skipped_rival(&mut self, name: &str, kind: NameKind, declared: Span) -> Option<Mention> {
        let rival_in = |skipped: &SkippedText| {
            let declaration = match kind {
                NameKind::Member => skipped.declaration_of(name),
                NameKind::Other => skipped.outer_declaration_of(name),
            };
            declaration.or(skipped.lost_include()).cloned()
        };
        let anywhere = rival_in(&self.skipped)?;
        let following = self.functions.partition_point(|(_, it)| it.start <= declared.start);
        let extent = match self.functions[..following].last() {
            Some(&(own_name, extent)) if extent.contains(declared) && own_name != declared => {
                extent
            }
            _ => return Some(anywhere),
        };
        let (shader, includer) = (self.shader, self.includer);
        let inside = self.skipped_in_functions.entry(extent);
        let inside = inside.or_insert_with(|| SkippedText::within(shader, extent, includer));
        rival_in(inside).or(self.skipped.definition_of(name).cloned())
    }

    /// Whether every macro that `text` uses, at any depth, is the same in every configuration.
    fn review_macros(&mut self, text: &'a str, used: Span) -> Result<(), Obstacle> {
        let (mut unread, mut seen) = (vec![text], FxHashSet::default());
        while let Some(text) = unread.pop() {
            for word in raw::words(text).map(|word| word.text).filter(|word| seen.insert(*word)) {
                if let Some(place) = self.skipped.definition_of(word) {
                    return Err((word.to_owned(), place.clone()));
                }
                let Some(&definition) = self.macros.get(word) else { continue };
                if (self.is_given)(word) || self.is_made_by_a_script(definition.span) {
                    return Err(self.obstacle(word, definition.span));
                }
                self.review_name(word, NameKind::Other, definition.span, used)?;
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
