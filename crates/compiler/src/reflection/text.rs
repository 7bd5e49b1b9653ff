//! A reflection as a person reads it.

use std::fmt::{self, Display, Formatter};

use super::{Access, ArrayLength, Block, Record, Reflection, Resource, Shape, Varying};

/// The width of the column that says where a thing is.
const PLACE: usize = 22;

impl Reflection {
    /// One line: the file, the stage, and how much there is of each sort.
    pub fn summary(&self) -> String {
        let pushed = self.push_constants.as_ref().map_or(0, |block| block.unpadded_size);
        let counts = [
            (self.resources.len(), "resource", ""),
            (pushed as usize, "byte", " of push constants"),
            (self.inputs.len(), "input", ""),
            (self.outputs.len(), "output", ""),
            (self.specialization_constants.len(), "specialization constant", ""),
        ];
        let mut text = format!("{}: {} shader", self.file, self.stage.name());
        for (count, noun, rest) in counts.into_iter().filter(|row| row.0 > 0) {
            text += &format!(", {count} {noun}{}{rest}", if count == 1 { "" } else { "s" });
        }
        text
    }
}

impl Display for Reflection {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}: {} shader", self.file, self.stage.name())?;
        write_list(f, "Resources", &self.resources, write_resource)?;
        write_list(f, "Push constants", self.push_constants.as_slice(), write_block)?;
        write_list(f, "Buffer references", &self.buffer_references, write_block)?;
        write_list(f, "Inputs", &self.inputs, |f, input| write_varying(f, input, ""))?;
        write_list(f, "Outputs", &self.outputs, |f, output| write_varying(f, output, ""))?;
        write_list(f, "Specialization constants", &self.specialization_constants, |f, it| {
            let name = it.name.as_deref().unwrap_or("(workgroup size)");
            let place = place(&[("id", Some(it.id))]);
            writeln!(f, "    {place:PLACE$} {} {name} = {}", it.type_name, it.default)
        })?;
        write_list(f, "Workgroup size", self.workgroup_size.as_slice(), |f, axes| {
            let axes = axes.map(|axis| match axis.id {
                Some(id) => format!("{} (id {id})", axis.size),
                None => axis.size.to_string(),
            });
            writeln!(f, "    {}", axes.join(" x "))
        })
    }
}

fn write_list<T>(
    f: &mut Formatter,
    title: &str,
    items: &[T],
    write_item: impl Fn(&mut Formatter, &T) -> fmt::Result,
) -> fmt::Result {
    if !items.is_empty() {
        writeln!(f, "  {title}")?;
    }
    items.iter().try_for_each(|item| write_item(f, item))
}

fn place(numbers: &[(&str, Option<u32>)]) -> String {
    let given = numbers.iter().filter_map(|(key, number)| Some(format!("{key} {}", (*number)?)));
    given.collect::<Vec<_>>().join(", ")
}

fn dimensions(array: &[ArrayLength]) -> String {
    let spell = |length: &ArrayLength| match *length {
        ArrayLength::Fixed(count) => format!("[{count}]"),
        ArrayLength::Specialized { default, id: Some(id) } => format!("[{default} (id {id})]"),
        ArrayLength::Specialized { default, id: None } => format!("[{default} (specialized)]"),
        ArrayLength::Runtime => "[]".into(),
    };
    array.iter().map(spell).collect()
}

fn write_resource(f: &mut Formatter, resource: &Resource) -> fmt::Result {
    let Resource { name, type_name, set, binding, location, offset, block, .. } = resource;
    let place = place(&[
        ("set", *set),
        ("binding", *binding),
        ("location", *location),
        ("offset", *offset),
    ]);
    let kind = serde_json::to_value(resource.kind).map_err(|_| fmt::Error)?;
    let access = match resource.access {
        None | Some(Access::ReadWrite) => None,
        Some(Access::ReadOnly) => Some("readonly"),
        Some(Access::WriteOnly) => Some("writeonly"),
        Some(Access::Neither) => Some("readonly writeonly"),
    };
    let facts = [
        kind.as_str().map(|kind| kind.replace('_', " ")),
        resource.input_attachment_index.map(|index| format!("index {index}")),
        resource.image.as_ref().and_then(|image| image.format).map(String::from),
        access.map(String::from),
        block.as_ref().map(|block| format!("{} bytes", block.record.size)),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let name = if name == type_name { String::new() } else { format!(" {name}") };
    writeln!(f, "    {place:PLACE$} {type_name}{name}{}: {facts}", dimensions(&resource.array))?;
    block.iter().try_for_each(|block| write_members(f, &block.record, 0, 1))
}

fn write_block(f: &mut Formatter, block: &Block) -> fmt::Result {
    writeln!(f, "    {:PLACE$} {}: {} bytes", "", block.record.name, block.record.size)?;
    write_members(f, &block.record, 0, 1)
}

/// `start` is the offset of the record in the block.
fn write_members(f: &mut Formatter, record: &Record, start: u32, depth: usize) -> fmt::Result {
    for field in &record.fields {
        let (offset, indent) = (start.saturating_add(field.offset), "  ".repeat(depth));
        let place = format!("  offset {offset}");
        writeln!(f, "    {place:PLACE$} {indent}{} {}", field.type_name, field.name)?;
        if let Shape::Struct(inner) = field.shape.innermost() {
            write_members(f, inner, offset, depth + 1)?;
        }
    }
    Ok(())
}

fn write_varying(f: &mut Formatter, varying: &Varying, indent: &str) -> fmt::Result {
    let Varying { name, type_name, array, location, component, index, members } = varying;
    let place = place(&[("location", *location), ("component", *component), ("index", *index)]);
    writeln!(f, "    {place:PLACE$} {indent}{type_name} {name}{}", dimensions(array))?;
    members.iter().try_for_each(|member| write_varying(f, member, "  "))
}
