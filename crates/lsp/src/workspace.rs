//! The open documents, and which of them need checking again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, Location,
    PublishDiagnosticsParams, TextDocumentPositionParams, Uri,
};
use rustc_hash::FxHashMap;
use swizzle_compiler::core::{SourceMap, Span};
use swizzle_compiler::{Compiler, Settings};

use crate::knowledge::Knowledge;
use crate::places::{self, offset_in};

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: Arc<str>,
    /// The files that its last check read.
    pub dependencies: Vec<PathBuf>,
}

pub struct Workspace {
    pub compiler: Compiler,
    /// By absolute path.
    pub documents: FxHashMap<PathBuf, Document>,
    pub folders: Vec<PathBuf>,
    /// For each library that was checked, the file that is compiled to see it.
    pub roots: FxHashMap<PathBuf, PathBuf>,
    /// The documents whose diagnostics are out of date, the most urgent last.
    pub stale: Vec<PathBuf>,
}

impl Workspace {
    pub fn new(settings: Settings) -> Workspace {
        Workspace {
            compiler: Compiler::new(settings),
            documents: FxHashMap::default(),
            folders: Vec::new(),
            roots: FxHashMap::default(),
            stale: Vec::new(),
        }
    }

    /// The path that a document is compiled under.
    pub fn path(&self, uri: &Uri) -> Option<PathBuf> {
        let open = self.documents.iter().find(|(_, document)| document.uri == *uri);
        open.map(|(path, _)| path.clone()).or_else(|| places::file_path(uri.as_str()))
    }

    /// An open document keeps the spelling that the client gave it.
    pub fn uri(&self, path: &Path) -> Option<Uri> {
        self.documents
            .get(path)
            .map(|document| document.uri.clone())
            .or_else(|| places::file_uri(path))
    }

    pub fn location(&self, sources: &SourceMap, span: Span) -> Option<Location> {
        let span = places::original(sources, span);
        Some(Location::new(
            self.uri(&places::path_of(sources, span)?)?,
            places::range(sources, span),
        ))
    }

    pub fn open(&mut self, params: DidOpenTextDocumentParams) {
        let item = params.text_document;
        // A text that was never saved is named after its URI and its language.
        let path = self.path(&item.uri).unwrap_or_else(|| {
            let extension = match &*item.language_id {
                "dreamshader" => "dss",
                "javascript" | "javascriptreact" => "jsx",
                "typescript" => "ts",
                "typescriptreact" => "tsx",
                _ => "glsl",
            };
            let name = item.uri.as_str().replace(['/', ':'], "_");
            swizzle_compiler::inputs::absolute(Path::new(&format!("{name}.{extension}")))
        });
        let document = Document {
            uri: item.uri,
            version: item.version,
            text: item.text.into(),
            dependencies: Vec::new(),
        };
        self.compiler.set_text(&path, document.text.clone());
        self.documents.insert(path.clone(), document);
        self.compiler.refresh();
        self.mark_changed(path);
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let Some(path) = self.path(&params.text_document.uri) else { return };
        let Some(document) = self.documents.get_mut(&path) else { return };
        let mut text = String::from(&*document.text);
        for change in params.content_changes {
            let [start, end] = change.range.map_or([0, text.len()], |range| {
                [range.start, range.end].map(|at| offset_in(&text, at))
            });
            text.replace_range(start.min(end)..start.max(end), &change.text);
        }
        (document.text, document.version) = (text.into(), params.text_document.version);
        self.compiler.set_text(&path, document.text.clone());
        self.mark_changed(path);
    }

    /// Gives the notice that clears the document's diagnostics.
    pub fn close(
        &mut self,
        params: DidCloseTextDocumentParams,
    ) -> Option<PublishDiagnosticsParams> {
        let path = self.path(&params.text_document.uri)?;
        let document = self.documents.remove(&path)?;
        self.compiler.clear_text(&path);
        self.roots.remove(&path);
        self.mark_changed(path);
        Some(PublishDiagnosticsParams::new(document.uri, Vec::new(), None))
    }

    /// Reads everything from the disk again.
    pub fn refresh(&mut self) {
        self.compiler.refresh();
        self.roots.clear();
        self.stale = self.documents.keys().cloned().collect();
    }

    fn mark_changed(&mut self, changed: PathBuf) {
        self.stale.retain(|path| *path != changed);
        for (path, document) in &self.documents {
            if *path != changed
                && document.dependencies.contains(&changed)
                && !self.stale.contains(path)
            {
                self.stale.push(path.clone());
            }
        }
        self.stale.extend(Some(changed).filter(|path| self.documents.contains_key(path)));
    }

    fn knowledge(&mut self, path: &Path, cursor: Option<u32>) -> Option<Knowledge> {
        let root = self.roots.get(path).map_or(path, PathBuf::as_path);
        Knowledge::new(&mut self.compiler, root, path, cursor)
    }

    /// What is known about a document as a whole.
    pub fn knowledge_of(&mut self, uri: &Uri) -> Option<Knowledge> {
        self.knowledge(&self.path(uri)?, None)
    }

    /// What is known about an open document, and about one position in it.
    pub fn knowledge_at(&mut self, at: &TextDocumentPositionParams) -> Option<Knowledge> {
        let path = self.path(&at.text_document.uri)?;
        let offset = offset_in(&self.documents.get(&path)?.text, at.position);
        self.knowledge(&path, Some(offset as u32))
    }
}
