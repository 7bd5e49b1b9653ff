//! The text that the Material Editor copies and pastes.

use std::fmt::{self, Display, Write};
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Omission, Quoted, additional_outputs, prefixed};
use crate::layout::Layout;
use crate::{
    Asset, Comment, Expression, Graph, Input, Kind, Node, NodeId, Property, Rectangle, Wire,
};

/// What a GUID belongs to, within its node.
#[derive(Clone, Copy)]
enum Part {
    Node,
    Expression,
    Input(u32),
    Output(u32),
}

/// The same for the same source, and different within a paste.
struct Guid(u64, usize, Part);

impl Display for Guid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, pin) = match self.2 {
            Part::Node => (1, 0),
            Part::Expression => (2, 0),
            Part::Input(pin) => (3, pin),
            Part::Output(pin) => (4, pin),
        };
        write!(f, "{:016X}{:08X}{kind:02X}{pin:06X}", self.0, self.1)
    }
}

struct Writer<'a> {
    graph: &'a Graph,
    seed: u64,
    readers: FxHashMap<Wire, Vec<(NodeId, u32)>>,
    out: &'a mut String,
}

/// The result node can't be pasted, so a `MakeMaterialAttributes` stands in for it.
/// Gives the wires that the user has to connect.
fn gather_results(graph: &mut Graph) -> Vec<String> {
    let make = Expression::stock("MakeMaterialAttributes");
    let (mut inputs, mut steps) = (Vec::new(), Vec::new());
    let results = std::mem::take(&mut graph.results);
    let has_whole_set = results.iter().any(|(to, _)| to.property == "MP_MaterialAttributes");
    for (to, wire) in results {
        let pin = make.pins.inputs.iter().position(|pin| Some(&pin.name) == to.make_pin.as_ref());
        match pin.filter(|_| !has_whole_set) {
            Some(pin) => inputs.push(Input { pin: pin as u32, wire }),
            None => {
                let from = graph.nodes[wire.node].kind.class_name();
                steps.push(format!(
                    "connect the last {from} node to the material's {} pin",
                    to.name
                ));
            }
        }
    }
    if !inputs.is_empty() {
        inputs.sort_unstable_by_key(|input| input.pin);
        let kind = Kind::Expression(Box::new(make));
        graph.nodes.push(Node { kind, inputs: inputs.into(), width: 0, region: None });
        steps.insert(0, "connect the last MakeMaterialAttributes node to the material".into());
    }
    if has_whole_set || graph.nodes.as_slice().last().is_some_and(is_make) {
        steps.insert(0, "turn on Use Material Attributes".into());
    }
    steps
}

fn is_make(node: &Node) -> bool {
    node.kind.class_name() == "MakeMaterialAttributes"
}

pub(super) fn write(asset: &Asset, out: &mut String, omissions: &mut Vec<Omission>) -> fmt::Result {
    let mut asset = asset.clone();
    let mut steps = Vec::new();
    if !asset.graph.results.is_empty() {
        steps = gather_results(&mut asset.graph);
    }
    let settings = asset.settings.iter().filter(|(name, _)| name != "bUseMaterialAttributes");
    let settings: Vec<&str> = settings.map(|(name, _)| &**name).collect();
    if !settings.is_empty() {
        steps.push(format!("set {} in the Details panel", settings.join(", ")));
    }
    let mut layout = Layout::of(&asset);
    if !steps.is_empty() {
        omissions.push(Omission(format!("after pasting, {}", steps.join("; "))));
        let place = Rectangle { width: 640, height: 200, ..layout.result.unwrap_or_default() };
        let title = format!("After pasting: {}.", steps.join("; "));
        layout.comments.push(Comment { title, place, color: None });
    }
    if asset.graph.nodes.is_empty() {
        let place = Rectangle { x: 0, y: -240, width: 640, height: 200 };
        let title = format!("{} has no nodes.", asset.leaf_name());
        layout.comments.push(Comment { title, place, color: None });
    }
    let graph = &asset.graph;
    let mut readers: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (id, node) in graph.nodes.iter() {
        node.inputs
            .iter()
            .for_each(|input| readers.entry(input.wire).or_default().push((id, input.pin)));
    }
    let mut writer = Writer { graph, seed: FxBuildHasher.hash_one(&asset.path), readers, out };
    for (id, &place) in graph.nodes.ids().zip(&layout.nodes) {
        writer.node(id, place)?;
    }
    (graph.nodes.len()..)
        .zip(&layout.comments)
        .try_for_each(|(n, comment)| writer.comment(n, comment))
}

fn write_value(out: &mut String, value: &Property) -> fmt::Result {
    let mut fields = |names: &str, value: &crate::Vector| {
        let fields: Vec<_> =
            names.chars().zip(value.lanes()).map(|(n, v)| format!("{n}={v}")).collect();
        write!(out, "({})", fields.join(","))
    };
    match value {
        Property::Color(value) => fields("RGBA", value),
        Property::Vector4(value) => fields("XYZW", value),
        Property::Bool(value) => out.write_str(if *value { "True" } else { "False" }),
        Property::Int(value) => write!(out, "{value}"),
        Property::Float(value) => write!(out, "{}", value.to_f64() as f32),
        Property::Text(text) | Property::Asset(text) => write!(out, "{}", Quoted(text)),
        Property::Enum(name) => out.write_str(name),
        Property::Struct(text) => out.write_str(&text.replace(char::is_control, " ")),
        Property::Texts(_) => unreachable!("an array is written element by element"),
    }
}

impl Writer<'_> {
    fn node(&mut self, id: NodeId, Rectangle { x, y, .. }: Rectangle) -> fmt::Result {
        let (node, number) = (&self.graph.nodes[id], id.index());
        let expression = node.kind.expression();
        let (path, class) = (&expression.class.path, expression.class.engine_name());
        write!(
            self.out,
            "Begin Object Class=/Script/UnrealEd.MaterialGraphNode Name=\"MaterialGraphNode_{number}\"
   Begin Object Class={path} Name=\"{class}_{number}\"
   End Object
   Begin Object Name=\"{class}_{number}\"\n"
        )?;
        self.properties(&expression)?;
        self.inputs(node, &expression)?;
        self.outputs(&expression)?;
        write!(
            self.out,
            "      MaterialExpressionEditorX={x}
      MaterialExpressionEditorY={y}
      MaterialExpressionGuid={}
   End Object
   MaterialExpression=\"{path}'{class}_{number}'\"
   NodePosX={x}
   NodePosY={y}
   NodeGuid={}\n",
            Guid(self.seed, number, Part::Expression),
            Guid(self.seed, number, Part::Node),
        )?;
        self.pins(id, &expression)?;
        self.out.write_str("End Object\n")
    }

    fn properties(&mut self, expression: &Expression) -> fmt::Result {
        for (name, value) in &expression.properties {
            match value {
                Property::Texts(texts) if name.starts_with("Attribute") => {
                    let mut guids = texts.iter().enumerate();
                    guids
                        .try_for_each(|(i, guid)| writeln!(self.out, "      {name}({i})={guid}"))?;
                }
                Property::Texts(texts) => {
                    let mut texts = texts.iter().map(|text| Quoted(text)).enumerate();
                    texts
                        .try_for_each(|(i, text)| writeln!(self.out, "      {name}({i})={text}"))?;
                }
                Property::Enum(value) => {
                    writeln!(self.out, "      {name}={}", prefixed(expression, name, value))?;
                }
                _ => {
                    write!(self.out, "      {name}=")?;
                    write_value(self.out, value)?;
                    self.out.push('\n');
                }
            }
        }
        Ok(())
    }

    /// The fields of an `FExpressionInput`.
    fn wire(&self, wire: Option<Wire>) -> String {
        let Some(wire) = wire else { return "OutputIndex=-1".into() };
        let (number, source) = (wire.node.index(), &self.graph.nodes[wire.node].kind);
        let class = match source {
            Kind::Expression(expression) => &expression.class,
            _ => crate::catalog::stock(source.class_name()),
        };
        let (path, class) = (&class.path, class.engine_name());
        let mut fields =
            format!("Expression=\"{path}'MaterialGraphNode_{number}.{class}_{number}'\"");
        if wire.output > 0 {
            fields += &format!(",OutputIndex={}", wire.output);
        }
        if let Some(view) = source.pins().outputs.get(wire.output as usize).and_then(|pin| pin.view)
        {
            let masks = [",MaskR=1", ",MaskG=1", ",MaskB=1", ",MaskA=1"];
            fields
                .extend([",Mask=1"].into_iter().chain(view.lanes().map(|l| masks[usize::from(l)])));
        }
        fields
    }

    fn inputs(&mut self, node: &Node, expression: &Expression) -> fmt::Result {
        let mut connected = node.inputs.iter().peekable();
        for (i, pin) in (0..).zip(&expression.pins.inputs) {
            let input = connected.next_if(|input| input.pin == i).map(|input| input.wire);
            let class = &*expression.class.name;
            if input.is_none() && !matches!(class, "Custom" | "MaterialFunctionCall") {
                continue;
            }
            let (wire, name) = (self.wire(input), Quoted(pin.label()));
            match class {
                "Custom" => {
                    writeln!(self.out, "      Inputs({i})=(InputName={name},Input=({wire}))")
                }
                "MaterialFunctionCall" => {
                    writeln!(
                        self.out,
                        "      FunctionInputs({i})=(Input=({wire},InputName={name}))"
                    )
                }
                "SetMaterialAttributes" if i > 0 => {
                    writeln!(self.out, "      Inputs({i})=({wire},InputName={name})")
                }
                _ => writeln!(
                    self.out,
                    "      {}=({wire})",
                    pin.member.as_ref().unwrap_or(&pin.name)
                ),
            }?;
        }
        Ok(())
    }

    /// Lists the outputs of a node that has its own.
    fn outputs(&mut self, expression: &Expression) -> fmt::Result {
        for (i, (name, ty)) in additional_outputs(expression).enumerate() {
            let name = Quoted(name);
            writeln!(
                self.out,
                "      AdditionalOutputs({i})=(OutputName={name},OutputType=CMOT_{ty})"
            )?;
        }
        let is_call = expression.class.name == "MaterialFunctionCall";
        if is_call || expression.pins.outputs.len() > expression.class.pins.outputs.len() {
            for (i, pin) in expression.pins.outputs.iter().enumerate() {
                let name = Quoted(&pin.name);
                if is_call {
                    writeln!(self.out, "      FunctionOutputs({i})=(Output=(OutputName={name}))")?;
                }
                writeln!(self.out, "      Outputs({i})=(OutputName={name})")?;
            }
        }
        Ok(())
    }

    fn pins(&mut self, id: NodeId, expression: &Expression) -> fmt::Result {
        let (seed, out) = (self.seed, &mut *self.out);
        let mut pin = |part,
                       name: &str,
                       kind: &str,
                       links: &mut dyn Iterator<Item = (NodeId, Part)>| {
            let guid = Guid(seed, id.index(), part);
            write!(out, "   CustomProperties Pin (PinId={guid},PinName={},{kind},", Quoted(name))?;
            let mut links = links.map(|(node, part)| Guid(seed, node.index(), part)).peekable();
            if links.peek().is_some() {
                out.push_str("LinkedTo=(");
                links.try_for_each(|guid| write!(out, "MaterialGraphNode_{} {guid},", guid.1))?;
                out.push_str("),");
            }
            out.write_str(")\n")
        };
        let mut connected = self.graph.nodes[id].inputs.iter().peekable();
        for (i, input) in (0..).zip(&expression.pins.inputs) {
            let wire = connected.next_if(|input| input.pin == i).map(|input| input.wire);
            let mut link = wire.map(|wire| (wire.node, Part::Output(wire.output))).into_iter();
            let kind = match input.required {
                true => "PinType.PinCategory=\"required\"",
                false => "PinType.PinCategory=\"optional\"",
            };
            pin(Part::Input(i), input.label(), kind, &mut link)?;
        }
        // The editor shows a mask's four switches as pins that take no wire.
        let switches =
            ["R", "G", "B", "A"].into_iter().filter(|_| expression.class.name == "ComponentMask");
        for (i, channel) in (1..).zip(switches) {
            let is_kept = expression.get(channel) == Some(&Property::Bool(true));
            let kind = "PinType.PinCategory=\"optional\",PinType.PinSubCategory=\"bool\"";
            let kind = format!("{kind},DefaultValue=\"{is_kept}\",bNotConnectable=True");
            pin(Part::Input(i), channel, &kind, &mut std::iter::empty())?;
        }
        for (output, listed) in (0..).zip(&expression.pins.outputs) {
            let readers = self.readers.get(&Wire { node: id, output }).into_iter().flatten();
            let mut links = readers.map(|&(node, pin)| (node, Part::Input(pin)));
            let name = if listed.name.is_empty() { "Output" } else { &listed.name };
            let kind = match listed.view {
                Some(_) => "Direction=\"EGPD_Output\",PinType.PinCategory=\"mask\"",
                None => "Direction=\"EGPD_Output\",PinType.PinCategory=\"\"",
            };
            pin(Part::Output(output), name, kind, &mut links)?;
        }
        Ok(())
    }

    fn comment(&mut self, number: usize, comment: &Comment) -> fmt::Result {
        let Rectangle { x, y, width, height } = comment.place;
        let (title, mut color) = (Quoted(&comment.title), String::new());
        let gray = crate::Vector::splat(0.5, 3);
        write_value(&mut color, &Property::Color(comment.color.unwrap_or(gray).color()))?;
        write!(
            self.out,
            "Begin Object Class=/Script/UnrealEd.MaterialGraphNode_Comment Name=\"MaterialGraphNode_Comment_{number}\"
   Begin Object Class=/Script/Engine.MaterialExpressionComment Name=\"MaterialExpressionComment_{number}\"
   End Object
   Begin Object Name=\"MaterialExpressionComment_{number}\"
      SizeX={width}
      SizeY={height}
      Text={title}
      CommentColor={color}
      MaterialExpressionEditorX={x}
      MaterialExpressionEditorY={y}
      MaterialExpressionGuid={}
   End Object
   MaterialExpressionComment=\"/Script/Engine.MaterialExpressionComment'MaterialExpressionComment_{number}'\"
   CommentColor={color}
   NodePosX={x}
   NodePosY={y}
   NodeWidth={width}
   NodeHeight={height}
   NodeComment={title}
   NodeGuid={}
End Object\n",
            Guid(self.seed, number, Part::Expression),
            Guid(self.seed, number, Part::Node),
        )
    }
}
