//! From the reads that were found to warnings.

use swizzle_core::{Diagnostic, SourceMap, Span, Swizzle, raw};

use super::Read;
use super::scalars::{self, SHARED_BIT};
use crate::{Module, Storage, Type, codes};

pub(super) fn diagnostics(
    module: &Module,
    sources: &SourceMap,
    mut findings: Vec<Read>,
) -> Vec<Diagnostic> {
    if findings.is_empty() {
        return Vec::new();
    }
    findings.sort_by_key(|it| (it.variable, it.span));
    findings.dedup_by_key(|it| it.variable);
    drop_those_in_skipped_text(module, sources, &mut findings);
    findings.iter().map(|it| diagnostic(module, it)).collect()
}

/// With other defines, a branch of `#if` that names the variable may write it.
fn drop_those_in_skipped_text(module: &Module, sources: &SourceMap, findings: &mut Vec<Read>) {
    let mut mentions = Vec::new();
    for &skipped in &module.preprocessing.inactive {
        let words = raw::words(sources.text(skipped));
        mentions.extend(words.map(|word| (word.text, skipped.start + word.start as u32)));
    }
    mentions.sort_unstable();
    findings.retain(|read| {
        let (variable, name) = (&module[read.variable], module.variable_name(read.variable));
        let searched = match variable.storage {
            Storage::Private => Span::new(0, u32::MAX),
            _ => variable.span.to(read.span),
        };
        let next = mentions.partition_point(|&it| it < (name, searched.start));
        mentions.get(next).is_none_or(|&it| it >= (name, searched.end))
    });
}

fn diagnostic(module: &Module, read: &Read) -> Diagnostic {
    let variable = &module[read.variable];
    let label = match variable.storage {
        Storage::Parameter(_) => "an `out` parameter starts without the caller's value",
        Storage::Private => "declared here without a value, and no code that runs gives it one",
        _ => "declared here without a value",
    };
    let message = format!("{} is read, and nothing has written it", unwritten_part(module, read));
    let warning = codes::UNINITIALIZED.at(read.span, message).label(variable.span, label);
    if module.language.target.is_webgl() {
        return warning.note("WebGL starts it at zero; elsewhere its value is undefined");
    }
    warning
}

/// Names the largest part that holds the first of the read's scalars, and only such scalars.
fn unwritten_part(module: &Module, read: &Read) -> String {
    let (types, first) = (&module.types, read.scalars.trailing_zeros());
    let mut name = module.variable_name(read.variable).to_owned();
    let (mut ty, mut offset) = (module[read.variable].ty, 0);
    if first == SHARED_BIT {
        return format!("this part of `{name}`");
    }
    while scalars::moved(scalars::all(types, ty), offset) & !read.scalars != 0 {
        if let Type::Vector(_, width) = ty {
            let lanes = (0..width).filter(|&lane| read.scalars >> offset >> lane & 1 != 0);
            name.extend(
                Swizzle::from_lanes(lanes).map(|it| format!(".{}", it.spelled(read.letters))),
            );
            break;
        } else if let Type::Struct(id) = ty {
            for member in &module[id].members {
                if types.components(member.ty) > first - offset {
                    name += &format!(".{}", &module[member.name]);
                    ty = member.ty;
                    break;
                }
                offset += types.components(member.ty);
            }
        } else if let Some(element) = types.element(ty) {
            let index = (first - offset) / types.components(element);
            name += &format!("[{index}]");
            (ty, offset) = (element, offset + index * types.components(element));
        }
    }
    format!("`{name}`")
}
