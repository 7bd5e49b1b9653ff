//! Matching one stage's outputs with the next stage's inputs.

use rustc_hash::FxHashMap;
use swizzle_core::{Diagnostic, nearest_name};

use super::same_type;
use crate::language::feature::NEVER;
use crate::locations::{Placed, placed};
use crate::{
    Flags, LayoutKey, Module, Qualifiers, Storage, Type, Usage, VariableId, Version, codes,
};

/// The output of `producer` that feeds `input` of `consumer` as a whole.
pub fn matching_output(
    producer: &Module,
    consumer: &Module,
    input: VariableId,
) -> Option<VariableId> {
    let slot = |qualifiers: &Qualifiers| {
        Some((
            qualifiers.layout.get(LayoutKey::Location)?,
            qualifiers.layout.get(LayoutKey::Component).unwrap_or(0),
        ))
    };
    let mut outputs = producer.declared(Storage::Output);
    match slot(&consumer[input].qualifiers) {
        Some(wanted) => outputs.find(|&it| slot(&producer[it].qualifiers) == Some(wanted)),
        None => outputs.find(|&it| producer.interface_name(it) == consumer.interface_name(input)),
    }
}

pub(super) fn check(producer: &Module, consumer: &Module, diagnostics: &mut Vec<Diagnostic>) {
    let outputs = producer.declared(Storage::Output);
    let by_name: FxHashMap<_, _> =
        outputs.clone().map(|it| (producer.interface_name(it), it)).collect();
    let by_slot: FxHashMap<_, _> = outputs
        .flat_map(|it| placed(producer, it))
        .map(|it| ((it.location, it.component), it))
        .collect();
    for input in consumer.declared(Storage::Input) {
        let name = consumer.interface_name(input);
        let (namesake, parts) = (by_name.get(name).copied(), placed(consumer, input));
        diagnostics.extend(match namesake {
            _ if !parts.is_empty() => {
                parts.iter().find_map(|part| match by_slot.get(&(part.location, part.component)) {
                    Some(output) => mismatch(producer, consumer, name, output, part, false),
                    None => missing(producer, consumer, input, namesake, Some(part)),
                })
            }
            Some(output) => mismatch(
                producer,
                consumer,
                name,
                &whole(producer, output),
                &whole(consumer, input),
                true,
            )
            .map(|it| as_browsers_judge(it, consumer, input))
            .or_else(|| unwritten(producer, consumer, output, input)),
            None => missing(producer, consumer, input, None, None),
        });
    }
}

/// Chromium links a mismatch in an input that is never read, though the specification forbids it.
fn as_browsers_judge(mismatch: Diagnostic, consumer: &Module, input: VariableId) -> Diagnostic {
    if !consumer.language.target.is_webgl() || consumer[input].usage.contains(Usage::NAMED) {
        return mismatch;
    }
    Diagnostic { severity: swizzle_core::Severity::Warning, ..mismatch }
        .note("it is never read, so some browsers link the program all the same")
}

fn whole(module: &Module, variable: VariableId) -> Placed<'_> {
    Placed {
        location: 0,
        component: 0,
        ty: module.varying_type(variable),
        qualifiers: &module[variable].qualifiers,
        span: module[variable].span,
    }
}

/// An input that is never read needs no output.
fn missing(
    producer: &Module,
    consumer: &Module,
    input: VariableId,
    namesake: Option<VariableId>,
    part: Option<&Placed>,
) -> Option<Diagnostic> {
    if !consumer[input].usage.contains(Usage::NAMED) || !producer.preprocessing.unknown.is_empty() {
        return None;
    }
    let (name, stage) = (consumer.interface_name(input), producer.stage_name());
    let diagnostic = match part {
        Some(part) => codes::MISSING_VARYING.at(
            part.span,
            format!(
                "`{name}` is read at location {}, where the {stage} shader has no output",
                part.location
            ),
        ),
        None => codes::MISSING_VARYING.at(
            consumer[input].span,
            format!("`{name}` is read, and the {stage} shader has no output of that name"),
        ),
    };
    let mut outputs = producer.declared(Storage::Output).take(200);
    let near = nearest_name(name, outputs.clone().map(|it| producer.interface_name(it)));
    Some(match namesake.or_else(|| outputs.find(|&it| Some(producer.interface_name(it)) == near)) {
        Some(other) => {
            diagnostic.label(producer[other].span, format!("the {stage} shader has this"))
        }
        None => diagnostic.label(producer.main_span(), format!("the {stage} shader")),
    })
}

/// Later versions let the input be undefined instead.
fn unwritten(
    producer: &Module,
    consumer: &Module,
    output: VariableId,
    input: VariableId,
) -> Option<Diagnostic> {
    let is_refused = !consumer.language.at_least(130, 100)
        && consumer[input].usage.contains(Usage::NAMED)
        && !producer[output].usage.contains(Usage::WRITTEN);
    is_refused.then(|| {
        let (name, stage) = (consumer.interface_name(input), producer.stage_name());
        let message = format!("`{name}` is read, and the {stage} shader never writes it");
        codes::MISSING_VARYING
            .at(consumer[input].span, message)
            .label(producer[output].span, "declared there")
    })
}

fn mismatch(
    producer: &Module,
    consumer: &Module,
    name: &str,
    output: &Placed,
    input: &Placed,
    by_name: bool,
) -> Option<Diagnostic> {
    let language = &consumer.language;
    let is_vulkan = language.target.is_vulkan();
    // Vulkan lets a stage read the first lanes of a wider output.
    let is_prefix = is_vulkan
        && matches!(output.ty, Type::Vector(kind, width) if input.ty.scalar() == Some(kind) && input.ty.width().is_some_and(|it| it < width));
    let mut binding = Flags::PATCH | Flags::PER_PRIMITIVE;
    binding.set(Flags::FLAT | Flags::NOPERSPECTIVE, !is_vulkan && !language.at_least(440, NEVER));
    let is_before = |number| !is_vulkan && !language.at_least(number, 100);
    binding.set(Flags::SAMPLE, is_before(430) || language.target.is_webgl());
    binding.set(
        Flags::INVARIANT,
        language.version == Version::ES_100
            || (is_before(420) && !producer.preprocessing.invariant_all),
    );
    let (stage, theirs) = (producer.stage_name(), producer.type_name(output.ty));
    let message = if !is_prefix && !same_type((producer, output.ty), (consumer, input.ty), by_name)
    {
        match consumer.type_name(input.ty) {
            ours if ours == theirs => {
                format!("`{name}` has other members here than in the {stage} shader")
            }
            ours => format!("`{name}` is `{ours}` here, and `{theirs}` in the {stage} shader"),
        }
    } else {
        let flag = ((output.qualifiers.flags ^ input.qualifiers.flags) & binding).iter().next()?;
        format!(
            "`{name}` is `{}` in only one of this stage and the {stage} shader",
            crate::keyword::flag(flag).text()
        )
    };
    Some(
        codes::VARYING_MISMATCH
            .at(input.span, message)
            .label(output.span, format!("the {stage} shader's output")),
    )
}
