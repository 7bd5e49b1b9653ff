//! Applies the fixes that keep a program's meaning.

use std::path::Path;

use swizzle_core::Policy;

use crate::rewrite::{Edits, Rewrite};
use crate::{Analysis, Compiler, Error};

/// A fix can uncover another, and two that overlap take a round each.
const ROUNDS: usize = 16;

impl Compiler {
    /// The files as they are after every fix that keeps the meaning. Nothing is written.
    ///
    /// A round of fixes that would add an error is dropped.
    pub fn fixes(&self, paths: &[impl AsRef<Path>]) -> Result<Vec<Rewrite>, Error> {
        let mut analysis = self.analyze(paths)?;
        let mut fixed: Vec<Rewrite> = Vec::new();
        for _ in 0..ROUNDS {
            let round = analysis.safe_rewrites();
            if round.is_empty() {
                break;
            }
            let texts = fixed.iter().chain(&round).map(|rewrite| (&*rewrite.path, &*rewrite.new));
            let after = self.with_texts(texts).analyze(paths)?;
            if after.language_errors() > analysis.language_errors() {
                break;
            }
            analysis = after;
            for rewrite in round {
                match fixed.iter_mut().find(|earlier| earlier.path == rewrite.path) {
                    Some(earlier) => earlier.new = rewrite.new,
                    None => fixed.push(rewrite),
                }
            }
        }
        Ok(fixed)
    }
}

impl Analysis {
    fn safe_rewrites(&self) -> Vec<Rewrite> {
        let mut edits = Edits::default();
        for fix in self.diagnostics.iter().filter_map(|diagnostic| diagnostic.fix.as_ref()) {
            if fix.keeps_meaning {
                edits.add(&self.sources, &fix.edits);
            }
        }
        edits.rewrites()
    }

    /// Leaves out the lints that were denied.
    pub(crate) fn language_errors(&self) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.code.policy == Policy::Error).count()
    }
}
