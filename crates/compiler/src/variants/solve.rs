//! Finds defines that lead into one `#if` branch.
//!
//! It tries likely values on the compiler's own evaluator of conditions. An answer is only a
//! proposal: the variant is then compiled, and that decides whether the branch counts as taken.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use swizzle_core::branches::{Branch, BranchRole};
use swizzle_core::raw::{self, RawKind};
use swizzle_glsl::{Language, Target, UNKNOWN, Version, condition_holds};

use super::Defines;
use super::names::Names;

/// How many combinations of values are tried for one condition.
const MOST_COMBINATIONS: usize = 4096;
/// A branch is given up when this many `#error` lines have stood in the way.
const MOST_REFUSALS: usize = 6;

/// What is known of the variant that passed over a branch.
#[derive(Clone)]
pub(super) struct Situation {
    defines: Defines,
    pub language: Language,
    /// What follows the name in the last `#define` of each macro.
    pub macros: FxHashMap<String, String>,
}

impl Situation {
    pub fn new(defines: Defines) -> Situation {
        let (version, target) = (Version::DESKTOP_460, Target::OpenGl);
        let language = Language::plain(version, target);
        Situation { defines, language, macros: FxHashMap::default() }
    }
}

#[derive(Clone)]
pub(super) struct Puzzle {
    structure: Rc<[Branch]>,
    /// The position of the branch to lead into.
    branch: usize,
    situation: Rc<Situation>,
    /// For each `#error` that has been met, the condition that keeps clear of it.
    escapes: Vec<String>,
}

/// A condition that has to hold, with all that it is made of.
struct Requirement<'a> {
    condition: &'a str,
    /// The names in it, or in the macros that it uses, whose values can be chosen.
    free_names: Vec<&'a str>,
    /// The other macros that it uses.
    macros: Vec<&'a str>,
    /// The numbers and the other macros that a free name may be compared with.
    values: Vec<String>,
    /// The free names whose value it reads, and not only whether they are defined.
    compared_names: Vec<&'a str>,
}

/// What has to hold for a branch to be taken: it and those around it are, and the branches before
/// each of them are not.
fn conditions_of(structure: &[Branch], branch: usize) -> Vec<String> {
    let chain = |first, next: fn(&Branch) -> Option<usize>| {
        std::iter::successors(first, move |&it| next(&structure[it])).map(|it| &structure[it])
    };
    let mut conditions = Vec::new();
    for branch in chain(Some(branch), |it| it.parent) {
        if branch.role != BranchRole::IncludeGuard {
            conditions.push(format!("({})", branch.condition));
        }
        let earlier = chain(branch.previous, |it| it.previous);
        conditions.extend(earlier.map(|it| format!("!({})", it.condition)));
    }
    conditions
}

impl Puzzle {
    pub fn new(structure: Rc<[Branch]>, branch: usize, situation: Rc<Situation>) -> Puzzle {
        Puzzle { structure, branch, situation, escapes: Vec::new() }
    }

    /// The same, where one branch of `structure` has to stay untaken too.
    pub fn avoiding(mut self, structure: &[Branch], branch: usize) -> Option<Puzzle> {
        self.escapes.push(format!("!({})", conditions_of(structure, branch).join(" && ")));
        (self.escapes.len() <= MOST_REFUSALS).then_some(self)
    }

    fn conditions(&self) -> Vec<String> {
        [conditions_of(&self.structure, self.branch), self.escapes.clone()].concat()
    }

    /// The solvable puzzles that come of adding the defines of another variant, under which the
    /// shader gives other values to the macros in the conditions.
    pub fn with_macros_of_others<'a>(
        &'a self,
        others: &'a [Rc<Situation>],
        names: &'a Names,
    ) -> impl Iterator<Item = Puzzle> {
        let conditions = self.conditions().join(" ");
        let decided = raw::words(&conditions).filter(|word| !names.is_free(word.text));
        let decided: Vec<_> = decided.map(|word| word.text.to_owned()).collect();
        let values_in = move |situation: &Situation| -> Vec<_> {
            decided.iter().map(|it| (it.clone(), situation.macros.get(it).cloned())).collect()
        };
        let mut seen = vec![values_in(&self.situation)];
        let with_macros_of = move |other: &Rc<Situation>| {
            let values = values_in(other);
            if seen.contains(&values) {
                return None;
            }
            seen.push(values.clone());
            let mut situation = Situation::clone(&self.situation);
            situation.defines.extend(other.defines.clone());
            for (name, value) in values {
                match value {
                    Some(value) => situation.macros.insert(name, value),
                    None => situation.macros.remove(&name),
                };
            }
            Some(Puzzle { situation: Rc::new(situation), ..self.clone() })
        };
        others.iter().filter_map(with_macros_of).filter(|it| it.solve(names).is_some())
    }

    /// Starts from the defines of the variant that passed over the branch, and changes few.
    pub fn solve(&self, names: &Names) -> Option<Defines> {
        let conditions = self.conditions();
        let requirements: Vec<_> =
            conditions.iter().map(|it| self.requirement(it, names)).collect();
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
            if is_new && value.is_some() && !is_compared && names.is_in_code(name) {
                *value = Some(UNKNOWN.to_string());
            }
        }
        defines.retain(|name, value| value.is_some() || !names.is_free(name));
        Some(defines)
    }

    fn requirement<'a>(&'a self, condition: &'a str, names: &Names) -> Requirement<'a> {
        let (free_names, macros, compared_names) = Default::default();
        let values = vec!["1".to_owned(), "0".to_owned()];
        let mut requirement = Requirement { condition, free_names, macros, values, compared_names };
        let mut unread = vec![condition];
        while let Some(text) = unread.pop() {
            let mut follows_defined = false;
            for token in raw::code(text).filter(|token| token.text != "(") {
                let name = token.text;
                match (token.kind, self.situation.macros.get(name)) {
                    (RawKind::Number, _) => requirement.add_values_near(name),
                    (RawKind::Word, _) if names.is_free(name) => {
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
        condition_holds(requirement.condition, macros.collect(), &self.situation.language)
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
    // For arithmetic on a name, as in `N * 2 == 10` or `FLAGS & 8`.
    let numbers = (2..=16).chain((5..31).map(|bit| 1_u32 << bit)).map(|it| Some(it.to_string()));
    let computed = requirement.compared_names.iter().flat_map(|&name| {
        numbers.clone().map(move |number| with(&mut std::iter::once((name, &number))))
    });
    single_changes.chain(combinations).chain(computed).find(test)
}
