//! The sections of a 1.x block, other than `Properties`.

use rustc_hash::FxHashMap;
use swizzle_core::{Code, Span};
use swizzle_graph::AssetKind;

use super::parser::Parser;
use super::token::Kind;
use super::tree::*;
use crate::codes::*;

#[derive(Default)]
pub struct Sections {
    pub inputs: Vec<Parameter>,
    pub outputs: Vec<Parameter>,
    /// A `Shader`'s `Outputs`: what comes before its `Graph`, and what comes after.
    pub declarations: Vec<Stmt>,
    pub bindings: Vec<Stmt>,
    pub has_outputs: bool,
    /// With whether it has errors.
    pub graph: Option<(Vec<Stmt>, bool)>,
    pub settings: Vec<Entry>,
    pub placement: Option<Placement>,
    pub has_errors: bool,
}

/// An `Expression(…)` of an `Outputs` section, with the pins that are bound on it.
struct OutputNode {
    span: Span,
    arguments: Vec<Argument>,
}

/// The nodes of one `Outputs` section. Heads with the same arguments are one node.
#[derive(Default)]
struct OutputNodes {
    nodes: Vec<OutputNode>,
    by_head: FxHashMap<Vec<(String, String)>, usize>,
}

fn statement(kind: StmtKind, span: Span) -> Stmt {
    Stmt { kind, span, is_damaged: false }
}

impl Parser<'_> {
    /// The braces of a block that builds `kind`, or of a `VirtualFunction`.
    pub fn sections(&mut self, kind: Option<AssetKind>) -> Sections {
        let (mut sections, errors) = (Sections::default(), self.errors);
        self.braced(&DSH2257, |parser| {
            parser.damageable(|parser| parser.section(kind, &mut sections))
        });
        self.report_repeats(&sections.settings, &DSH3262);
        sections.has_errors = self.errors > errors;
        sections
    }

    fn section(&mut self, kind: Option<AssetKind>, sections: &mut Sections) {
        let Some(Name { span, .. }) = self.name(&DSH2257, "a section") else { return };
        let (word, is_shader) = (self.source(span), kind == Some(AssetKind::Material));
        self.eat(b'=');
        match (word.to_ascii_lowercase().as_str(), kind) {
            ("properties", Some(_)) => self.properties(),
            ("properties" | "inputs", _) if !is_shader => {
                sections.inputs.extend(self.pins(Direction::In))
            }
            ("outputs" | "results", _) if !is_shader => {
                sections.outputs.extend(self.pins(Direction::Out))
            }
            ("outputs", _) => self.shader_outputs(sections),
            ("settings", _) | ("options", None) => self.braced(&DSH2257, |parser| {
                sections.settings.extend(parser.entry(b";", &DSH3261));
            }),
            ("graph" | "code", None) => {
                self.fail(DSH2247.at(span, "a `VirtualFunction` has no body"))
            }
            ("code", _) => self.fail(DSH2246.at(span, "this block's body is called `Graph`")),
            ("graph" | "layout", Some(_)) => {
                let is_repeated = match word.eq_ignore_ascii_case("graph") {
                    true => sections.graph.replace(self.body(&DSH2257)).is_some(),
                    false => sections.placement.replace(self.layout()).is_some(),
                };
                if is_repeated {
                    self.report(
                        DSH2258.at(span, format!("this `{word}` replaces the earlier one")),
                    );
                }
            }
            _ => self.fail(DSH2245.at(span, format!("this block has no section `{word}`"))),
        }
    }

    /// A declaration ends in `;`, which the last one of a section may leave out.
    pub fn end_declaration(&mut self, code: &'static Code) {
        if !self.at(b'}') {
            self.expect_semicolon(code);
        }
    }

    /// `Inputs`, `Outputs` or `Results`, sorted by `SortPriority`.
    fn pins(&mut self, direction: Direction) -> Vec<Parameter> {
        let mut pins = Vec::new();
        self.braced(&DSH3271, |parser| {
            if let Some((pin, priority)) = parser.pin(direction) {
                pins.push((priority.unwrap_or(pins.len() as i64), pin));
            }
        });
        pins.sort_by_key(|(priority, _)| *priority);
        pins.into_iter().map(|(_, pin)| pin).collect()
    }

    fn pin(&mut self, direction: Direction) -> Option<(Parameter, Option<i64>)> {
        let start = self.peek().span;
        let is_optional = self.ahead(2).kind == Kind::Word && self.eat_word("opt");
        let (ty, name) = (self.name(&DSH3271, "a type")?, self.name(&DSH3271, "a name")?);
        let mut variable = Variable::new(ty, name);
        if self.eat(b'=') {
            variable.value = self.default_expression();
        }
        let metadata = self.metadata();
        self.end_declaration(&DSH3271);
        if direction == Direction::Out && is_optional {
            self.report(DSH3272.at(start, "`opt` means nothing on an output"));
        }
        if direction == Direction::Out && variable.value.take().is_some() {
            self.report(
                DSH3273.at(name.span, "an output's default is ignored; assign it in the `Graph`"),
            );
        }
        let mut pin = Parameter::new(variable, direction);
        pin.is_optional |= is_optional && direction == Direction::In;
        pin.is_static = self.source(ty.span).to_ascii_lowercase().starts_with("staticbool");
        pin.description = metadata.value("desc").map(Into::into);
        Some((pin, metadata.value("sort").and_then(|priority| priority.parse().ok())))
    }

    /// An expression that ends where a metadata block may start.
    fn default_expression(&mut self) -> Option<ExprId> {
        let Some((_, span)) = self.raw_value(b";[") else {
            self.expected(&DSH3271, "a default");
            return None;
        };
        self.within(span, |parser| {
            let value = parser.expression();
            if !parser.at_end() {
                parser.expected(&DSH3271, "`;`");
            }
            Some(value)
        })
    }

    fn layout(&mut self) -> Placement {
        let mut placement = Placement::default();
        self.braced(&DSH3274, |parser| {
            let Some(word) = parser.name(&DSH3274, "`Node` or `Comment`") else { return };
            let Some(entries) = parser.entry_list(&DSH3274) else { return };
            parser.report_repeats(&entries.0, &DSH3274);
            parser.place(word.span, &entries, &mut placement, &DSH3275);
        });
        placement
    }

    fn shader_outputs(&mut self, sections: &mut Sections) {
        let mut nodes = OutputNodes::default();
        sections.has_outputs = true;
        self.braced(&DSH2257, |parser| {
            parser.shader_output(sections, &mut nodes);
        });
        for OutputNode { span, arguments } in nodes.nodes {
            let call = self.expr(ExprKind::OutputNode(arguments.into()), span);
            sections.bindings.push(statement(StmtKind::Expression(call), span));
        }
    }

    fn shader_output(&mut self, sections: &mut Sections, nodes: &mut OutputNodes) -> Option<()> {
        let (start, second) = (self.peek().span, self.ahead(1).kind);
        if second == Kind::Mark(b'(') && self.eat_word("Expression") {
            return self.output_node(start, nodes);
        }
        if second == Kind::Mark(b'.') && self.eat_word("Base") {
            let attribute = self.member_name();
            let value = self.expect(b'=', &DSH3266).then(|| self.source_expression());
            let value = value.unwrap_or_else(|| self.expr(ExprKind::Error, start));
            sections.bindings.push(statement(StmtKind::Bind(attribute, value), self.since(start)));
        } else {
            let wanted = "`Type Name;` or `Base.Attribute = value;`";
            let mut variable =
                Variable::new(self.name(&DSH3266, wanted)?, self.name(&DSH3266, wanted)?);
            variable.value = self.eat(b'=').then(|| self.source_expression());
            let kind = StmtKind::Declare(vec![variable], LocalKind::Output);
            sections.declarations.push(statement(kind, self.since(start)));
        }
        self.end_declaration(&DSH3266);
        Some(())
    }

    fn source_expression(&mut self) -> ExprId {
        if self.at(b';') || self.at(b'}') {
            self.expected(&DSH3270, "a value");
        }
        self.expression()
    }

    fn output_node(&mut self, start: Span, nodes: &mut OutputNodes) -> Option<()> {
        let head = self.entry_list(&DSH3267)?;
        let span = self.since(start);
        self.report_repeats(&head.0, &DSH3267);
        if head.get("Class").is_none() {
            self.report(DSH3267.at(span, "this `Expression` needs a `Class`"));
        }
        let mut key: Vec<_> =
            head.0.iter().map(|e| (e.key.to_ascii_lowercase(), e.value.clone())).collect();
        key.sort_unstable();
        let position = *nodes.by_head.entry(key).or_insert(nodes.nodes.len());
        if position == nodes.nodes.len() {
            let arguments =
                head.0.iter().map(|entry| match entry.key.eq_ignore_ascii_case("Class") {
                    true => self.literal_argument("Class", entry),
                    false => self.literal_argument(&entry.key, entry),
                });
            nodes.nodes.push(OutputNode { span, arguments: arguments.collect() });
        }
        let node = &mut nodes.nodes[position];
        if !self.at(b'{') {
            self.expect(b'.', &DSH3267).then(|| self.bind_pin(node))
        } else {
            let before = (node.arguments.len(), self.errors);
            self.braced(&DSH3267, |parser| parser.bind_pin(node));
            (before == (node.arguments.len(), self.errors))
                .then(|| self.report(DSH3269.at(span, "this block binds no pin")))
        }
    }

    fn bind_pin(&mut self, node: &mut OutputNode) {
        let Some((index, span)) = self.pin_label() else {
            return self.expected(&DSH3267, "`Pin[0] = value`");
        };
        if node
            .arguments
            .iter()
            .any(|known| matches!(known.label, Label::Pin(other, _) if other == index))
        {
            self.report(DSH3268.at(span, "this pin is already bound"));
        }
        node.arguments
            .push(Argument { label: Label::Pin(index, span), value: self.source_expression() });
        self.end_declaration(&DSH3267);
    }
}
