//! The facts inside functions: decorations by the kind of instruction that bears them, and operands.

use spirv::{Decoration, GlslStd450Op, ImageOperands, MemoryAccess, Op, StorageClass};

use super::declarations::{is_interface, spelled};
use super::facts::Facts;
use super::module::{Definition, Module};

pub fn describe(module: &Module, facts: &mut Facts) {
    for &(id, definition) in &module.code {
        decorations(module, id, definition, facts);
        operands(module, definition, facts);
        if let Some(resource) = resource_operand(module, definition)
            && module.decoration((resource, None), Decoration::NonUniform).is_some()
        {
            facts.count("NonUniform-resource", &kind(definition), "");
        }
    }
    for &(id, definition) in &module.head {
        if definition.op == Op::Variable && !is_interface(definition.operands[0]) {
            decorations(module, id, definition, facts);
        }
    }
}

fn kind(Definition { op, operands, .. }: Definition) -> String {
    match op {
        Op::ExtInst => spelled(operands[1], GlslStd450Op::from_u32),
        _ => format!("{op:?}"),
    }
}

/// Whether the instruction only holds or moves a value. How many of these there are, and which,
/// is each compiler's own affair: we give no variable to a local that is assigned once.
fn is_move(op: Op) -> bool {
    use Op::*;
    matches!(
        op,
        Variable
            | FunctionParameter
            | AccessChain
            | Load
            | Store
            | CopyObject
            | CopyLogical
            | CompositeConstruct
            | CompositeExtract
            | VectorExtractDynamic
            | VectorShuffle
            | Select
    )
}

fn decorations(module: &Module, id: u32, definition: Definition, facts: &mut Facts) {
    for (decoration, _) in module.decorations((id, None)) {
        if is_move(definition.op) {
            facts.note(&format!("{decoration:?}"), &kind(definition), "");
        } else {
            facts.count(&format!("{decoration:?}"), &kind(definition), "");
        }
    }
}

/// How many operands stand before the optional ones of an instruction that accesses an image.
fn fixed_image_operands(op: Op) -> Option<usize> {
    use Op::*;
    match op {
        ImageSampleImplicitLod
        | ImageSampleExplicitLod
        | ImageSampleProjImplicitLod
        | ImageSampleProjExplicitLod
        | ImageFetch
        | ImageRead => Some(2),
        _ if within(op, ImageSampleImplicitLod, ImageWrite) => Some(3),
        _ => None,
    }
}

fn within(op: Op, first: Op, last: Op) -> bool {
    (first as u32..=last as u32).contains(&(op as u32))
}

fn is_atomic(op: Op) -> bool {
    within(op, Op::AtomicLoad, Op::AtomicXor)
}

/// The image or the pointer into a buffer through which the instruction accesses a resource.
/// This is the operand that Vulkan wants `NonUniform` on.
fn resource_operand(module: &Module, Definition { op, operands, .. }: Definition) -> Option<u32> {
    let first = *operands.first()?;
    let is_access = match op {
        Op::Load | Op::Store => {
            let class = module.definition(module.definition(first).ty).operands[0];
            [StorageClass::Uniform as u32, StorageClass::StorageBuffer as u32].contains(&class)
        }
        Op::ArrayLength | Op::TraceRayKHR => true,
        Op::RayQueryInitializeKHR => return Some(operands[1]),
        _ => {
            fixed_image_operands(op).is_some()
                || within(op, Op::ImageQuerySizeLod, Op::ImageQuerySamples)
                || is_atomic(op)
        }
    };
    is_access.then_some(first)
}

/// The operands that say how an instruction works: flags, scopes, semantics and hints.
fn operands(module: &Module, definition: Definition, facts: &mut Facts) {
    let Definition { op, operands, .. } = definition;
    let name = format!("{op:?}");
    let numbers =
        |ids: &[u32]| format!("{:x?}", ids.iter().map(|&id| module.number(id)).collect::<Vec<_>>());
    if let Some(fixed) = fixed_image_operands(op) {
        let flags = ImageOperands::from_bits_retain(operands.get(fixed).copied().unwrap_or(0));
        return facts.count("operands", &name, &format!("{flags:?}"));
    }
    match (op, operands) {
        (Op::Load, [_, flags, values @ ..]) | (Op::Store, [_, _, flags, values @ ..]) => {
            let flags = MemoryAccess::from_bits_retain(*flags);
            // An alignment is a literal, and a scope is a constant.
            let (align, scopes) = values.split_at(flags.contains(MemoryAccess::ALIGNED).into());
            facts.note("operands", &name, &format!("{flags:?} {align:?} {}", numbers(scopes)));
        }
        (Op::ControlBarrier | Op::MemoryBarrier, _) => {
            facts.count("operands", &name, &numbers(operands))
        }
        (Op::LoopMerge, [_, _, control @ ..]) | (Op::SelectionMerge, [_, control @ ..])
            if control != [0] =>
        {
            facts.count("operands", &name, &format!("{control:?}"))
        }
        _ if is_atomic(op) => facts.count("operands", &name, &numbers(&operands[1..3])),
        _ if op == Op::GroupNonUniformBallotBitCount
            || within(op, Op::GroupNonUniformIAdd, Op::GroupNonUniformLogicalXor) =>
        {
            facts.count("operands", &name, &format!("{} {}", numbers(&operands[..1]), operands[1]))
        }
        _ => {}
    }
}
