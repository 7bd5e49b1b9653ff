//! The `#if` structure of a text, whichever branches a compilation takes.

use std::ops::Range;

use crate::raw::{self, Directive};

/// The text between one of `#if`, `#elif` and `#else`, and the directive that ends it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    pub directive: Range<usize>,
    /// Its own test, as an expression. That of an `#else` is `1`.
    pub condition: String,
    pub body: Range<usize>,
    /// The position of the branch that holds it.
    pub parent: Option<usize>,
    /// The position of the branch before it in the same conditional.
    pub previous: Option<usize>,
    pub role: BranchRole,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BranchRole {
    Ordinary,
    /// `#ifndef NAME` and `#define NAME` around a header, which is read in every configuration.
    IncludeGuard,
    /// `#ifndef NAME` and `#define NAME VALUE`, so a build may give the name another value.
    DefaultOf(String),
    /// It has an `#error` of its own, so no valid configuration takes it.
    Refusal,
}

/// The branches of `text`, in the order in which they start.
pub fn branches(text: &str) -> Vec<Branch> {
    let mut branches: Vec<Branch> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    let mut just_opened = None;
    for directive in raw::directives(text) {
        let tested = just_opened.take();
        let mut previous = None;
        match directive.name {
            "if" | "ifdef" | "ifndef" => just_opened = name_tested_for_absence(&directive),
            "elif" | "else" | "endif" => {
                let Some(closed) = open.pop() else { continue };
                branches[closed].body.end = directive.range.start;
                if directive.name == "endif" {
                    continue;
                }
                previous = Some(closed);
            }
            _ => {
                if let Some(&holder) = open.last()
                    && let Some(role) = role_shown_by(&directive, tested)
                {
                    branches[holder].role = role;
                }
                continue;
            }
        }
        branches.push(Branch {
            condition: match directive.name {
                "ifdef" => format!("defined({})", directive.rest),
                "ifndef" => format!("!defined({})", directive.rest),
                "else" => "1".to_owned(),
                _ => directive.rest.to_owned(),
            },
            directive: directive.range,
            body: directive.next_line..text.len(),
            parent: open.last().copied(),
            previous,
            role: BranchRole::Ordinary,
        });
        open.push(branches.len() - 1);
    }
    if let Some(first) = branches.first_mut()
        && matches!(first.role, BranchRole::DefaultOf(_))
        && wraps_a_header(text, first)
    {
        first.role = BranchRole::IncludeGuard;
    }
    branches
}

/// Whether only `#endif` follows the branch, and it holds more than its one `#define`. That tells a
/// guard such as `#define NAME 1` from a default.
fn wraps_a_header(text: &str, branch: &Branch) -> bool {
    let body = &text[branch.body.clone()];
    let after_define = raw::directives(body).next().map_or("", |define| &body[define.next_line..]);
    raw::code(&text[branch.body.end..]).nth(2).is_none() && raw::code(after_define).next().is_some()
}

/// The position of the innermost branch whose body holds `offset`.
pub fn branch_at(branches: &[Branch], offset: usize) -> Option<usize> {
    let last_started = branches.partition_point(|it| it.body.start <= offset).checked_sub(1);
    let mut outward = std::iter::successors(last_started, |&inner| branches[inner].parent);
    outward.find(|&position| branches[position].body.contains(&offset))
}

fn name_tested_for_absence<'a>(directive: &Directive<'a>) -> Option<&'a str> {
    let tokens: Vec<_> = raw::code(directive.rest).take(6).map(|token| token.text).collect();
    match (directive.name, &tokens[..]) {
        ("ifndef", [name]) | ("if", ["!", "defined", name] | ["!", "defined", "(", name, ")"]) => {
            Some(name)
        }
        _ => None,
    }
}

/// `tested` is the name whose absence the directive before this one asked for.
fn role_shown_by(directive: &Directive, tested: Option<&str>) -> Option<BranchRole> {
    let mut tokens = raw::code(directive.rest).map(|token| token.text);
    match (directive.name, tested) {
        ("error", _) => Some(BranchRole::Refusal),
        ("define", Some(name)) if tokens.next() == Some(name) => Some(match tokens.next() {
            None => BranchRole::IncludeGuard,
            Some(_) => BranchRole::DefaultOf(name.to_owned()),
        }),
        _ => None,
    }
}

#[test]
fn branches_know_their_neighbours_and_their_roles() {
    let text = "#ifndef G\n#define G\n#if A // a\na\n#elif B\n#error b\n#else\n#if !defined(N)\n#define N 2\n#endif\nc\n#endif\n#endif\nd";
    let found = branches(text);
    let shapes: Vec<_> = found.iter().map(|it| (&*it.condition, it.parent, it.previous)).collect();
    assert_eq!(
        shapes,
        [
            ("!defined(G)", None, None),
            ("A", Some(0), None),
            ("B", Some(0), Some(1)),
            ("1", Some(0), Some(2)),
            ("!defined(N)", Some(3), None)
        ]
    );
    use BranchRole::*;
    let roles: Vec<_> = found.iter().map(|it| it.role.clone()).collect();
    assert_eq!(roles, [IncludeGuard, Ordinary, Refusal, Ordinary, DefaultOf("N".into())]);
    assert_eq!(&text[found[1].body.clone()], "a\n");
    let holders = ["\nc\n", "\nd"].map(|it| branch_at(&found, text.find(it).unwrap() + 1));
    assert_eq!(holders, [Some(3), None]);
}
