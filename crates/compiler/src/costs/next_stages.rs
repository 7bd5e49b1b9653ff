//! Gathers what the next stages read of each shader's outputs, over all its programs and variants.

use rustc_hash::FxHashMap;
use serde::Serialize;
use swizzle_core::{LetterSet, Swizzle};
use swizzle_glsl::Stage;

use super::varyings::{Identity, Interface, Varying};

/// What none of the stages that are known to follow a shader reads after optimization.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct UnreadLanes {
    /// Each as a file, with a line if it is in a script.
    pub next_stages: Vec<String>,
    /// In order of declaration. Empty if all is read.
    pub varyings: Vec<UnreadVarying>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct UnreadVarying {
    /// As the shader's code has it: `uv`, or `result.uv` for a member of a block.
    pub name: String,
    /// Such as `zw`. `None` if no part of it is read.
    pub lanes: Option<String>,
}

pub(super) fn has_next_stage(stage: Option<Stage>) -> bool {
    (Some(Stage::Mesh)..Some(Stage::Fragment)).contains(&stage)
}

fn may_follow(producer: &Interface, consumer: &Interface) -> bool {
    match (producer.stage, consumer.stage) {
        (Some(Stage::Mesh), next) => next == Some(Stage::Fragment),
        (Some(Stage::TessControl), next) => next == Some(Stage::TessEvaluation),
        (own, next) => has_next_stage(own) && own < next && next <= Some(Stage::Fragment),
    }
}

/// Whether every input that is read has an output.
fn fits(outputs: &[Varying], inputs: &[Varying]) -> bool {
    inputs.iter().all(|input| input.used == 0 || outputs.iter().any(|it| it.feeds(input)))
}

#[derive(Default)]
struct Reading {
    next_stages: Vec<String>,
    /// By the name of the output.
    lanes: FxHashMap<String, u8>,
    /// Whether some variant or some next stage may read anything.
    is_unknown: bool,
}

impl Reading {
    /// An output that has met no next stage counts as read.
    fn lanes_of(&self, output: &Varying) -> u8 {
        self.lanes.get(&output.name).copied().unwrap_or(u8::MAX)
    }

    fn add(&mut self, producer: &Interface, consumer: &Interface) {
        let (Some(outputs), Some(inputs)) = (&producer.outputs, &consumer.inputs) else {
            self.is_unknown = true;
            return;
        };
        // Even a pair that does not fit adds its lanes, since variants are paired each with each.
        for output in outputs {
            *self.lanes.entry(output.name.clone()).or_default() |=
                output.used | output.lanes_read_by(inputs);
        }
        if fits(outputs, inputs) && !self.next_stages.contains(&consumer.place) {
            self.next_stages.push(consumer.place.clone());
        }
    }
}

#[derive(Default)]
pub(super) struct Readings(FxHashMap<Identity, Reading>);

impl Readings {
    /// `stages` may have several variants of each stage.
    pub fn add_program(&mut self, stages: &[&Interface]) {
        for producer in stages {
            let later = stages.iter().filter(|it| may_follow(producer, it));
            let next = later.clone().filter_map(|it| it.stage).min();
            for consumer in later.filter(|it| it.stage == next) {
                self.0.entry(producer.identity.clone()).or_default().add(producer, consumer);
            }
        }
    }

    /// Counts a shader that has no partner of its own as one more next stage, if it could be
    /// one and reads what the others do not.
    pub fn add_possible_partner(&mut self, producer: &Interface, consumer: &Interface) {
        if let (Some(outputs), Some(inputs)) = (&producer.outputs, &consumer.inputs)
            && may_follow(producer, consumer)
            && fits(outputs, inputs)
            && let Some(reading) = self.0.get_mut(&producer.identity)
            && !reading.next_stages.is_empty()
            && outputs.iter().any(|it| it.lanes_read_by(inputs) & !reading.lanes_of(it) != 0)
        {
            reading.add(producer, consumer);
        }
    }

    /// `is_captured` says whether the host may give a name to transform feedback.
    pub fn unread_lanes(
        &self,
        producer: &Interface,
        is_captured: impl Fn(&str) -> bool,
    ) -> Option<UnreadLanes> {
        let reading = self.0.get(&producer.identity)?;
        if reading.is_unknown || reading.next_stages.is_empty() {
            return None;
        }
        let unread = |output: &Varying| {
            let read = reading.lanes_of(output);
            let lanes = (0..output.width.unwrap_or(1)).filter(|lane| read >> lane & 1 == 0);
            let letters = Swizzle::from_lanes(lanes)?.spelled(LetterSet::Xyzw).to_string();
            if !producer.is_for_vulkan && is_captured(&output.link_name) {
                return None;
            }
            Some(UnreadVarying { name: output.name.clone(), lanes: (read != 0).then_some(letters) })
        };
        let outputs = producer.outputs.as_ref()?.iter().filter(|output| output.is_users);
        let varyings = outputs.filter_map(unread).collect();
        Some(UnreadLanes { next_stages: reading.next_stages.clone(), varyings })
    }
}
