//! Finds defines that lead into one `#if` branch.
//!
//! It tries likely values on the compiler's own evaluator of conditions. An answer is only a
//! proposal: the variant is then compiled, and that decides whether the branch counts as taken.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::branches::Branch;
use swizzle_core::raw::{self, RawKind};
use swizzle_glsl::{Extensions, Language, Target, UNKNOWN, Version, condition_holds};

use super::Defines;

/// How many combinations of values are tried for one condition.
const MOST_COMBINATIONS: usize = 4096;

/// What is known of the variant that passed over a branch.
pub(super) struct Situation {
    defines: Defines,
    pub language: Language,
    /// What follows the name in the last `#define` of each macro.
    pub macros: FxHashMap<String, String>,
}

impl Situation {
    pub fn new(defines: Defines) -> Situation {
        let (version, target) = (Version::DESKTOP_460, Target::OpenGl);
        let language = Language { version, stage: None, target, extensions: Extensions::NONE };
        Situation { defines, language, macros: FxHashMap::default() }
    }
}

pub(super) struct Puzzle {
    structure: Rc<[Branch]>,
    /// The position of the branch to lead into.
    branch: usize,
    situation: Rc<Situation>,
}

/// A condition that has to hold, with all that it is made of.
struct Requirement<'a> {
    condition: String,
    /// The names in it, or in the macros that it uses, whose values can be chosen.
    free_names: Vec<&'a str>,
    /// The other macros that it uses.
    macros: Vec<&'a str>,
    /// The numbers and the other macros that a free name may be compared with.
    values: Vec<String>,
    /// The free names whose value it reads, and not only whether they are defined.
    compared_names: Vec<&'a str>,
}

impl Puzzle {
    pub fn new(structure: Rc<[Branch]>, branch: usize, situation: Rc<Situation>) -> Puzzle {
        Puzzle { structure, branch, situation }
    }

    /// Starts from the defines of the variant that passed over the branch, and changes few.
    pub fn solve(
        &self,
        is_free: &dyn Fn(&str) -> bool,
        names_in_code: &FxHashSet<String>,
    ) -> Option<Defines> {
        let requirements = self.requirements(is_free);
        let mut defines = self.situation.defines.clone();
        for (position, requirement) in requirements.iter().enumerate() {
            if !self.holds(requirement, &defines) {
                let keeps_all = |it: &Defines| {
                    requirements[..=position].iter().rev().all(|r| self.holds(r, it))
                };
                defines = change(requirement, &defines, keeps_all)?;
            }
        }
        // The code uses this define, and no condition says what its value might be.
        for (name, value) in &mut defines {
            let is_compared = requirements.iter().any(|it| it.compared_names.contains(&&**name));
            let is_new = self.situation.defines.get(name) != Some(value);
            if is_new && value.is_some() && !is_compared && names_in_code.contains(name) {
                *value = Some(UNKNOWN.to_string());
            }
        }
        defines.retain(|name, value| value.is_some() || !is_free(name));
        Some(defines)
    }

    /// The branch and those around it are taken, and the branches before each of them are not.
    fn requirements(&self, is_free: &dyn Fn(&str) -> bool) -> Vec<Requirement<'_>> {
        let mut requirements = Vec::new();
        let chain = |first, next: fn(&Branch) -> Option<usize>| {
            std::iter::successors(first, move |&it| next(&self.structure[it]))
                .map(|position| &self.structure[position])
        };
        for branch in chain(Some(self.branch), |it| it.parent) {
            if branch.role != swizzle_core::branches::BranchRole::IncludeGuard {
                requirements.push(self.requirement(&branch.condition, is_free));
            }
            for earlier in chain(branch.previous, |it| it.previous) {
                let own = self.requirement(&earlier.condition, is_free);
                requirements
                    .push(Requirement { condition: format!("!({})", own.condition), ..own });
            }
        }
        requirements
    }

    fn requirement<'a>(
        &'a self,
        condition: &'a str,
        is_free: &dyn Fn(&str) -> bool,
    ) -> Requirement<'a> {
        let (free_names, macros, compared_names) = Default::default();
        let values = vec!["1".to_owned(), "0".to_owned()];
        let condition_text = condition.to_owned();
        let mut requirement =
            Requirement { condition: condition_text, free_names, macros, values, compared_names };
        let mut unread = vec![condition];
        while let Some(text) = unread.pop() {
            let mut follows_defined = false;
            for token in raw::code(text).filter(|token| token.text != "(") {
                let name = token.text;
                match (token.kind, self.situation.macros.get(name)) {
                    (RawKind::Number, _) => requirement.add_values_near(name),
                    (RawKind::Word, _) if is_free(name) => {
                        add_once(&mut requirement.free_names, name);
                        if !follows_defined {
                            add_once(&mut requirement.compared_names, name);
                        }
                    }
                    (RawKind::Word, Some(body)) if !requirement.macros.contains(&name) => {
                        requirement.macros.push(name);
                        unread.push(body);
                    }
                    _ => {}
                }
                follows_defined = name == "defined";
            }
        }
        requirement
    }

    fn holds(&self, requirement: &Requirement, defines: &Defines) -> bool {
        let from_source = |name: &str| {
            // The parameters of a macro belong with its name.
            Some((format!("{name}{}", self.situation.macros.get(name)?), String::new()))
        };
        let free = requirement.free_names.iter().filter_map(|&name| {
            match (defines.get(name), self.situation.defines.get(name)) {
                (Some(Some(value)), _) => Some((name.to_owned(), value.clone())),
                (_, Some(Some(_))) => None,
                _ if requirement.compared_names.contains(&name) => from_source(name),
                _ => None,
            }
        });
        let macros = requirement.macros.iter().filter_map(|&name| from_source(name)).chain(free);
        condition_holds(&requirement.condition, macros.collect(), &self.situation.language)
            == Some(true)
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

impl Requirement<'_> {
    fn add_values_near(&mut self, number: &str) {
        add_once(&mut self.values, number.to_owned());
        if let Ok(number) = number.trim_end_matches(['u', 'U']).parse::<i64>() {
            add_once(&mut self.values, number.saturating_add(1).to_string());
            add_once(&mut self.values, (number - 1).to_string());
        }
    }

    /// What `name` can be.
    fn choices(&self, name: &str) -> Vec<Option<String>> {
        let count = if self.compared_names.contains(&name) { self.values.len() } else { 1 };
        self.values[..count].iter().cloned().map(Some).chain([None]).collect()
    }
}

/// `defines` with other values for some of the requirement's names, so that they pass `test`.
fn change(
    requirement: &Requirement,
    defines: &Defines,
    test: impl Fn(&Defines) -> bool,
) -> Option<Defines> {
    let names: Vec<_> =
        requirement.free_names.iter().map(|&name| (name, requirement.choices(name))).collect();
    let with = |changes: &mut dyn Iterator<Item = (&str, &Option<String>)>| {
        let mut changed = defines.clone();
        changed.extend(changes.map(|(name, value)| (name.to_owned(), value.clone())));
        changed
    };
    let single_changes = names.iter().flat_map(|(name, choices)| {
        choices.iter().map(|choice| with(&mut std::iter::once((*name, choice))))
    });
    let total = names.iter().map(|(_, choices)| choices.len()).fold(1, usize::saturating_mul);
    let count = if names.len() < 2 { 0 } else { total.min(MOST_COMBINATIONS) };
    let combinations = (0..count).map(|mut number| {
        with(&mut names.iter().map(|(name, choices)| {
            let choice = &choices[number % choices.len()];
            number /= choices.len();
            (*name, choice)
        }))
    });
    single_changes.chain(combinations).find(test)
}
