//! Which warnings are shown and how severely: by the settings, then by comments in the source.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use swizzle_core::{Code, Diagnostic, Policy, Severity, Source, SourceMap};

use crate::codes;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Allow,
    Warn,
    Deny,
}

/// What a level can be given to. It is read from a name such as `cost` or `scalar-swizzle`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lint {
    /// The group of what is probably a bug, or will not port.
    Warnings,
    /// The group of what wastes memory, slots or instructions.
    Cost,
    /// The group of matters of taste.
    Style,
    One(&'static Code),
}

impl Lint {
    fn covers(self, code: &Code) -> bool {
        match self {
            Lint::Warnings => code.policy == Policy::Warning,
            Lint::Cost => code.policy == Policy::Cost,
            Lint::Style => code.policy == Policy::Style,
            Lint::One(own) => own == code,
        }
    }
}

impl std::str::FromStr for Lint {
    type Err = String;

    fn from_str(name: &str) -> Result<Lint, String> {
        match name {
            "warnings" => Ok(Lint::Warnings),
            "cost" => Ok(Lint::Cost),
            "style" => Ok(Lint::Style),
            _ => match codes::find(name)? {
                code if code.policy == Policy::Error => {
                    Err(format!("`{name}` is an error, so it has no level to set"))
                }
                code => Ok(Lint::One(code)),
            },
        }
    }
}

impl crate::Settings {
    /// Adds levels that beat the earlier ones. Among them, a lint beats its group.
    pub fn set_levels(&mut self, levels: impl IntoIterator<Item = (Lint, Level)>) {
        let first_new = self.lints.len();
        self.lints.extend(levels);
        self.lints[first_new..].sort_by_key(|(lint, _)| matches!(lint, Lint::One(_)));
    }

    /// These settings, with the lints of `group` on unless they say otherwise.
    pub(crate) fn with_group_on(&self, group: Lint) -> crate::Settings {
        let lints = [&[(group, Level::Warn)], &self.lints[..]].concat();
        crate::Settings { lints, ..self.clone() }
    }

    /// How a diagnostic of this kind is reported; `None` if it is not.
    pub fn severity(&self, code: &Code) -> Option<Severity> {
        let level =
            self.lints.iter().rev().find(|(lint, _)| lint.covers(code)).map(|entry| entry.1);
        match (code.policy, level) {
            (Policy::Error, _) | (_, Some(Level::Deny)) => Some(Severity::Error),
            (_, Some(Level::Warn)) | (Policy::Warning, None) => Some(Severity::Warning),
            (Policy::Info, None) => Some(Severity::Info),
            (_, Some(Level::Allow)) | (Policy::Cost | Policy::Style, None) => None,
        }
    }

    /// Gives each lint its severity, and drops those that are allowed or silenced.
    pub(crate) fn apply_levels(&self, sources: &SourceMap, diagnostics: &mut Vec<Diagnostic>) {
        let mut comments = FxHashMap::default();
        let mut misspelled = Vec::new();
        diagnostics.retain_mut(|diagnostic| {
            if diagnostic.code.policy == Policy::Error {
                return true;
            }
            let Some(severity) = self.severity(diagnostic.code) else { return false };
            diagnostic.severity = severity;
            let span = sources.user_span(diagnostic.span);
            let Some(file) = sources.file_of(span) else { return true };
            let line = sources[file].line_index(span.start);
            let silencers =
                comments.entry(file).or_insert_with(|| silencers(&sources[file], &mut misspelled));
            let lints = [Some(line), None].into_iter().filter_map(|line| silencers.get(&line));
            !lints.flatten().any(|lint| lint.covers(diagnostic.code))
        });
        if let Some(severity) = self.severity(&codes::UNKNOWN_LINT) {
            diagnostics.extend(
                misspelled.into_iter().map(|diagnostic| Diagnostic { severity, ..diagnostic }),
            );
        }
    }
}

/// The lints that are silenced on each line, and under `None` in the whole file.
type Silencers = FxHashMap<Option<usize>, Vec<Lint>>;

/// `// swizzle: allow(a, b)` covers its own line, and the next if it stands alone.
/// `// swizzle: allow-file(a, b)` covers the file.
fn silencers(source: &Source, misspelled: &mut Vec<Diagnostic>) -> Silencers {
    const MARK: &str = "swizzle:";
    let text = &*source.text;
    let mut silencers = Silencers::default();
    for at in memchr::memmem::find_iter(text.as_bytes(), MARK) {
        let span = source.span().slice(at, MARK.len());
        let line = source.line_index(span.start);
        let before = text[source.line_starts()[line] as usize..at].trim();
        let rest = text[at + MARK.len()..].lines().next().unwrap_or_default();
        let Some((verb, rest)) = rest.split_once('(') else { continue };
        let lines = match verb.trim() {
            _ if !before.ends_with("//") && !before.ends_with("/*") => continue,
            "allow-file" => [None; 2],
            "allow" => [Some(line), Some(line + usize::from(before.len() == 2))],
            _ => continue,
        };
        for name in rest.split(')').next().unwrap_or_default().split(',').map(str::trim) {
            match name.parse() {
                Ok(lint) => {
                    for line in lines {
                        let silenced = silencers.entry(line).or_default();
                        if !silenced.contains(&lint) {
                            silenced.push(lint);
                        }
                    }
                }
                Err(message) => misspelled.push(codes::UNKNOWN_LINT.at(span, message)),
            }
        }
    }
    silencers
}
