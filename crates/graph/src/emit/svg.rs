//! A picture of the graph, in the manner of the Material Editor.

use std::fmt::{self, Display, Write};

use swizzle_core::LetterSet;

use crate::catalog::{OutputPin, PinType};
use crate::layout::{self, Layout, TITLE_HEIGHT, shows_values};
use crate::{Asset, Comment, Expression, Graph, Kind, Node, Property, Rectangle, Vector, Wire};

const MARGIN: i32 = 32;
const PIN_INSET: i32 = 12;
const PLAIN: &str = "#d5d8de";

/// Text as XML content, cut off after about so many Latin letters' width.
struct Xml<'a>(&'a str, usize);

impl Display for Xml<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut room = self.1;
        for letter in self.0.chars() {
            let Some(left) = room.checked_sub(if letter < '\u{2e80}' { 1 } else { 2 }) else {
                return f.write_char('…');
            };
            room = left;
            match letter {
                '<' | '>' | '&' | '"' | '\r' => write!(f, "&#{};", u32::from(letter))?,
                '\n' | '\t' => f.write_char(letter)?,
                // XML has no way to hold these.
                '\0'..'\u{20}' | '\u{fffe}' | '\u{ffff}' => f.write_char('\u{fffd}')?,
                _ => f.write_char(letter)?,
            }
        }
        Ok(())
    }
}

fn row_center(place: Rectangle, row: usize) -> i32 {
    place.y + layout::row_center(row)
}

fn first_row(kind: &Kind) -> usize {
    usize::from(shows_values(kind))
}

fn pin_color(pin: Option<&OutputPin>) -> &'static str {
    let Some(pin) = pin else { return PLAIN };
    match (pin.view.filter(|view| view.width() == 1), pin.ty) {
        (Some(view), _) => ["#f0605a", "#6ccf6a", "#5b9cf5", "#9aa0a8"][usize::from(view.get(0))],
        (_, PinType::Texture) => "#4fc1d8",
        (_, PinType::Material | PinType::Substrate) => "#d9a66c",
        (_, PinType::StaticBool) => "#d4707f",
        _ => PLAIN,
    }
}

fn css_color(color: Vector) -> String {
    let encoded = |lane| (color.color().get(lane).clamp(0.0, 1.0).powf(1.0 / 2.2) * 255.0) as u8;
    format!("#{:02x}{:02x}{:02x}", encoded(0), encoded(1), encoded(2))
}

fn describe(value: &Property) -> String {
    match value {
        Property::Bool(value) => value.to_string(),
        Property::Int(value) => value.to_string(),
        Property::Float(value) => (value.to_f64() as f32).to_string(),
        Property::Text(text) | Property::Asset(text) | Property::Struct(text) => text.to_string(),
        Property::Enum(name) => name.to_string(),
        Property::Color(value) | Property::Vector4(value) => value.to_string(),
        Property::Texts(texts) => texts.join(", "),
    }
}

fn asset_name(path: &str) -> &str {
    path.rsplit(['.', '/']).next().unwrap_or(path)
}

/// A node's title, and the colour behind it.
fn title(kind: &Kind) -> (String, &'static str) {
    let node = match kind {
        Kind::Constant(_) => return ("Constant".into(), "#7a6a24"),
        Kind::Mask(mask) => {
            let letters = mask.spelled(LetterSet::Rgba).to_string().to_uppercase();
            return (format!("Mask ({letters})"), "#a4561c");
        }
        _ if kind.is_shuffle() => return ("Append".into(), "#a4561c"),
        Kind::Math(op) => return (op.class_name().replace("LinearInterpolate", "Lerp"), "#47604d"),
        Kind::Expression(node) => node,
    };
    let named = |property| node.text(property).unwrap_or(&node.class.name);
    let (title, color) = match &*node.class.name {
        "FunctionInput" => (named("InputName"), "#8c3a3a"),
        "FunctionOutput" => (named("OutputName"), "#35608c"),
        "MaterialFunctionCall" => (asset_name(named("MaterialFunction")), "#35608c"),
        "Custom" => (named("Description"), "#644a8c"),
        _ if node.class.is_parameter => (named("ParameterName"), "#2f7d5b"),
        class if class.contains("TextureSample") => (class, "#2a6d80"),
        class if node.pins.inputs.is_empty() => (class, "#8c3a3a"),
        class => (class, "#47604d"),
    };
    (title.into(), color)
}

/// The one line of values that fits under a title.
fn summary(node: &Expression) -> String {
    let telling = ["DefaultValue", "Texture", "InputType"].iter().find_map(|name| node.get(name));
    let class = &*node.class.name;
    match telling {
        Some(Property::Asset(path)) => asset_name(path).into(),
        Some(value) => describe(value),
        None if class == "Custom" => "Custom HLSL".into(),
        None if node.class.is_parameter
            || class.contains("Function")
            || class.contains("etMaterial") =>
        {
            class.into()
        }
        None => {
            let values = node.properties.iter().map(|(name, value)| match value {
                Property::Enum(value) => value.to_string(),
                _ => format!("{name} {}", describe(value)),
            });
            values.collect::<Vec<_>>().join(", ")
        }
    }
}

struct Writer<'a> {
    graph: &'a Graph,
    layout: &'a Layout,
    out: &'a mut String,
}

impl Writer<'_> {
    fn text(&mut self, class: &str, x: i32, y: i32, text: Xml) -> fmt::Result {
        write!(self.out, r#"<text class="{class}" x="{x}" y="{}">{text}</text>"#, y + 4)
    }

    fn frame(&mut self, place: Rectangle, title: &str, color: &str) -> fmt::Result {
        let Rectangle { x, y, width, height } = place;
        write!(
            self.out,
            r#"<rect class="node" x="{x}" y="{y}" width="{width}" height="{height}" rx="7"/>"#
        )?;
        let (across, down) = (width - 14, TITLE_HEIGHT - 9);
        let corners =
            format_args!("M{x} {}v-{down}q0-7 7-7h{across}q7 0 7 7v{down}z", y + down + 7);
        write!(self.out, r#"<path fill="{color}" d="{corners}"/>"#)?;
        self.text("title", x + 10, y + TITLE_HEIGHT / 2, Xml(title, width as usize / 9))
    }

    fn pin(&mut self, x: i32, y: i32, color: &str, is_connected: bool) -> fmt::Result {
        let fill = if is_connected { color } else { "none" };
        write!(self.out, r#"<circle cx="{x}" cy="{y}" r="4" stroke="{color}" fill="{fill}"/>"#)
    }

    fn input(
        &mut self,
        place: Rectangle,
        row: usize,
        label: Xml,
        is_connected: bool,
    ) -> fmt::Result {
        self.pin(place.x + PIN_INSET, row_center(place, row), PLAIN, is_connected)?;
        self.text("in", place.x + 2 * PIN_INSET, row_center(place, row), label)
    }

    fn wire(&mut self, wire: Wire, to: Rectangle, row: usize) -> fmt::Result {
        let (kind, from) =
            (&self.graph.nodes[wire.node].kind, self.layout.nodes[wire.node.index()]);
        let (x1, y1) =
            (from.x + from.width, row_center(from, first_row(kind) + wire.output as usize));
        let (x2, y2) = (to.x, row_center(to, row));
        // It bends in the gap after its source, and then runs level.
        let level = x2.min(x1 + 80);
        let (start, out, back, end) = (x1 - PIN_INSET, x1 + 40, level - 40, x2 + PIN_INSET);
        let color = pin_color(kind.listed_outputs().get(wire.output as usize));
        let path = format_args!("M{start} {y1}H{x1}C{out} {y1} {back} {y2} {level} {y2}H{end}");
        writeln!(self.out, r#"<path class="wire" stroke="{color}" d="{path}"/>"#)
    }

    /// A line of values, after a swatch if they are a colour.
    fn values(&mut self, place: Rectangle, text: &str, color: Option<Vector>) -> fmt::Result {
        let (mut x, y) = (place.x + 10, row_center(place, 0));
        if let Some(color) = color.filter(|color| color.width() > 2).map(css_color) {
            write!(
                self.out,
                r#"<rect x="{x}" y="{}" width="14" height="14" rx="2" fill="{color}"/>"#,
                y - 7
            )?;
            x += 20;
        }
        self.text("value", x, y, Xml(text, (place.x + place.width - x - 12) as usize * 2 / 13))
    }

    fn node(&mut self, node: &Node, place: Rectangle, read_outputs: &[u32]) -> fmt::Result {
        write!(self.out, "<g><title>{}", Xml(node.kind.class_name(), usize::MAX))?;
        for (name, value) in &node.kind.expression().properties {
            write!(self.out, "\n{}", Xml(&format!("{name} = {}", describe(value)), usize::MAX))?;
        }
        self.out.push_str("</title>");
        let (title, color) = title(&node.kind);
        self.frame(place, &title, color)?;
        let (pins, first) = (node.kind.pins(), first_row(&node.kind));
        match &node.kind {
            Kind::Constant(value) => self.values(place, &value.to_string(), Some(*value))?,
            Kind::Expression(expression) if first > 0 => {
                let color = match expression.get("DefaultValue") {
                    Some(Property::Color(color)) => Some(*color),
                    _ => None,
                };
                self.values(place, &summary(expression), color)?;
            }
            _ => {}
        }
        let outputs =
            if matches!(node.kind, Kind::Constant(_)) { &pins.outputs[..1] } else { &pins.outputs };
        let output_name =
            |row: usize| outputs.get(row).filter(|_| outputs.len() > 1).map_or("", |p| &*p.name);
        for (row, pin) in pins.inputs.iter().enumerate() {
            let is_connected =
                node.inputs.binary_search_by_key(&(row as u32), |input| input.pin).is_ok();
            let room = 20 - output_name(row).len().min(10);
            self.input(place, first + row, Xml(pin.label(), room), is_connected)?;
        }
        for (row, pin) in outputs.iter().enumerate() {
            let (x, y) = (place.x + place.width - PIN_INSET, row_center(place, first + row));
            self.pin(x, y, pin_color(Some(pin)), read_outputs.contains(&(row as u32)))?;
            let room = 19 - pins.inputs.get(row).map_or(0, |input| input.label().len().min(10));
            if !output_name(row).is_empty() {
                self.text("end", x - PIN_INSET, y, Xml(output_name(row), room))?;
            }
        }
        self.out.write_str("</g>\n")
    }

    fn comment(&mut self, comment: &Comment) -> fmt::Result {
        let Rectangle { x, y, width, height } = comment.place;
        let color = comment.color.map_or("#a9b4c6".into(), css_color);
        let size = format_args!(r#"x="{x}" y="{y}" width="{width}" height="{height}" rx="8""#);
        write!(self.out, r#"<rect class="region" {size} fill="{color}" stroke="{color}"/>"#)?;
        self.text("heading", x + 14, y + 24, Xml(&comment.title, usize::MAX))?;
        self.out.write_char('\n')
    }
}

pub(super) fn write(asset: &Asset, out: &mut String) -> fmt::Result {
    let (graph, layout) = (&asset.graph, &Layout::of(asset));
    let boxes = layout.comments.iter().map(|comment| comment.place);
    let all =
        layout.nodes.iter().copied().chain(layout.result).chain(boxes).reduce(Rectangle::union);
    let all = all.unwrap_or_default();
    let (x, y) = (all.x - MARGIN, all.y - MARGIN);
    let size = [all.width + 2 * MARGIN, all.height + 2 * MARGIN];
    let [width, height] = size;
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">
<title>{}</title>
<style>
{}</style>
<pattern id="grid" width="32" height="32" patternUnits="userSpaceOnUse"><path fill="#262930" d="M0 0h32v32H0z"/><path fill="none" stroke="#31353d" d="M0 32V0h32"/></pattern>
<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="url(#grid)"/>"##,
        Xml(&asset.name, usize::MAX),
        include_str!("svg.css"),
    )?;
    let mut writer = Writer { graph, layout, out };
    layout.comments.iter().try_for_each(|comment| writer.comment(comment))?;
    let nodes = || graph.nodes.as_slice().iter().zip(&layout.nodes);
    let inputs = nodes().flat_map(|(node, &place)| {
        node.inputs.iter().map(move |i| (i.wire, place, first_row(&node.kind) + i.pin as usize))
    });
    let results = graph.results.iter().enumerate();
    let results = results.filter_map(|(row, result)| Some((result.1, layout.result?, row)));
    let mut read_outputs = vec![smallvec::SmallVec::<[u32; 4]>::new(); graph.nodes.len()];
    for (wire, place, row) in inputs.chain(results) {
        read_outputs[wire.node.index()].push(wire.output);
        writer.wire(wire, place, row)?;
    }
    for ((node, &place), read) in nodes().zip(&read_outputs) {
        writer.node(node, place, read)?;
    }
    if let Some(place) = layout.result {
        writer.frame(place, asset.leaf_name(), "#8a7150")?;
        for (row, (attribute, _)) in graph.results.iter().enumerate() {
            writer.input(place, row, Xml(&attribute.name, 26), true)?;
        }
    }
    writer.out.write_str("\n</svg>\n")
}
