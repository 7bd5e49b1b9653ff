//! What a part found, held against its committed list of known disagreements.
//!
//! The list is `xtask/known/PART.txt`, with a line `CASE: reason` for each. Any other disagreement fails the part.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use crate::context::root;

#[derive(Default)]
pub struct Report {
    /// Each case that ran, with what went wrong in it.
    cases: BTreeMap<String, Result<()>>,
    notes: Vec<String>,
    not_run: Option<String>,
}

impl Report {
    /// The report of a part that lacks its input. `remedy` says how to supply it.
    pub fn not_run(remedy: &str) -> Self {
        Self { not_run: Some(remedy.to_owned()), ..Self::default() }
    }

    pub fn of(cases: impl IntoIterator<Item = (String, Result<()>)>) -> Self {
        Self { cases: cases.into_iter().collect(), ..Self::default() }
    }

    /// Adds a measured figure to the part's summary line.
    pub fn note(mut self, note: String) -> Self {
        self.notes.push(note);
        self
    }

    /// Prints the disagreements and returns the summary line. A part that was `asked_for` by name has to run.
    pub fn judge(self, part: &str, asked_for: bool) -> Result<String> {
        if let Some(remedy) = self.not_run {
            ensure!(!asked_for, "did not run: {remedy}");
            return Ok(format!("DID NOT RUN: {remedy}"));
        }
        ensure!(!self.cases.is_empty(), "no case ran");
        let list = std::fs::read_to_string(root().join(format!("xtask/known/{part}.txt")))
            .unwrap_or_default();
        let known = known_disagreements(&list)?;
        let (mut listed, mut new) = (0, 0);
        for (case, result) in &self.cases {
            match (result, known.get(case.as_str())) {
                (Ok(()), None) => {}
                (Ok(()), Some(_)) => println!("agrees now, take it off the list: {case}"),
                (Err(_), Some(reason)) => {
                    listed += 1;
                    println!("known: {case}: {reason}");
                }
                (Err(error), None) => {
                    new += 1;
                    println!("NEW: {case}: {}", format!("{error:#}").trim_end());
                }
            }
        }
        let (total, agreed) = (self.cases.len(), self.cases.len() - listed - new);
        let mut line =
            format!("{agreed} of {total} agree ({:.2}%)", 100.0 * agreed as f64 / total as f64);
        self.notes.iter().for_each(|note| line.extend(["; ", note]));
        ensure!(new == 0, "{line}; {new} not in xtask/known/{part}.txt");
        Ok(line)
    }
}

fn known_disagreements(list: &str) -> Result<BTreeMap<&str, &str>> {
    let lines = list.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines
        .map(|line| line.split_once(": ").with_context(|| format!("no reason is given for {line}")))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disagreement_that_is_not_listed_fails_the_part() {
        let report =
            Report::of([("a".into(), Ok(())), ("b".into(), Err(anyhow::anyhow!("wrong")))]);
        assert!(
            report.judge("unlisted", false).unwrap_err().to_string().starts_with("1 of 2 agree")
        );
    }

    #[test]
    fn a_listed_case_needs_a_reason() {
        assert!(known_disagreements("a.vert\n").is_err());
        assert_eq!(known_disagreements("# title\na.vert: why\n").unwrap()["a.vert"], "why");
    }
}
