//! The output formats.

mod json;
mod python;
mod svg;
mod t3d;

use std::fmt::{self, Write};

use crate::catalog::{PinType, PropertyType};
use crate::{Asset, Expression};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// DreamShader's `dump-graph` schema.
    #[default]
    Json,
    /// Text to paste into the Material Editor.
    T3d,
    /// A script that builds the asset in the editor.
    Python,
    Svg,
}

/// What a format can't do for the user, as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Omission(pub String);

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Format::Json => "json",
            Format::T3d => "t3d",
            Format::Python => "py",
            Format::Svg => "svg",
        }
    }
}

impl Asset {
    /// The asset as text, and what is left for the user to do by hand.
    pub fn emit(&self, format: Format) -> (String, Vec<Omission>) {
        let (mut text, mut omissions) = (String::new(), Vec::new());
        let written = match format {
            Format::Json => return (json::write(self), omissions),
            Format::T3d => t3d::write(self, &mut text, &mut omissions),
            Format::Python => python::write(self, &mut text, &mut omissions),
            Format::Svg => svg::write(self, &mut text),
        };
        written.expect("a string takes any text");
        (text, omissions)
    }
}

/// A double-quoted string, in the escapes that T3D and Python share.
struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let needs_escape =
            |c: char| matches!(c, '"' | '\\' | '\u{2028}' | '\u{2029}') || c.is_control();
        f.write_char('"')?;
        for run in self.0.split_inclusive(needs_escape) {
            let plain = run.strip_suffix(needs_escape).unwrap_or(run);
            f.write_str(plain)?;
            match run[plain.len()..].chars().next() {
                None => {}
                Some(c @ ('"' | '\\' | '\n' | '\r' | '\t')) => write!(f, "{}", c.escape_default())?,
                Some(c) => write!(f, "\\u{:04x}", u32::from(c))?,
            }
        }
        f.write_char('"')
    }
}

/// An enumerator as C++ spells it.
fn prefixed(expression: &Expression, property: &str, value: &str) -> String {
    match expression.class.property(property).map(|property| &property.ty) {
        Some(PropertyType::Enum(enumeration)) => format!("{}{value}", enumeration.prefix),
        _ => value.to_owned(),
    }
}

/// A `Custom` node's outputs after the first, each with its `ECustomMaterialOutputType`.
fn additional_outputs(expression: &Expression) -> impl Iterator<Item = (&str, &'static str)> {
    let outputs = expression.pins.outputs.iter().skip(1);
    outputs.filter(|_| expression.class.name == "Custom").map(|pin| {
        let ty = match pin.ty {
            PinType::Float(width) => {
                ["Float1", "Float2", "Float3", "Float4"][usize::from(width) - 1]
            }
            _ => "MaterialAttributes",
        };
        (&*pin.name, ty)
    })
}
