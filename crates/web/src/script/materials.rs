//! Makes materials of the objects, constructors, elements and assignments that a survey found.

use std::borrow::Cow;

use oxc_ast::ast::{
    Expression, JSXAttributeValue, JSXOpeningElement, ObjectExpression, ObjectPropertyKind,
};
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashSet;
use swizzle_core::Source;
use swizzle_glsl::Stage;

use super::evaluate::Evaluator;
use super::survey::{Meaning, STAGE_KEYS, Survey, last_name};
use super::{Script, place};
use crate::MaterialKind;
use crate::material::{Define, Import, Material, Shader};
use crate::text::{Text, UNKNOWN, word_places};
use crate::words::{has_main, looks_like_code};

/// How many spreads and copies deep an object's properties are looked for.
const SPREADS: usize = 4;

/// The properties of an object, the later ones last.
#[derive(Default)]
struct Properties<'a> {
    known: Vec<(Cow<'a, str>, Span, &'a Expression<'a>)>,
    /// Whether there may be others.
    is_open: bool,
}

impl<'a> Properties<'a> {
    fn get(&self, key: &str) -> Option<&'a Expression<'a>> {
        self.known.iter().rev().find(|property| property.0 == key).map(|property| property.2)
    }
}

struct Collector<'a> {
    evaluator: Evaluator<'a>,
    script: Script,
    /// The string literals that are part of a shader already.
    taken: FxHashSet<u32>,
    /// The objects that a material was made from.
    used: FxHashSet<Span>,
    /// The values of the stage keys that are no whole shaders.
    pieces: Vec<&'a Expression<'a>>,
}

pub fn collect<'a>(source: &'a Source, survey: &'a Survey<'a>) -> Script {
    let script = Script {
        uses_three: survey.imports_three || !survey.constructions.is_empty(),
        ..Script::default()
    };
    let mut collector = Collector {
        evaluator: Evaluator::new(source, survey),
        script,
        taken: FxHashSet::default(),
        used: FxHashSet::default(),
        pieces: Vec::new(),
    };
    for new in &survey.constructions {
        let mut properties = Properties::default();
        if let Some(options) = new.arguments.first().and_then(|it| it.as_expression()) {
            collector.spread(options, &mut properties, SPREADS);
        }
        let is_raw = last_name(&new.callee) == MaterialKind::Raw.class();
        let kind = if is_raw { MaterialKind::Raw } else { MaterialKind::Shader };
        collector.add(&properties, Some(kind), new.span);
    }
    survey.elements.iter().for_each(|element| collector.add_element(element));
    for object in &survey.objects {
        if !collector.used.contains(&object.span) {
            let mut properties = Properties::default();
            collector.read(object, &mut properties, SPREADS);
            collector.add(&properties, None, object.span);
        }
    }
    collector.add_loose();
    collector.script
}

impl<'a> Collector<'a> {
    /// Adds the properties of what `...expression` would copy.
    fn spread(
        &mut self,
        expression: &'a Expression<'a>,
        properties: &mut Properties<'a>,
        depth: usize,
    ) {
        match (self.evaluator.resolve(expression), depth.checked_sub(1)) {
            (Meaning::Value(Expression::ObjectExpression(object)), Some(depth)) => {
                self.read(object, properties, depth)
            }
            (Meaning::Value(Expression::CallExpression(call)), Some(depth))
                if call.callee.is_specific_member_access("Object", "assign") =>
            {
                for argument in &call.arguments {
                    match argument.as_expression() {
                        Some(object) => self.spread(object, properties, depth),
                        None => properties.is_open = true,
                    }
                }
            }
            _ => properties.is_open = true,
        }
    }

    fn read(
        &mut self,
        object: &'a ObjectExpression<'a>,
        properties: &mut Properties<'a>,
        depth: usize,
    ) {
        self.used.insert(object.span);
        for entry in &object.properties {
            match (entry, entry.as_property().and_then(|property| property.key.static_name())) {
                (ObjectPropertyKind::SpreadProperty(spread), _) => {
                    self.spread(&spread.argument, properties, depth)
                }
                (ObjectPropertyKind::ObjectProperty(property), Some(key)) => {
                    properties.known.push((key, property.key.span(), &property.value))
                }
                _ => properties.is_open = true,
            }
        }
    }

    /// `<shaderMaterial vertexShader={…} />`, as React Three Fiber has it.
    fn add_element(&mut self, element: &'a JSXOpeningElement<'a>) {
        let mut properties = Properties::default();
        for item in &element.attributes {
            let value =
                item.as_attribute().and_then(|attribute| match attribute.value.as_ref()? {
                    JSXAttributeValue::ExpressionContainer(container) => Some((
                        attribute.name.as_identifier()?,
                        container.expression.as_expression()?,
                    )),
                    _ => None,
                });
            match value {
                Some((name, value)) => {
                    properties.known.push((name.name.as_str().into(), name.span, value))
                }
                None => properties.is_open = true,
            }
        }
        properties.is_open |= properties.get("args").is_some();
        let kind = match element.name.span().source_text(&self.evaluator.source.text) {
            "shaderMaterial" => Some(MaterialKind::Shader),
            "rawShaderMaterial" => Some(MaterialKind::Raw),
            _ => None,
        };
        self.script.uses_three |= kind.is_some();
        self.add(&properties, kind, element.span);
    }

    /// The text of a shader, and the string literals in it.
    fn shader(&mut self, expression: &'a Expression<'a>) -> (Text, Vec<u32>) {
        self.evaluator.literals.clear();
        let mut text = self.evaluator.text(expression);
        for word in &self.evaluator.survey.placeholders {
            let places = word_places(text.as_str(), word).map(|place| (place, ()));
            text = text.replacing(places, |new, place, ()| new.make(text.origin(place), UNKNOWN));
        }
        (text, std::mem::take(&mut self.evaluator.literals))
    }

    /// `kind` is known where the material is constructed. Elsewhere it may get other options later.
    fn add(&mut self, properties: &Properties<'a>, kind: Option<MaterialKind>, whole: Span) {
        let (mut shaders, mut imports, mut literals) = (Vec::new(), Vec::new(), Vec::new());
        for (key, stage) in STAGE_KEYS.into_iter().zip([Stage::Vertex, Stage::Fragment]) {
            let Some(value) = properties.get(key) else { continue };
            let (text, own) = self.shader(value);
            if text.is_unknown() {
                let span = place(self.evaluator.source, value.span());
                match self.evaluator.resolve(value) {
                    Meaning::Import(module) => {
                        if kind.is_some()
                            && let Some(path) = shader_file(module)
                        {
                            imports.push(Import { stage, path: path.to_owned(), span });
                        }
                    }
                    _ => self.script.unknown.push(span),
                }
            } else if kind.is_none() && looks_like_code(text.as_str()) && !has_main(text.as_str()) {
                // Libraries take pieces of shaders under the same keys.
                self.pieces.push(value);
            } else if looks_like_code(text.as_str()) {
                shaders.push(Shader::inline(stage, text));
                literals.extend(own);
            }
        }
        if shaders.is_empty() && imports.is_empty()
            || kind.is_none() && literals.iter().all(|literal| self.taken.contains(literal))
        {
            return;
        }
        self.taken.extend(literals);
        let is_final = |key: &str| {
            kind.is_some() && !properties.is_open && !self.evaluator.survey.mentioned.contains(key)
        };
        let (final_version, final_colors, final_defines) =
            (is_final("glslVersion"), is_final("vertexColors"), is_final("defines"));
        let has_no_extensions = is_final("extensions") && properties.get("extensions").is_none();
        let is_glsl3 =
            properties.get("glslVersion").map_or(final_version.then_some(false), |version| {
                match version {
                    Expression::StringLiteral(version) => Some(version.value == "300 es"),
                    _ => ["GLSL1", "GLSL3"]
                        .contains(&last_name(version))
                        .then(|| last_name(version) == "GLSL3"),
                }
            });
        let has_vertex_colors = properties.get("vertexColors").map_or(
            final_colors.then_some(false),
            |flag| match flag {
                Expression::BooleanLiteral(flag) => Some(flag.value),
                _ => None,
            },
        );
        let mut defines = Properties::default();
        if let Some(object) = properties.get("defines") {
            self.spread(object, &mut defines, SPREADS);
        }
        let has_all_defines = final_defines && !defines.is_open;
        let defines = self.defines(defines);
        self.script.materials.push(Material {
            shaders,
            imports,
            kind,
            construction: Some(place(self.evaluator.source, whole)),
            is_glsl3,
            defines,
            has_all_defines,
            is_patched: self.evaluator.survey.patches_materials,
            has_vertex_colors,
            has_no_extensions,
        });
    }

    fn defines(&mut self, properties: Properties<'a>) -> Vec<Define> {
        let mut seen = FxHashSet::default();
        let last_of_each =
            properties.known.into_iter().rev().filter(|property| seen.insert(property.0.clone()));
        let mut defines: Vec<_> = last_of_each
            .filter(
                |property| !matches!(property.2, Expression::BooleanLiteral(flag) if !flag.value),
            )
            .map(|(name, span, value)| Define {
                name: name.into(),
                value: self.evaluator.text(value),
                span: place(self.evaluator.source, span),
            })
            .collect();
        defines.reverse();
        defines
    }

    /// The marked and the assigned strings that are not a part of another shader.
    fn add_loose(&mut self) {
        let survey = self.evaluator.survey;
        let assigned = survey.assignments.iter().map(|it| {
            (
                it.left
                    .as_member_expression()
                    .and_then(|it| it.static_property_name())
                    .unwrap_or_default(),
                &it.right,
            )
        });
        let pieces = std::mem::take(&mut self.pieces).into_iter().map(|piece| ("", piece));
        let values = assigned.chain(survey.marked.iter().copied()).chain(pieces);
        let mut found: Vec<_> =
            values.map(|(name, value)| (name, value.span(), self.shader(value))).collect();
        found.sort_by_key(|(.., (text, _))| std::cmp::Reverse(text.len()));
        for (name, span, (text, literals)) in found {
            if literals.iter().all(|literal| self.taken.contains(literal)) {
                continue;
            }
            self.taken.extend(literals);
            if text.is_unknown() {
                self.script.unknown.push(place(self.evaluator.source, span));
            } else if has_main(text.as_str()) && !survey.replacements.contains(&span) {
                self.script.loose.push((name.to_owned(), text));
            } else {
                self.script.snippets.push(text);
            }
        }
    }
}

/// The path of the GLSL file that a bundler would import as text. A shader that another script
/// exports is checked there.
fn shader_file(module: &str) -> Option<&str> {
    let path = module.split('?').next()?;
    let (_, extension) = path.rsplit_once('.')?;
    (path.starts_with('.') && ["glsl", "vert", "frag", "vs", "fs"].contains(&extension))
        .then_some(path)
}
