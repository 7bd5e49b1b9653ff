//! Finds the defines that a build gives: to all its shaders, or to single ones.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use swizzle_core::Site;

use super::advice::{Advice, Cause, Define};
use super::build_evidence::{BuildEvidence, defines_beside_files};
use super::{Finder, Lacks, MANY};
use crate::project::outcome::Outcome;

/// So many of the names that `#if` lines test are tried as the defines that all shaders lack.
const SHARED_DEFINES_TRIED: usize = 4;
/// Each is tried on so many shaders first.
const SAMPLE: usize = 4;
/// So many sets of defines are tried for one shader.
const OWN_DEFINES_TRIED: usize = 8;

/// What is left to say of a shader that needs an extension is not for a define to mend.
fn is_mended(lacks: &Lacks) -> bool {
    lacks.error_count == 0 || lacks.needs_extension
}

/// A cause, and the outcomes of the shaders once its advice is followed.
type Mending = (Cause, Vec<(usize, Outcome)>);

fn defined_as_one(names: &[&str]) -> Advice {
    Advice::Defines(names.iter().map(|&name| (name.to_owned(), "1".to_owned())).collect())
}

impl Finder<'_> {
    /// Looks for one define, or else two, that mend most of the shaders whose errors they have a say
    /// in, and returns whether there were any.
    pub(super) fn find_shared_define(&mut self) -> bool {
        let mut switched = BTreeMap::<&str, Vec<(usize, &Site)>>::new();
        for position in self.positions_where(|lacks| !is_mended(lacks)) {
            for (name, site) in &self.lacks(position).switches {
                switched.entry(name).or_default().push((position, site));
            }
        }
        let mut candidates: Vec<_> = switched.into_iter().filter(|it| it.1.len() >= MANY).collect();
        candidates.sort_by_key(|(_, shaders)| std::cmp::Reverse(shaders.len()));
        candidates.truncate(SHARED_DEFINES_TRIED);
        let mut singles = candidates.iter().map(|(name, shaders)| (*name, &shaders[..]));
        let found = singles.clone().find_map(|(name, shaders)| self.try_shared(&[name], shaders));
        let found = found.or_else(|| singles.find_map(|(name, it)| self.try_pairs(name, it)));
        let Some((cause, outcomes)) = found else { return false };
        self.adopt(cause, outcomes);
        true
    }

    /// Tries `first` with each define that has a say in the errors which it leaves in one shader.
    fn try_pairs(&self, first: &str, shaders: &[(usize, &Site)]) -> Option<Mending> {
        let (_, outcome) = self.try_advice(&defined_as_one(&[first]), &[shaders[0].0]).pop()?;
        let seconds = outcome.lacks.switches.iter().filter(|(name, _)| name != first);
        seconds
            .take(SHARED_DEFINES_TRIED)
            .find_map(|(it, _)| self.try_shared(&[first, it], shaders))
    }

    /// `shaders` are those whose errors the first name has a say in, each with the `#if` that tests it.
    fn try_shared(&self, names: &[&str], shaders: &[(usize, &Site)]) -> Option<Mending> {
        let advice = defined_as_one(names);
        let sites: BTreeMap<_, _> = shaders.iter().copied().collect();
        let mends_most = |outcomes: &[(usize, Outcome)]| {
            let tried = outcomes.iter().filter(|(position, _)| sites.contains_key(position));
            tried.clone().filter(|(_, new)| is_mended(&new.lacks)).count() * 2 > tried.count()
        };
        let sample: Vec<_> = sites.keys().copied().step_by(sites.len().div_ceil(SAMPLE)).collect();
        if !mends_most(&self.try_advice(&advice, &sample)) {
            return None;
        }
        let outcomes = self.try_advice(&advice, &self.positions_where(|_| true));
        if !mends_most(&outcomes) || !self.breaks_none(&outcomes) {
            return None;
        }
        let helped = outcomes.iter().filter(|(position, new)| {
            sites.contains_key(position)
                || new.lacks.error_count < self.lacks(*position).error_count
        });
        let sites = helped.map(|(position, _)| *sites.get(position).unwrap_or(&shaders[0].1));
        Some((Cause { advice, sites: sites.cloned().collect() }, outcomes))
    }

    /// Gives each shader that still fails the defines that the build's scripts show for it, if
    /// they mend it.
    pub(super) fn find_own_defines(&mut self) {
        let failing =
            self.positions_where(|lacks| !is_mended(lacks) && lacks.deciding_condition.is_some());
        if failing.is_empty() || failing.len() < MANY && self.causes.is_empty() {
            return;
        }
        let file_name =
            |position: usize| self.subjects[position].roots[0].path().file_name()?.to_str();
        let file_names = failing.iter().filter_map(|&position| file_name(position)).collect();
        let lines = defines_beside_files(self.project, &file_names);
        let switches = |position: usize| self.lacks(position).switches.iter().map(|it| &*it.0);
        let names: FxHashSet<_> = failing.iter().flat_map(|&position| switches(position)).collect();
        let build = BuildEvidence::find(self.project, &Vec::from_iter(names));
        let (mut files, mut sites, mut outcomes) = (Vec::new(), Vec::new(), Vec::new());
        for position in failing {
            let own_lines = lines.iter().filter(|(name, _)| Some(*name) == file_name(position));
            let single = switches(position).filter_map(|name| {
                let quoted = || build.quoted.contains(name).then(|| "1".to_owned());
                Some(vec![(name.to_owned(), build.defined.get(name).cloned().or_else(quoted)?)])
            });
            let candidates =
                own_lines.map(|(_, defines)| defines.clone()).take(OWN_DEFINES_TRIED / 2);
            let mends = |defines: Vec<Define>| {
                let outcome =
                    self.try_advice(&Advice::Defines(defines.clone()), &[position]).pop()?;
                is_mended(&outcome.1.lacks).then_some((defines, outcome))
            };
            if let Some((defines, outcome)) =
                candidates.chain(single).take(OWN_DEFINES_TRIED).find_map(mends)
            {
                let roots = self.subjects[position].roots.iter();
                files.extend(roots.map(|root| (root.path().to_owned(), defines.clone())));
                sites.extend(self.lacks(position).deciding_condition.clone());
                outcomes.push(outcome);
            }
        }
        if !files.is_empty() {
            self.adopt(Cause { advice: Advice::OwnDefines(files), sites }, outcomes);
        }
    }
}
