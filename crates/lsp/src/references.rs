//! Every use of a name, in all the shaders of the project that can see it.

use std::path::Path;

use lsp_types::{Location, ReferenceParams};
use swizzle_core::index::{Definition, NameKind};
use swizzle_core::{Site, Span};

use crate::indexed::IndexedDocument;
use crate::workspace::Workspace;
use crate::{IsCancelled, Outcome};

/// What one compilation has of a name.
pub struct NameUses {
    pub compilation: IndexedDocument,
    /// The name's definition there. A file that is included twice has it twice.
    pub definitions: Vec<Span>,
}

impl IndexedDocument {
    /// The file that was compiled.
    pub fn root(&self) -> &Path {
        self.analysis.dependencies()[0]
    }

    /// Unlike [`Site::of`], this stays in an engine's own files.
    pub fn site(&self, span: Span) -> Option<Site> {
        let source = &self.sources()[self.sources().file_of(span)?];
        Some(Site { file: source.file()?, range: source.range(span) })
    }
}

impl NameUses {
    fn of(compilation: IndexedDocument, name: &str, site: &Site) -> Option<NameUses> {
        let namesakes = compilation.index.definitions.iter().filter(|it| it.name == name);
        let definitions: Vec<_> = namesakes
            .map(|definition| definition.span)
            .filter(|&span| compilation.site(span).as_ref() == Some(site))
            .collect();
        (!definitions.is_empty()).then_some(NameUses { compilation, definitions })
    }

    pub fn uses(&self) -> impl Iterator<Item = Span> {
        let references = self.compilation.index.references.iter();
        references.filter(|(_, target)| self.definitions.contains(target)).map(|(name, _)| *name)
    }
}

/// Whether only one function can see it.
pub fn is_local(definition: &Definition) -> bool {
    definition.scope.is_some() && ![NameKind::Field, NameKind::Parameter].contains(&definition.kind)
}

impl Workspace {
    /// The name at the cursor with its uses in each compilation that has it, `own` first.
    pub fn uses_of_name(
        &self,
        own: IndexedDocument,
        is_cancelled: IsCancelled,
    ) -> Outcome<Option<(Definition, Vec<NameUses>)>> {
        let Some((_, definition)) = own.definition_at_cursor() else { return Ok(None) };
        let definition = definition.clone();
        let Some(site) = own.site(definition.span) else {
            let uses = NameUses { compilation: own, definitions: vec![definition.span] };
            return Ok(Some((definition, vec![uses])));
        };
        let system = self.compiler.file_system();
        let own_root = system.real_path(own.root());
        let mut all = Vec::from_iter(NameUses::of(own, &definition.name, &site));
        if !is_local(&definition) {
            let declaring_file = &site.file.path.spelled;
            for root in self.project_around(declaring_file).compiled_with(declaring_file) {
                if is_cancelled() {
                    return Err("the request was cancelled".into());
                }
                let real_root = system.real_path(&root);
                if real_root != own_root
                    && let Some(other) =
                        IndexedDocument::new(&self.compiler, &root, &real_root, None)
                {
                    all.extend(NameUses::of(other, &definition.name, &site));
                }
            }
        }
        Ok(Some((definition, all)))
    }

    pub fn references(
        &self,
        params: ReferenceParams,
        is_cancelled: IsCancelled,
    ) -> Outcome<Vec<Location>> {
        let Some(own) = self.indexed_at(&params.text_document_position) else {
            return Ok(Vec::new());
        };
        let mut locations = Vec::new();
        for found in self.uses_of_name(own, is_cancelled)?.iter().flat_map(|(_, all)| all) {
            let declarations =
                if params.context.include_declaration { &found.definitions[..] } else { &[] };
            let spans = declarations.iter().copied().chain(found.uses());
            locations.extend(spans.filter_map(|it| self.location(found.compilation.sources(), it)));
        }
        locations
            .sort_by(|a, b| (a.uri.as_str(), a.range.start).cmp(&(b.uri.as_str(), b.range.start)));
        locations.dedup();
        Ok(locations)
    }
}
