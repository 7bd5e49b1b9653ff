//! What a module says, in words that don't depend on its ids.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;

use anyhow::Result;

use super::module::Module;
use super::{code, declarations};
use crate::conformance::interface;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Fact {
    /// A decoration, or a word such as `capability`.
    topic: String,
    /// A declaration by its name, a kind of instruction, or which capability it is.
    subject: String,
    value: String,
}

/// Each fact, and how often it holds.
#[derive(Default)]
pub struct Facts(BTreeMap<Fact, u32>);

/// A fact that holds more often in one module than in the other.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Difference {
    fact: Fact,
    ours: u32,
    reference: u32,
}

impl Facts {
    /// The locations and bindings of the variables that are named in `unnumbered` have no value.
    pub fn of(path: &Path, unnumbered: &BTreeSet<String>) -> Result<Facts> {
        let instructions = interface::instructions(path)?;
        let (module, mut facts) = (Module::new(&instructions), Facts::default());
        declarations::describe(&module, unnumbered, &mut facts);
        code::describe(&module, &mut facts);
        Ok(facts)
    }

    fn tally(&mut self, topic: &str, subject: &str, value: &str) -> &mut u32 {
        let [topic, subject, value] = [topic, subject, value].map(str::to_owned);
        self.0.entry(Fact { topic, subject, value }).or_default()
    }

    /// Adds a fact that holds or does not.
    pub fn note(&mut self, topic: &str, subject: &str, value: &str) {
        *self.tally(topic, subject, value) = 1;
    }

    /// Adds a fact that has to hold equally often in both modules.
    pub fn count(&mut self, topic: &str, subject: &str, value: &str) {
        *self.tally(topic, subject, value) += 1;
    }

    pub fn differences(&self, reference: &Facts) -> Vec<Difference> {
        let difference = |fact: &Fact| {
            let [ours, reference] =
                [self, reference].map(|facts| facts.0.get(fact).copied().unwrap_or(0));
            (ours != reference).then(|| Difference { fact: fact.clone(), ours, reference })
        };
        self.0.keys().chain(reference.0.keys()).filter_map(difference).collect()
    }
}

impl Difference {
    /// The topic, after `+` if we have more of it and `-` if glslang has.
    pub fn heading(&self) -> String {
        format!("{}{}", if self.ours > self.reference { '+' } else { '-' }, self.fact.topic)
    }

    pub fn subject(&self) -> &str {
        &self.fact.subject
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fact { topic, subject, value } = &self.fact;
        write!(f, "{topic} {subject} {value}: ours {}, glslang's {}", self.ours, self.reference)
    }
}

#[test]
fn a_counted_fact_differs_by_its_number_and_a_noted_one_does_not() {
    let (mut ours, mut reference) = (Facts::default(), Facts::default());
    for (facts, times) in [(&mut ours, 2), (&mut reference, 1)] {
        for _ in 0..times {
            facts.count("NoContraction", "FMul", "");
            facts.note("capability", "Shader", "");
        }
    }
    let headings: BTreeSet<_> =
        ours.differences(&reference).iter().map(Difference::heading).collect();
    assert_eq!(headings, BTreeSet::from(["+NoContraction".to_owned()]));
}
