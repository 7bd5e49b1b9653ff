//! Finds the GLSL that no material of the script is seen to take.
//!
//! It starts from each string that has a `main` or is marked as GLSL, and from each imported shader
//! file. From there it goes outward to the longest text that the script makes of it.

use oxc_ast::AstKind;
use oxc_ast::ast::BinaryOperator;
use oxc_span::GetSpan;
use rustc_hash::FxHashSet;
use swizzle_core::Span;

use super::Collector;
use super::calls::TEXT_METHODS;
use super::imports::imports_shader_file;
use super::module::{Module, is_wrapper, last_name};
use super::value::Value;
use crate::material::{Extent, Loose, Obstacle};
use crate::text::Text;
use crate::words::{entry_point, is_balanced, is_plainly_glsl};

/// So many of the expressions that use one string are worked out.
const MOST_USES: usize = 16;
const TAGS: [&str; 3] = ["glsl", "vert", "frag"];

/// Where a search starts.
struct Seed<'a> {
    /// The literal, or the whole file.
    place: Span,
    name: String,
    /// The expressions that give it, before any are added that use it.
    nodes: Vec<AstKind<'a>>,
    /// The text of a file or a tag, which no expression need give.
    whole: Option<Text>,
    is_marked: bool,
}

/// The outermost expression that makes one text of `node` and what stands beside it.
fn outermost_text<'a>(module: &Module<'a>, node: AstKind<'a>) -> AstKind<'a> {
    let (mut outermost, mut inner) = (node, node);
    for outer in module.ancestors(node) {
        match outer {
            AstKind::TemplateLiteral(_) | AstKind::TaggedTemplateExpression(_) => outermost = outer,
            AstKind::BinaryExpression(sum) if sum.operator == BinaryOperator::Addition => {
                outermost = outer
            }
            AstKind::CallExpression(call) if call.callee.span() == inner.span() => {
                outermost = outer
            }
            AstKind::StaticMemberExpression(it)
                if TEXT_METHODS.contains(&it.property.name.as_str()) => {}
            AstKind::ArrayExpression(_) => {}
            _ if is_wrapper(outer) => {}
            _ => break,
        }
        inner = outer;
    }
    outermost
}

/// The name of the variable, the key or the property that gets the value of `node`.
fn name_of<'a>(module: &Module<'a>, node: AstKind<'a>) -> &'a str {
    let name = match module.with_holder(node).1 {
        AstKind::VariableDeclarator(it) => it.id.span(),
        AstKind::ObjectProperty(it) => it.key.span(),
        AstKind::PropertyDefinition(it) => it.key.span(),
        AstKind::AssignmentExpression(it) => it.left.span(),
        // As in `compile(gl.FRAGMENT_SHADER, source)`.
        AstKind::CallExpression(call) => {
            let names = call.arguments.iter().filter_map(|it| Some(last_name(it.as_expression()?)));
            return names.into_iter().find(|it| it.ends_with("_SHADER")).unwrap_or_default();
        }
        _ => return "",
    };
    module.text(name).rsplit('.').next().unwrap_or_default().trim_matches(['"', '\''])
}

/// The position of `node` among the arguments of a `replace`, or of another search in a string.
fn place_in_search<'a>(module: &Module<'a>, node: AstKind<'a>) -> Option<usize> {
    let (argument, AstKind::CallExpression(call)) = module.with_holder(node) else { return None };
    let name = last_name(&call.callee);
    let is_search = name.starts_with("replace") || ["indexOf", "includes", "split"].contains(&name);
    call.arguments.iter().position(|it| it.span() == argument.span()).filter(|_| is_search)
}

impl<'a> Collector<'a, '_> {
    pub(super) fn add_loose(&mut self) {
        let mut seeds = self.seeds_in_files();
        seeds.extend(self.seeds_in_strings());
        seeds.retain(|seed| !self.is_taken(seed.place));
        let mut found = Vec::new();
        for seed in seeds {
            let longest = self.longest_text(&seed);
            found.push((seed, longest));
        }
        found.sort_by_key(|(_, loose)| {
            std::cmp::Reverse(loose.as_ref().map_or(0, |it| it.text.len()))
        });
        for (seed, loose) in found {
            match loose {
                _ if self.is_taken(seed.place) => {}
                Ok(loose) => {
                    self.take(&loose.text);
                    self.script.loose.push(loose);
                }
                Err(Some(reason)) => self.give_up(seed.place, reason),
                Err(None) => {}
            }
        }
        // A file that has been read counts as checked, so none may be left over.
        for file in std::mem::take(&mut self.evaluator.shader_files) {
            let source = &self.evaluator.sources[file];
            let (name, text) = (source.name.to_string(), Text::of(source));
            if !self.is_taken(source.span()) {
                self.take(&text);
                self.script.loose.push(Loose { name, text, extent: Extent::Whole });
            }
        }
    }

    /// The shader files that the script imports, and the tags of its page.
    fn seeds_in_files(&mut self) -> Vec<Seed<'a>> {
        let (context, module, mut seeds) =
            (self.context.clone(), self.context.module.clone(), Vec::new());
        for import in module.kinds().filter_map(|it| it.as_import_declaration()) {
            let names =
                import.specifiers.iter().flatten().filter_map(|it| it.local().symbol_id.get());
            for symbol in names.filter(|_| imports_shader_file(&import.source.value)) {
                if let Value::Text(text) = self.evaluator.variable_at(symbol, None, &context) {
                    let (place, nodes) =
                        (text.origin(0..text.len()), module.references(symbol).collect());
                    let name = import.source.value.split('?').next().unwrap_or_default().to_owned();
                    seeds.push(Seed { place, name, nodes, whole: Some(text), is_marked: true });
                }
            }
        }
        for tag in &module.data_tags {
            let text = Text::of(&self.evaluator.sources[module.file]).part(tag.content.clone());
            let is_marked = tag.kind.contains("shader") || tag.kind.contains("glsl");
            if is_marked || entry_point(text.as_str()).is_some() {
                let name =
                    if is_marked && !tag.kind.ends_with("glsl") { &tag.kind } else { &tag.id };
                let (place, name) = (
                    text.origin(0..text.len()),
                    name.rsplit('/').next().unwrap_or_default().to_owned(),
                );
                seeds.push(Seed { place, name, nodes: Vec::new(), whole: Some(text), is_marked });
            }
        }
        seeds
    }

    fn seeds_in_strings(&self) -> Vec<Seed<'a>> {
        let (module, mut seeds) = (&*self.context.module, Vec::new());
        let text = module.program.source_text;
        let marks = module.program.comments.iter().filter(|it| {
            module.text(it.content_span()).trim_matches([' ', '*']).eq_ignore_ascii_case("glsl")
        });
        let after_marks: FxHashSet<_> = marks
            .map(|mark| (text.len() - text[mark.span.end as usize..].trim_start().len()) as u32)
            .collect();
        for node in module.kinds() {
            let pieces: Vec<_> = match node {
                AstKind::StringLiteral(it) => vec![(it.span, it.value.as_str())],
                AstKind::TemplateLiteral(it) => it
                    .quasis
                    .iter()
                    .map(|it| (it.span, it.value.cooked.unwrap_or(it.value.raw).as_str()))
                    .collect(),
                AstKind::ArrayExpression(it) if after_marks.contains(&it.span.start) => {
                    vec![(it.span, "")]
                }
                _ => continue,
            };
            let tag =
                module.parent(node).as_tagged_template_expression().map(|it| last_name(&it.tag));
            let is_marked = after_marks.contains(&node.span().start)
                || tag.is_some_and(|it| TAGS.contains(&it));
            let with_main = pieces.iter().find(|(_, text)| entry_point(text).is_some());
            let longest = || pieces.iter().max_by_key(|(span, _)| span.size());
            if let Some(&(span, _)) = with_main.or_else(|| longest().filter(|_| is_marked)) {
                seeds.push(Seed {
                    place: module.place(span),
                    name: String::new(),
                    nodes: vec![node],
                    whole: None,
                    is_marked,
                });
            }
        }
        seeds
    }

    /// The expressions that make a text of the seed, through any variables.
    fn uses_of(&self, seed: &Seed<'a>) -> Vec<AstKind<'a>> {
        let (module, mut seen) = (&*self.context.module, FxHashSet::default());
        let mut uses: Vec<_> =
            seed.nodes.iter().map(|&node| outermost_text(module, node)).collect();
        let mut next = 0;
        while let Some(&node) = uses.get(next).filter(|_| uses.len() < MOST_USES) {
            let holder = module
                .ancestors(node)
                .next()
                .filter(|it| it.as_array_expression().is_some())
                .unwrap_or(node);
            if let Some(variable) = module.variable_given(holder).filter(|&it| seen.insert(it)) {
                uses.extend(module.references(variable).map(|it| outermost_text(module, it)));
            }
            if let (_, outer @ AstKind::CallExpression(call)) = module.with_holder(node)
                && call.arguments.len() == 1
            {
                uses.push(outermost_text(module, outer));
            }
            next += 1;
        }
        uses.truncate(MOST_USES);
        uses
    }

    /// Fails with the reason, if the seed is to be counted as a shader that was not checked.
    fn longest_text(&mut self, seed: &Seed<'a>) -> Result<Loose, Option<Obstacle>> {
        let (context, module) = (self.context.clone(), self.context.module.clone());
        let uses = self.uses_of(seed);
        let in_search = uses
            .first()
            .filter(|_| seed.whole.is_none())
            .and_then(|&it| place_in_search(&module, it));
        if in_search == Some(0) {
            return Err(None);
        }
        let name = uses.iter().map(|&it| name_of(&module, it)).find(|it| !it.is_empty());
        let name = if seed.name.is_empty() { name.unwrap_or_default() } else { &seed.name };
        let loose = |text, extent| Loose { name: name.to_owned(), text, extent };
        let mut candidates =
            Vec::from_iter(seed.whole.clone().map(|text| loose(text, Extent::Whole)));
        for node in uses {
            if let Value::Text(text) = self.evaluator.value_of_node(node, &context)
                && text.origins().any(|it| seed.place.contains(it))
            {
                candidates.push(loose(text, Extent::Piece));
            }
        }
        let is_shader =
            |it: &Loose| entry_point(it.text.as_str()).is_some() && is_balanced(it.text.as_str());
        let is_glsl = |it: &Loose| seed.is_marked || is_plainly_glsl(it.text.as_str());
        let shaders =
            candidates.iter().filter(|it| in_search.is_none() && is_shader(it) && is_glsl(it));
        // A text in which placeholders have been replaced may be the shorter one.
        if let Some(shader) = shaders.max_by_key(|it| (it.extent == Extent::Piece, it.text.len())) {
            return Ok(Loose { extent: Extent::Whole, ..shader.clone() });
        }
        match candidates.into_iter().next() {
            Some(snippet) if seed.is_marked => Ok(snippet),
            _ if in_search.is_some() => Err(None),
            Some(other) if !["gl_", "vec"].iter().any(|it| other.text.as_str().contains(it)) => {
                Err(None)
            }
            Some(other) if is_shader(&other) => Err(Some(Obstacle::NotPlainlyGlsl)),
            _ => Err(Some(Obstacle::Incomplete)),
        }
    }
}
