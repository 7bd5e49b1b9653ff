//! Blocks as a person reads them: a table of members, and a map of the bytes.

use std::fmt::{self, Display, Formatter};

use swizzle_glsl::MatrixOrder;

use super::{Block, Field, Record, Shape};

const ROW_BYTES: u32 = 16;
/// Of a long member, the map shows this many rows and then skips to its end.
const ROWS_SHOWN: u32 = 4;

/// The letter that stands for a member in the map.
fn letter(position: usize) -> char {
    char::from(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"[position % 52])
}

impl Block {
    /// One line: the name, the kind, the size and the padding.
    pub fn summary(&self) -> String {
        let Record { name, size, fields, .. } = &*self.record;
        let open = fields.last().and_then(|last| Some((&last.name, last.shape.as_open_array()?.1)));
        let open = open.map_or(String::new(), |(name, stride)| {
            format!(", then {stride} for each of `{name}`")
        });
        format!(
            "{name} ({}, {}): {size} bytes, {} of padding{open}",
            self.kind,
            self.packing.name(),
            self.padding()
        )
    }
}

impl Display for Block {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}:{}: {}", self.file, self.line, self.summary())?;
        if let Some(caveat) = self.caveat() {
            writeln!(f, "  {caveat}")?;
        }
        writeln!(f, "\n    offset    size")?;
        write_fields(f, &self.record, 0, 0)?;
        writeln!(f)?;
        write_map(f, &self.record)?;
        if let Some(best) = &self.best {
            writeln!(
                f,
                "\n  The best order saves {} bytes, for {}: {}",
                self.record.size - best.size,
                best.size,
                best.order.join(", ")
            )?;
        }
        if let Some(wrong) = &self.uniforms_group {
            let order: Vec<_> = self.record.fields.iter().map(|field| &*field.name).collect();
            writeln!(f, "\n  Add to the UniformsGroup in this order: {}", order.join(", "))?;
            wrong
                .iter()
                .try_for_each(|(name, why)| writeln!(f, "  It would get `{name}` wrong: {why}."))?;
        }
        Ok(())
    }
}

/// `start` is the offset of the record in the block.
fn write_fields(f: &mut Formatter, record: &Record, start: u32, depth: usize) -> fmt::Result {
    let indent = "  ".repeat(depth);
    let hole = |f: &mut Formatter, end: u32, size: u32| match size {
        0 => Ok(()),
        _ => writeln!(f, "  {:>8}{size:>8}  . {indent}padding", start + end - size),
    };
    let row = |f: &mut Formatter, field: &Field| {
        let key =
            if depth == 0 { letter(record.fields.element_offset(field).unwrap_or(0)) } else { ' ' };
        writeln!(
            f,
            "  {:>8}{:>8}  {key} {indent}{} {}{}",
            start + field.offset,
            field.shape.size(),
            field.type_name,
            field.name,
            strides(&field.shape)
        )?;
        match field.shape.innermost() {
            Shape::Struct(inner) => write_fields(f, inner, start + field.offset, depth + 1),
            _ => Ok(()),
        }
    };
    for (padding, field) in record.in_memory_order() {
        hole(f, field.offset, padding)?;
        row(f, field)?;
    }
    hole(f, record.size, record.tail())?;
    record
        .fields
        .last()
        .filter(|last| last.shape.as_open_array().is_some())
        .map_or(Ok(()), |last| row(f, last))
}

fn strides(shape: &Shape) -> String {
    let mut facts = Vec::new();
    if let Shape::Array { stride, .. } = shape {
        facts.push(format!("stride {stride}"));
    }
    if let Shape::Matrix { stride, order, .. } = shape.innermost() {
        facts.push(format!(
            "{} stride {stride}",
            if *order == MatrixOrder::RowMajor { "row" } else { "column" }
        ));
    }
    if shape.data() < shape.size() && !matches!(shape, Shape::Struct(_)) {
        facts.push(format!("{} of padding", shape.size() - shape.data()));
    }
    if facts.is_empty() { String::new() } else { format!("  ({})", facts.join(", ")) }
}

fn write_map(f: &mut Formatter, record: &Record) -> fmt::Result {
    let fields: Vec<_> = record.in_memory_order().map(|(_, field)| field).collect();
    // The field that starts last at or before `offset`, by its place in `fields`.
    let current =
        |offset: u32| fields.partition_point(|field| field.offset <= offset).checked_sub(1);
    let mut start = 0;
    while start < record.size {
        write!(f, "  {start:>8} ")?;
        for offset in start..record.size.min(start + ROW_BYTES) {
            let owner = current(offset)
                .map(|it| fields[it])
                .filter(|field| field.shape.holds(offset - field.offset));
            let mark =
                owner.and_then(|field| record.fields.element_offset(field)).map_or('.', letter);
            write!(f, "{}{mark}", if offset % 4 == 0 { " " } else { "" })?;
        }
        writeln!(f)?;
        start += ROW_BYTES;
        let began = current(start).map_or(0, |it| fields[it].offset);
        let next = fields
            .get(current(start).map_or(0, |it| it + 1))
            .map_or(record.size, |field| field.offset);
        let skipped = (next.saturating_sub(start) / ROW_BYTES).saturating_sub(1);
        if start - began.min(start) >= ROWS_SHOWN * ROW_BYTES && skipped > 1 {
            writeln!(f, "            ({skipped} more rows)")?;
            start += skipped * ROW_BYTES;
        }
    }
    Ok(())
}
