//! Blocks as `layout --format json` prints them.

use serde::{Serialize, Serializer};

use super::{Best, Block, Field, Shape};

#[derive(Serialize)]
struct BlockItem<'a> {
    name: &'a str,
    kind: &'a str,
    layout: &'a str,
    chosen_by_driver: bool,
    file: &'a str,
    line: u32,
    size: u32,
    padding: u32,
    members: &'a [Field],
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<&'a Best>,
    #[serde(skip_serializing_if = "Option::is_none")]
    uniforms_group: Option<UniformsGroup<'a>>,
}

#[derive(Serialize)]
struct UniformsGroup<'a> {
    order: Vec<&'a str>,
    wrong: Vec<Wrong<'a>>,
}

#[derive(Serialize)]
struct Wrong<'a> {
    name: &'a str,
    reason: &'a str,
}

#[derive(Serialize)]
struct FieldItem<'a> {
    name: &'a str,
    r#type: &'a str,
    offset: u32,
    size: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    array_stride: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matrix_stride: Option<u32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    row_major: bool,
    /// Their offsets count from the start of the struct.
    #[serde(skip_serializing_if = "Option::is_none")]
    members: Option<&'a [Field]>,
}

impl Serialize for Block {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let uniforms_group = self.uniforms_group.as_ref().map(|wrong| UniformsGroup {
            order: self.record.fields.iter().map(|field| &*field.name).collect(),
            wrong: wrong.iter().map(|(name, reason)| Wrong { name, reason }).collect(),
        });
        let item = BlockItem {
            name: &self.record.name,
            kind: self.kind,
            layout: self.packing.name(),
            chosen_by_driver: self.packing.is_chosen_by_driver(),
            file: &self.file,
            line: self.line,
            size: self.record.size,
            padding: self.padding(),
            members: &self.record.fields,
            best: self.best.as_ref(),
            uniforms_group,
        };
        item.serialize(serializer)
    }
}

impl Serialize for Field {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let innermost = self.shape.innermost();
        let item = FieldItem {
            name: &self.name,
            r#type: &self.type_name,
            offset: self.offset,
            size: self.shape.size(),
            array_stride: if let Shape::Array { stride, .. } = self.shape {
                Some(stride)
            } else {
                None
            },
            matrix_stride: if let Shape::Matrix { stride, .. } = *innermost {
                Some(stride)
            } else {
                None
            },
            row_major: matches!(
                innermost,
                Shape::Matrix { order: swizzle_glsl::MatrixOrder::RowMajor, .. }
            ),
            members: if let Shape::Struct(record) = innermost {
                Some(&record.fields)
            } else {
                None
            },
        };
        item.serialize(serializer)
    }
}
