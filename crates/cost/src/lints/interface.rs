//! Lints on blocks and varyings.

use swizzle_core::{Diagnostic, Span};
use swizzle_glsl::{Stage, Storage, Target};

use crate::block::{self, Field, Shape};
use crate::slots::{Slots, rows_when_joined, small_varying};
use crate::{Shader, codes};

pub(super) fn check(shader: Shader, diagnostics: &mut Vec<Diagnostic>) {
    for block in block::blocks(shader) {
        if let Some(best) = &block.best {
            let message = format!(
                "`{}` is {} bytes with {} of padding, and could be {}",
                block.record.name,
                block.record.size,
                block.padding(),
                best.size
            );
            diagnostics.push(codes::BLOCK_PADDING.at(block.span, message).note(format!(
                "in the order {}; `swizzle pack` moves them",
                best.order.join(", ")
            )));
        }
        diagnostics.extend(block.record.fields.iter().filter_map(vec3_array));
    }
    let module = shader.module;
    let storage = if module.language.stage == Some(Stage::Fragment) {
        Storage::Input
    } else {
        Storage::Output
    };
    if let Some(before) = Slots::of(module, storage).filter(|it| it.needed < it.locations)
        && !shader.is_part_of_engines_shader()
    {
        let small = module.declared(storage).filter(|&id| small_varying(module, id).is_some());
        let first = small.map(|id| module[id].span).find(|&span| shader.is_users(span));
        let after =
            Slots { locations: before.needed, rows: rows_when_joined(module, storage), ..before };
        let target = module.language.target;
        diagnostics.extend(first.map(|span| packable_varyings(span, before, after, target)));
    }
}

pub(crate) fn packable_varyings(
    span: Span,
    before: Slots,
    after: Slots,
    target: Target,
) -> Diagnostic {
    let message = format!(
        "the varyings take {} locations, and would fit in {}",
        before.locations, after.locations
    );
    let note = if target.is_webgl() && after.rows >= before.rows {
        "packing would save no rows on WebGL, which already lets small varyings share one"
    } else {
        "`swizzle pack` joins them in both stages"
    };
    codes::PACKABLE_VARYINGS.at(span, message).note(note)
}

fn vec3_array(field: &Field) -> Option<Diagnostic> {
    let mut arrays = std::iter::successors(Some(&field.shape), |shape| {
        if let Shape::Array { element, .. } = shape { Some(element) } else { None }
    });
    let (kind, stride) = arrays.find_map(|shape| match shape {
        Shape::Array { element, stride, .. } => match **element {
            Shape::Vector(kind, 3) if *stride > element.size() => Some((kind, *stride)),
            _ => None,
        },
        _ => None,
    })?;
    let total = match field.shape.size() {
        0 => String::new(),
        size => format!(": {} of its {size} bytes", size - field.shape.data()),
    };
    let message = format!(
        "each element of `{}` has {} bytes of padding{total}",
        field.name,
        stride - 3 * kind.bytes()
    );
    Some(codes::VEC3_ARRAY.at(field.span, message))
}
