//! Every use of a name, in all the files that can see it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;

use lsp_types::{Location, ReferenceParams};
use swizzle_compiler::core::Span;
use swizzle_compiler::core::index::{Definition, NameKind};
use swizzle_compiler::inputs::{Kind, absolute};

use crate::knowledge::Knowledge;
use crate::workspace::Workspace;
use crate::{Outcome, places};

/// A place that means the same in every analysis.
#[derive(Clone, PartialEq, Eq)]
pub struct Site {
    pub path: PathBuf,
    pub bytes: Range<usize>,
}

/// What one analysis has of a name.
pub struct Sighting {
    pub knowledge: Knowledge,
    /// The name's definition there. A file that is included twice has it twice.
    pub definitions: Vec<Span>,
}

impl Knowledge {
    /// The file that was compiled.
    pub fn root(&self) -> PathBuf {
        absolute(self.analysis.dependencies()[0])
    }

    pub fn site(&self, span: Span) -> Option<Site> {
        let sources = self.sources();
        Some(Site {
            path: places::path_of(sources, span)?,
            bytes: sources[sources.file_of(span)?].range(span),
        })
    }
}

impl Sighting {
    fn of(knowledge: Knowledge, name: &str, site: &Site) -> Option<Sighting> {
        let all = knowledge.index.definitions.iter().filter(|definition| definition.name == name);
        let definitions: Vec<_> = all
            .map(|d| d.span)
            .filter(|&span| knowledge.site(span).as_ref() == Some(site))
            .collect();
        (!definitions.is_empty()).then_some(Sighting { knowledge, definitions })
    }

    pub fn uses(&self) -> impl Iterator<Item = Span> {
        let references = self.knowledge.index.references.iter();
        references.filter(|(_, target)| self.definitions.contains(target)).map(|(name, _)| *name)
    }
}

impl Workspace {
    /// The analyses that have the name at the cursor, this one first.
    pub fn sightings(&mut self, knowledge: Knowledge) -> Option<(Definition, Vec<Sighting>)> {
        let definition = knowledge.definition_at_cursor()?.1.clone();
        let Some(site) = knowledge.site(definition.span) else {
            return Some((
                definition.clone(),
                vec![Sighting { knowledge, definitions: vec![definition.span] }],
            ));
        };
        let own = knowledge.site(knowledge.document)?.path;
        let is_local = definition.scope.is_some()
            && definition.kind != NameKind::Field
            && definition.kind != NameKind::Parameter;
        let mut sightings = vec![Sighting::of(knowledge, &definition.name, &site)?];
        // Nothing includes a script.
        if !is_local && Kind::of(&site.path) != Some(Kind::Script) {
            for path in self.neighbours(&own) {
                let other = Knowledge::new(&mut self.compiler, &path, &path, None);
                sightings
                    .extend(other.and_then(|other| Sighting::of(other, &definition.name, &site)));
            }
            // A library alone may lack what it relies on.
            let programs = sightings
                .iter()
                .map(|it| &it.knowledge.analysis)
                .filter(|analysis| !analysis.is_library());
            let included: BTreeSet<_> =
                programs.flat_map(|analysis| analysis.dependencies()).map(absolute).collect();
            sightings.retain(|it| {
                !it.knowledge.analysis.is_library() || !included.contains(&it.knowledge.root())
            });
        }
        Some((definition, sightings))
    }

    pub fn references(&mut self, params: ReferenceParams) -> Outcome<Vec<Location>> {
        let found = self
            .knowledge_at(&params.text_document_position)
            .and_then(|known| self.sightings(known));
        let mut locations = Vec::new();
        for sighting in found.iter().flat_map(|(_, sightings)| sightings) {
            let declarations =
                sighting.definitions.iter().copied().filter(|_| params.context.include_declaration);
            let spans = declarations.chain(sighting.uses());
            locations
                .extend(spans.filter_map(|span| self.location(sighting.knowledge.sources(), span)));
        }
        locations
            .sort_by(|a, b| (a.uri.as_str(), a.range.start).cmp(&(b.uri.as_str(), b.range.start)));
        locations.dedup();
        Ok(locations)
    }
}
