//! What must be switched on for a skipped branch to be read.

use std::collections::BTreeSet;

use swizzle_core::raw::{self, RawKind};
use swizzle_core::word::is_identifier;

use super::Facts;
use crate::outline::Branch;
use crate::three;

/// A branch behind more conditions than this, or a longer one, is taken to be out of reach.
const MOST_CONDITIONS: usize = 64;
const LONGEST_CONDITION: usize = 256;

/// Something that the running program may turn on. Of two that would do, the lesser is chosen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Switch {
    /// By its position in [`three::FEATURES`].
    Feature(usize),
    /// A define that a script sets.
    Define(String),
    /// A define that Three.js makes for some other object, scene or renderer.
    DefineOfThree(String),
}

pub type Switches = BTreeSet<Switch>;

pub struct Conditions<'a> {
    pub stage: &'a Facts<'a>,
    pub is_defined: &'a dyn Fn(&str) -> bool,
    /// What would define a name, or make a count more than 0.
    pub switch_for: &'a dyn Fn(&str) -> Option<Switch>,
}

/// The fewest switches, and of those the least.
pub fn simplest(choices: impl Iterator<Item = Switches>) -> Option<Switches> {
    choices.min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)))
}

impl Conditions<'_> {
    /// `None` if no switches lead into the branch.
    pub fn to_reach(&self, branch: usize) -> Option<Switches> {
        let branches = &self.stage.outline.branches;
        let around = std::iter::successors(Some(branch), |&inner| branches[inner].outer);
        let demands = around.take_while(|&it| !branches[it].is_active).flat_map(|taken| {
            let chain = std::iter::successors(Some(taken), |&later| branches[later].earlier);
            chain.map(move |branch| (&branches[branch], branch == taken))
        });
        let mut switches = Switches::new();
        for (count, (branch, is_taken)) in demands.enumerate() {
            if count == MOST_CONDITIONS {
                return None;
            }
            switches.extend(self.to_decide(branch, is_taken)?);
        }
        Some(switches)
    }

    fn to_decide(&self, branch: &Branch, is_taken: bool) -> Option<Switches> {
        let tokens = self.tokens(branch);
        match branch.directive.name {
            "else" => Some(Switches::new()),
            "ifdef" => self.to_make_defined(tokens.first()?, is_taken),
            "ifndef" => self.to_make_defined(tokens.first()?, !is_taken),
            _ if tokens.len() > LONGEST_CONDITION => None,
            _ => self.to_make(&tokens, is_taken),
        }
    }

    /// The tokens of a condition, with `&&` and `||` as one each, and a count of 0 by its name.
    fn tokens<'b>(&'b self, branch: &Branch<'b>) -> Vec<&'b str> {
        let mut tokens = Vec::new();
        for token in raw::code(branch.directive.rest) {
            let span = branch.condition.slice(token.start, token.text.len());
            match (token.text, token.kind) {
                ("&" | "|", _) if tokens.last() == Some(&token.text) => {
                    tokens.pop();
                    tokens.push(if token.text == "&" { "&&" } else { "||" });
                }
                (_, RawKind::Number) => tokens
                    .push(three::zero_count_at(self.stage.sources, span).unwrap_or(token.text)),
                _ => tokens.push(token.text),
            }
        }
        tokens
    }

    /// The switches that give `condition` the value `wanted`.
    fn to_make(&self, condition: &[&str], wanted: bool) -> Option<Switches> {
        for (operator, decisive) in [("||", true), ("&&", false)] {
            let operands = operands_of(condition, operator);
            if operands.len() > 1 {
                let each = operands.into_iter().map(|operand| self.to_make(operand, wanted));
                return if wanted == decisive { simplest(each.flatten()) } else { all_of(each) };
            }
        }
        match *condition {
            ["!", ref operand @ ..] => self.to_make(operand, !wanted),
            ["defined", name] | ["defined", "(", name, ")"] => self.to_make_defined(name, wanted),
            ["(", ref inner @ .., ")"] if is_balanced(inner) => self.to_make(inner, wanted),
            ["0"] => (!wanted).then(Switches::new),
            // A comparison is taken to hold as soon as its names have values.
            _ if wanted => {
                let names = condition.iter().filter(|token| is_identifier(token));
                all_of(names.map(|name| self.to_make_defined(name, true)))
            }
            _ => Some(Switches::new()),
        }
    }

    fn to_make_defined(&self, name: &str, wanted: bool) -> Option<Switches> {
        match ((self.is_defined)(name), wanted) {
            (true, true) | (false, false) => Some(Switches::new()),
            (false, true) => Some(Switches::from([(self.switch_for)(name)?])),
            (true, false) => None,
        }
    }
}

fn all_of(each: impl Iterator<Item = Option<Switches>>) -> Option<Switches> {
    Some(each.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
}

fn depth_change(token: &str) -> i32 {
    i32::from(token == "(") - i32::from(token == ")")
}

/// The parts of `condition` between the `operator`s that stand outside all parentheses.
fn operands_of<'c, 't>(condition: &'c [&'t str], operator: &str) -> Vec<&'c [&'t str]> {
    let (mut operands, mut start, mut depth) = (Vec::new(), 0, 0);
    for (position, &token) in condition.iter().enumerate() {
        depth += depth_change(token);
        if depth == 0 && token == operator {
            operands.push(&condition[start..position]);
            start = position + 1;
        }
    }
    operands.push(&condition[start..]);
    operands
}

/// Whether no `)` closes a `(` from before the tokens.
fn is_balanced(tokens: &[&str]) -> bool {
    let depth_after =
        |depth: i32, token: &&str| Some(depth + depth_change(token)).filter(|&it| it >= 0);
    tokens.iter().try_fold(0, depth_after).is_some()
}
