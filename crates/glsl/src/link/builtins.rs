//! What one stage's built-in variables ask of its neighbour's.

use swizzle_core::Diagnostic;

use crate::builtins::PerVertex;
use crate::language::feature::NEVER;
use crate::{Flags, Module, Qualifiers, Stage, Storage, StructType, Usage, Version, codes};

/// A built-in variable, alone or as a member of its block.
struct Builtin<'m> {
    qualifiers: &'m Qualifiers,
    usage: Usage,
}

impl Module {
    fn builtin(&self, name: &str, storage: Storage) -> Option<Builtin<'_>> {
        let mut globals = self.globals.iter().map(|it| &self[it.variable]);
        let alone = globals.find(|it| it.builtin.is_some_and(|row| row.name == name));
        let member = || {
            let members = &self.per_vertex(storage)?.members;
            let member = members.iter().find(|it| &self[it.name] == name)?;
            Some(Builtin { qualifiers: &member.qualifiers, usage: member.usage })
        };
        alone.map(|it| Builtin { qualifiers: &it.qualifiers, usage: it.usage }).or_else(member)
    }

    /// The `gl_PerVertex` block of `storage`, if the source uses or redeclares it.
    fn per_vertex(&self, storage: Storage) -> Option<&StructType> {
        let globals = self.globals.iter().map(|it| &self[it.variable]);
        let blocks = globals.filter(|it| it.storage == storage);
        let mut blocks = blocks.filter_map(|it| Some(&self[self.types.block(it.ty)?]));
        blocks.find(|it| it.name.is_some_and(|name| &self[name] == PerVertex::Vertex.block_name()))
    }
}

pub(super) fn check(producer: &Module, consumer: &Module, diagnostics: &mut Vec<Diagnostic>) {
    let language = &consumer.language;
    let stage = producer.stage_name();
    if language.version == Version::ES_100 {
        let is_invariant = |it: Builtin| it.qualifiers.flags.contains(Flags::INVARIANT);
        for (input, output) in [("gl_FragCoord", "gl_Position"), ("gl_PointCoord", "gl_PointSize")]
        {
            if consumer.builtin(input, Storage::Input).is_some_and(is_invariant)
                && !producer.builtin(output, Storage::Output).is_some_and(is_invariant)
                && !producer.preprocessing.invariant_all
            {
                let message =
                    format!("`{input}` is `invariant`, and the {stage} shader's `{output}` is not");
                diagnostics.push(codes::VARYING_MISMATCH.at(consumer.main_span(), message));
            }
        }
    }
    let position = producer.builtin("gl_Position", Storage::Output);
    if !producer.language.at_least(140, 100)
        && producer.language.stage == Some(Stage::Vertex)
        && producer.main.is_some()
        && !position.is_some_and(|it| it.usage.contains(Usage::WRITTEN))
    {
        let message = "before GLSL 1.40, a vertex shader must write `gl_Position`";
        diagnostics.push(codes::MISSING_VARYING.at(producer.main_span(), message));
    }
    let blocks = producer.per_vertex(Storage::Output).zip(consumer.per_vertex(Storage::Input));
    if let Some((output, input)) = blocks.filter(|_| language.at_least(150, NEVER)) {
        let mut read = input.members.iter().filter(|it| it.usage.contains(Usage::NAMED));
        let is_given = |name| output.members.iter().any(|it| producer[it.name] == consumer[name]);
        if let Some(member) = read.find(|it| !is_given(it.name)) {
            let name = &consumer[member.name];
            let message =
                format!("`{name}` is read, and the {stage} shader's `gl_PerVertex` leaves it out");
            diagnostics.push(codes::MISSING_VARYING.at(consumer.main_span(), message));
        }
    }
}
