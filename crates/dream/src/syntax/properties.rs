//! The 1.x `Properties` section and metadata blocks.

use swizzle_core::Span;
use swizzle_core::word::is_identifier;
use swizzle_graph::Vector;

use super::lexer::signed_number;
use super::parser::Parser;
use super::token::{Kind, unquote};
use super::tree::*;
use crate::codes::*;
use crate::types::{Scalar, Texture, Type};

/// The parameter nodes that are made at each use, with the property that takes their default.
const NODE_TYPES: [(&str, Option<&str>); 11] = [
    ("StaticSwitchParameter", Some("DefaultValue")),
    ("ChannelMaskParameter", Some("DefaultValue")),
    ("StaticComponentMaskParameter", Some("DefaultValue")),
    ("TextureSampleParameter2D", Some("Texture")),
    ("TextureSampleParameter2DArray", Some("Texture")),
    ("TextureSampleParameterCube", Some("Texture")),
    ("TextureSampleParameterCubeArray", Some("Texture")),
    ("TextureSampleParameterVolume", Some("Texture")),
    ("TextureSampleParameterSubUV", Some("Texture")),
    ("RuntimeVirtualTextureSampleParameter", None),
    ("SparseVolumeTextureSampleParameter", None),
];

const RETIRED_TYPES: [&str; 7] = [
    "DoubleVectorParameter",
    "TextureCollectionParameter",
    "CurveAtlasRowParameter",
    "DynamicParameter",
    "FontSampleParameter",
    "SpriteTextureSampler",
    "SparseVolumeTextureObjectParameter",
];

/// Metadata keys: the `///` directive that each is, the node property, and the other spellings.
const KEYS: [(&str, &str, &[&str]); 5] = [
    ("group", "Group", &["Category"]),
    ("desc", "Desc", &["Description", "Tooltip"]),
    ("sort", "SortPriority", &["Sort"]),
    ("name", "ParameterName", &[]),
    ("sampler", "SamplerType", &[]),
];

/// The type of a 1.x property that is declared as `name`.
pub fn property_type(name: &str) -> Option<Type> {
    let is = |word: &str| word.eq_ignore_ascii_case(name);
    match Type::named_loosely(name) {
        Some(ty @ (Type::Number(..) | Type::Texture(_))) => Some(ty),
        _ if is("ScalarParameter") => Some(Type::FLOAT),
        _ if is("VectorParameter") => Some(Type::float(4)),
        _ => is("TextureObjectParameter").then_some(Type::Texture(Texture::Any)),
    }
}

/// `float3(1, 2, 3)` or `(1, 2, 3)` as four lanes. What stands before the `(` doesn't count.
pub fn vector_literal(text: &str) -> Option<Vector> {
    let inside =
        text.split_once('(').map_or(Some(text), |(_, rest)| rest.trim_end().strip_suffix(')'))?;
    let lanes = inside.split(',').map(|lane| Some(signed_number(lane)?.0 as f32));
    Some(match lanes.collect::<Option<Vec<_>>>()?[..] {
        [x] => Vector::splat(x, 3).color(),
        [x, y] => [x, y, 0.0, 0.0].into_iter().collect(),
        ref lanes => lanes.iter().copied().collect::<Vector>().color(),
    })
}

/// What stands before a property's default.
struct Head {
    ty: Name,
    name: Name,
    is_constant: bool,
}

impl Parser<'_> {
    pub fn properties(&mut self) {
        self.property_scope("", &mut 0);
    }

    fn property_scope(&mut self, group: &str, next_priority: &mut i64) {
        self.braced(&DSH2257, |parser| {
            if parser.ahead(1).kind == Kind::Mark(b'(') && parser.eat_word("Group") {
                parser.group(group, next_priority);
            } else {
                parser.whole_declaration(|parser| _ = parser.property(group, next_priority));
            }
        });
    }

    fn group(&mut self, outer: &str, next_priority: &mut i64) {
        self.advance();
        let token = self.peek();
        if !self.eat_kind(Kind::Text) || !self.eat(b')') {
            return self.expected(&DSH3260, "`Group(\"Name\")`");
        }
        let name = unquote(self.source(token.span));
        if name.trim().is_empty() {
            self.report(DSH3260.at(token.span, "this group needs a name"));
        }
        let separator = if outer.is_empty() { "" } else { "|" };
        self.property_scope(&format!("{outer}{separator}{}", name.trim()), next_priority);
    }

    fn property(&mut self, group: &str, next_priority: &mut i64) -> Option<()> {
        let is_constant = self.eat_word("const");
        if self.word().eq_ignore_ascii_case("UE") && self.ahead(1).kind == Kind::Mark(b'.') {
            return self.call_property();
        }
        let ty = self.name(if is_constant { &DSH3251 } else { &DSH3250 }, "a property's type")?;
        let head = Head { ty, name: self.name(&DSH3250, "a name")?, is_constant };
        let default = self.eat(b'=').then(|| self.raw_value(b";["));
        if let Some(None) = default {
            self.expected(&DSH3254, "a default");
            return None;
        }
        let default =
            default.flatten().map(|(value, span)| Entry { key: "default".into(), value, span });
        let mut metadata = self.metadata();
        self.end_declaration(&DSH3250);
        let word = self.source(ty.span);
        if let Some(ty) = property_type(word) {
            if !group.is_empty() && !is_constant && metadata.get("group").is_none() {
                metadata.push("group", group, head.name.span);
            }
            if !group.is_empty() && metadata.get("sort").is_none() {
                if !is_constant {
                    metadata.push("sort", next_priority.to_string(), head.name.span);
                }
                *next_priority += 10;
            }
            self.plain_property(&head, ty, default, metadata);
        } else if let Some(node) =
            NODE_TYPES.iter().find(|node| node.0.eq_ignore_ascii_case(word) && !is_constant)
        {
            self.node_property(&head, *node, default, &metadata);
        } else if RETIRED_TYPES
            .into_iter()
            .chain(NODE_TYPES.map(|n| n.0))
            .any(|t| t.eq_ignore_ascii_case(word))
        {
            let error = DSH3253.at(
                ty.span,
                format!(
                    "a property can't be a {}`{word}`",
                    if is_constant { "`const` " } else { "" }
                ),
            );
            self.report(error.note("make the node with `UE.Expression` in the `Graph`"));
        } else {
            self.report(DSH3252.at(ty.span, format!("`{word}` is not a property type")));
        }
        Some(())
    }

    fn plain_property(
        &mut self,
        head: &Head,
        ty: Type,
        default: Option<Entry>,
        mut directives: Entries,
    ) {
        let mut variable = Variable::new(head.ty, head.name);
        let is_static = self.source(head.ty.span).eq_ignore_ascii_case("StaticBoolParameter");
        if is_static && head.is_constant {
            self.report(DSH3253.at(head.ty.span, "a static switch can't be `const`"));
        } else if is_static {
            directives.push("static", "", head.ty.span);
        }
        match (ty, default) {
            (Type::Number(_, width), Some(default)) => {
                let is_truth = signed_number(&default.value).is_some_and(|n| n.1 == Scalar::Bool);
                let value = vector_literal(&default.value).filter(|_| is_truth || !is_static);
                let value = value.filter(|_| width > 1 || !default.value.contains(','));
                let value = value.map(|lanes| lanes.lanes().take(width.into()).collect());
                if value.is_none() {
                    let numbers =
                        if width > 1 { "made of plain numbers" } else { "one plain number" };
                    let wanted = if is_static { "`true` or `false`" } else { numbers };
                    self.report(
                        DSH3254.at(default.span, format!("this default has to be {wanted}")),
                    );
                }
                variable.value =
                    value.map(|value| self.expr(ExprKind::Vector(value), default.span));
            }
            (_, default) => directives.0.extend(default),
        }
        self.add_global(
            variable,
            if head.is_constant { Storage::Constant } else { Storage::Uniform },
            directives,
        );
    }

    fn node_property(
        &mut self,
        head: &Head,
        (class, slot): (&str, Option<&str>),
        default: Option<Entry>,
        metadata: &Entries,
    ) {
        let mut arguments = Vec::new();
        if metadata.get("name").is_none() {
            let own_name = Entry {
                key: String::new(),
                value: self.source(head.name.span).into(),
                span: head.name.span,
            };
            arguments.push(self.literal_argument("ParameterName", &own_name));
        }
        if let (Some(slot), Some(default)) = (slot, default) {
            let is_truth = signed_number(&default.value).is_some_and(|n| n.1 == Scalar::Bool);
            if class == "StaticSwitchParameter" && !is_truth {
                self.report(DSH3254.at(default.span, "this default has to be `true` or `false`"));
            }
            arguments.push(self.literal_argument(slot, &default));
        }
        for entry in &metadata.0 {
            let key = KEYS.iter().find(|key| key.0 == entry.key).map_or(&*entry.key, |key| key.1);
            arguments.push(self.literal_argument(key, entry));
        }
        let variable = Variable::new(self.named(class, head.ty.span), head.name);
        self.add_global(variable, Storage::Node(arguments), metadata.clone());
    }

    /// An entry as the argument `key` of a node call.
    pub fn literal_argument(&mut self, key: &str, entry: &Entry) -> Argument {
        let is_quoted = self.source(entry.span).ends_with('"');
        let kind = match (signed_number(&entry.value), vector_literal(&entry.value)) {
            _ if is_quoted => ExprKind::Text(self.tree.names.intern(&entry.value)),
            (Some((value, scalar)), _) => ExprKind::Number(value, scalar),
            (_, Some(lanes)) => ExprKind::Vector(lanes),
            _ if is_identifier(&entry.value) => {
                ExprKind::Name(self.tree.names.intern(&entry.value))
            }
            _ => ExprKind::Text(self.tree.names.intern(&entry.value)),
        };
        Argument {
            label: Label::Named(self.named(key, entry.span)),
            value: self.expr(kind, entry.span),
        }
    }

    /// `UE.TexCoord(Index = 0) UV;`
    fn call_property(&mut self) -> Option<()> {
        let start = self.advance().span;
        let class = self.member_name();
        let entries = if self.at(b'(') { self.entry_list(&DSH3259)? } else { Entries::default() };
        let (call_span, name) = (self.since(start), self.name(&DSH3250, "a name")?);
        if self.at(b'=') {
            self.fail(
                DSH3259.at(self.peek().span, "a `UE.` property takes arguments, not a default"),
            );
        }
        self.metadata();
        self.end_declaration(&DSH3250);
        let declared = entries
            .value("OutputType")
            .or(entries.value("ResultType"))
            .and_then(Type::named_loosely);
        let ty = declared.unwrap_or(Type::float(
            match self.source(class.span).to_ascii_lowercase().as_str() {
                "time" => 1,
                "texcoord" | "panner" => 2,
                "worldposition" | "cameravectorws" | "objectpositionws" | "vertexnormalws"
                | "vertextangentws" => 3,
                _ => 4,
            },
        ));
        let mut arguments = Vec::new();
        if entries.get("Class").is_none() {
            let class = Entry {
                key: String::new(),
                value: self.source(class.span).into(),
                span: class.span,
            };
            arguments.push(self.literal_argument("Class", &class));
        }
        for entry in &entries.0 {
            let key =
                if entry.key.eq_ignore_ascii_case("Description") { "Desc" } else { &entry.key };
            arguments.push(self.literal_argument(key, entry));
        }
        let value = Some(self.expr(ExprKind::OutputNode(arguments.into()), call_span));
        self.add_global(
            Variable { value, ..Variable::new(class, name) },
            Storage::Call(ty),
            Entries::default(),
        );
        Some(())
    }

    /// The `[ … ]` block that is next, if one is, with the keys of `///` directives.
    pub fn metadata(&mut self) -> Entries {
        let mut entries = Entries::default();
        if !self.eat(b'[') {
            return entries;
        }
        while !self.is_lost && !self.eat(b']') {
            let start = self.peek().span;
            if self.ahead(1).kind == Kind::Mark(b'(') && self.eat_word("Slider") {
                self.slider(start, &mut entries);
            } else if !self.eat(b';') && !self.eat(b',') {
                entries.0.extend(self.entry(b";,", &DSH3255));
            }
        }
        // The rest of a broken block holds `;`s that end nothing.
        while self.is_lost
            && !matches!(self.peek().kind, Kind::End | Kind::Mark(b'}'))
            && self.advance().kind != Kind::Mark(b']')
        {}
        for entry in &mut entries.0 {
            let is = |word: &&str| word.eq_ignore_ascii_case(&entry.key);
            if let Some(key) = KEYS.iter().find(|key| is(&key.1) || key.2.iter().any(is)) {
                entry.key = key.0.into();
            }
        }
        self.report_repeats(&entries.0, &DSH3256);
        if let Some(sort) = entries.get("sort").filter(|sort| sort.value.parse::<i32>().is_err()) {
            self.report(DSH3258.at(sort.span, "`SortPriority` is a whole number"));
        }
        if let (Some(slider), Some(_)) =
            (entries.get("slider"), entries.get("SliderMin").or(entries.get("SliderMax")))
        {
            self.report(DSH3257.at(slider.span, "the slider's range is given twice"));
        }
        entries
    }

    fn slider(&mut self, start: Span, entries: &mut Entries) {
        self.advance();
        let range = self.raw_value(b";").map(|(range, _)| range).unwrap_or_default();
        self.expect(b')', &DSH3257);
        match range.split(',').map(|end| Some(signed_number(end)?.0)).collect::<Vec<_>>()[..] {
            [Some(min), Some(max)] => {
                entries.push("slider", format!("{min} {max}"), self.since(start))
            }
            _ => {
                self.report(DSH3257.at(self.since(start), "a slider is written `Slider(min, max)`"))
            }
        }
    }
}
