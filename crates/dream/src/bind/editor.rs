//! The names that the binder records for an editor. None of it is done unless an index is asked for.

use swizzle_core::index::{Definition, Index, NameKind, Signature};
use swizzle_core::{Edit, Id, Span};

use super::Binder;
use super::globals::description;
use super::scope::{Access, Meaning};
use crate::syntax::tree::*;
use crate::types::Type;

const IS_PARAMETER: &str =
    "material instances override it by this name; give it a `ParameterName` or `@name` first";
const IS_PIN: &str = "it names a pin, which other assets connect to";

impl<'a> Binder<'a> {
    fn is_at_cursor(&self, span: Span) -> bool {
        self.output.index.as_ref().is_some_and(|index| index.is_at(span))
    }

    pub(super) fn record(&mut self, entry: impl FnOnce(&Self, &mut Index)) {
        if let Some(mut index) = self.output.index.take() {
            entry(self, &mut index);
            self.output.index = Some(index);
        }
    }

    pub(super) fn record_at(&mut self, span: Span, entry: impl FnOnce(&Self, &mut Index)) {
        if self.is_at_cursor(span) {
            self.record(entry);
        }
    }

    /// The part of the word at `span` that is before the cursor.
    pub(super) fn typed(&self, span: Span, index: &Index) -> &'a str {
        self.sources.text(span).get(..(index.cursor - span.start) as usize).unwrap_or_default()
    }

    fn definition(&self, name: Name, kind: NameKind, prefix: &str, ty: Type) -> Definition {
        let text = self.text(name.symbol);
        Definition::new(name.span, text, kind, format!("{prefix}{} {text}", self.type_name(ty)))
    }

    pub(super) fn finish_index(&mut self) {
        self.record(|binder, index| {
            let starts = binder
                .tree
                .imports
                .iter()
                .map(|&(path, file)| (path, Span::at(binder.sources[file].span().start)));
            index.references.extend(starts);
            index.finish();
        });
    }

    pub(super) fn index_reference(&mut self, span: Span, definition: Span) {
        if let Some(index) =
            self.output.index.as_mut().filter(|_| !definition.is_none() && span != definition)
        {
            index.references.push((span, definition));
        }
    }

    pub(super) fn index_use(&mut self, span: Span, meaning: Meaning) {
        if self.output.index.is_some() {
            let name = match meaning {
                Meaning::Local(slot) => self.scopes.locals[slot].name,
                Meaning::Item(item) => self.item_name(item),
            };
            self.index_reference(span, name.span);
        }
    }

    pub(super) fn index_local(&mut self, slot: usize) {
        // An inlined helper has been indexed by its own check.
        if self.running.len() > 1 || self.scopes.locals[slot].name.span.is_none() {
            return;
        }
        self.record(|binder, index| {
            let (local, function) = (
                &binder.scopes.locals[slot],
                binder.running.first().map(|&id| &binder.tree.functions[id]),
            );
            let is_parameter = binder.frame.body == binder.frame.base
                && function.is_some_and(|f| {
                    let result = f.block.iter().flat_map(|block| &block.result);
                    f.parameters
                        .iter()
                        .chain(result)
                        .any(|parameter| parameter.variable.name == local.name)
                });
            let kind = if is_parameter { NameKind::Parameter } else { NameKind::Variable };
            let mut definition = binder.definition(local.name, kind, "", local.ty);
            let is_everywhere = is_parameter || local.access == Access::Output;
            let block = binder.frame.block;
            definition.scope =
                Some(if is_everywhere { block } else { Span::new(local.name.span.end, block.end) });
            let is_entry = binder.running.first().is_some_and(|id| {
                binder.function_types[id.index()].asset == Some(swizzle_graph::AssetKind::Material)
            });
            if is_parameter && !is_entry && function.is_some_and(|f| f.is_exported) {
                definition.fixed = Some(IS_PIN);
            } else if binder.work.placed.contains_key(&local.name.symbol) {
                definition.fixed = Some("a layout refers to it by name");
            }
            index.definitions.push(definition);
        });
    }

    pub(super) fn index_global(&mut self, id: GlobalId, ty: Option<Type>) {
        self.record(|binder, index| {
            let global = &binder.tree.globals[id];
            let (name, written) = (global.variable.name, binder.text(global.variable.ty.symbol));
            let mut definition = match (&global.storage, ty) {
                (Storage::Uniform, Some(ty)) => {
                    binder.definition(name, NameKind::Variable, "uniform ", ty)
                }
                (&Storage::Call(ty), _) | (_, Some(ty)) => {
                    binder.definition(name, NameKind::Constant, "const ", ty)
                }
                _ => Definition::new(
                    name.span,
                    binder.text(name.symbol),
                    NameKind::Variable,
                    format!("{written} {}", binder.text(name.symbol)),
                ),
            };
            definition.documentation = description(&global.directives);
            if matches!(global.storage, Storage::Uniform | Storage::Node(_))
                && global.directives.get("name").is_none()
            {
                definition.on_rename = binder.name_directive(id);
                definition.fixed = definition.on_rename.is_none().then_some(IS_PARAMETER);
            }
            index.definitions.push(definition);
        });
    }

    /// The `/// @name` line that keeps a uniform's name, if it is alone on its line.
    fn name_directive(&self, id: GlobalId) -> Option<Edit> {
        let global = &self.tree.globals[id];
        let (name, ty) = (global.variable.name, global.variable.ty.span);
        let source = &self.sources[self.sources.file_of(ty)?];
        let before = &source.text[..source.range(ty).start];
        let line = before.rsplit(['\n', '\r']).next()?;
        let all = self.tree.globals.as_slice();
        let neighbours = [id.index().wrapping_sub(1), id.index() + 1].map(|other| all.get(other));
        let shares_type =
            neighbours.into_iter().flatten().any(|other| other.variable.ty.span == ty);
        let end = if before[..before.len() - line.len()].ends_with("\r\n") { "\r\n" } else { "\n" };
        let edit = Edit::new(
            Span::at(ty.start - line.len() as u32),
            format!("/// @name {}{end}", self.text(name.symbol)),
        );
        (line.trim() == "uniform" && !shares_type).then_some(edit)
    }

    pub(super) fn index_struct(&mut self, id: Id<Struct>) {
        self.record(|binder, index| {
            let Struct { name, fields, span } = &binder.tree.structs[id];
            let text = binder.text(name.symbol);
            index.definitions.push(Definition {
                extent: *span,
                ..Definition::new(name.span, text, NameKind::Type, format!("struct {text}"))
            });
            for (field, &ty) in fields.iter().zip(&*binder.field_types[id.index()]) {
                index.definitions.push(Definition {
                    scope: Some(Span::NONE),
                    ..binder.definition(field.name, NameKind::Field, "", ty)
                });
            }
        });
    }

    pub(super) fn function_signature(&self, id: FunctionId) -> Signature {
        let (function, ty) = (&self.tree.functions[id], &self.function_types[id.index()]);
        let parameters = function.parameters.iter().zip(&ty.parameters).map(|(parameter, &ty)| {
            let direction = ["", "out ", "inout "][parameter.direction as usize];
            let default = parameter
                .variable
                .value
                .map(|value| format!(" = {}", self.sources.text(self.span(value))));
            format!(
                "{direction}{} {}{}",
                self.type_name(ty),
                self.output_name(Some(parameter)),
                default.unwrap_or_default()
            )
        });
        let head = format!("{} {}", self.type_name(ty.result), self.text(function.name.symbol));
        Signature {
            head,
            parameters: parameters.collect(),
            documentation: description(&function.directives),
        }
    }

    pub(super) fn index_function(&mut self, id: FunctionId) {
        self.record(|binder, index| {
            let (function, signature) = (&binder.tree.functions[id], binder.function_signature(id));
            let (name, is_asset) =
                (function.name, function.is_exported && function.directives.get("name").is_none());
            let definition = Definition::new(
                name.span,
                binder.text(name.symbol),
                NameKind::Function,
                signature.to_string(),
            );
            let fixed =
                is_asset.then_some("its asset is named after it, and other assets refer to that");
            index.definitions.push(Definition {
                extent: function.span,
                documentation: signature.documentation,
                fixed,
                ..definition
            });
            // Other parameters are indexed as they become locals.
            let (scope, why) = match &function.body {
                Body::Statements(_) => return,
                Body::Extern => (Span::NONE, IS_PIN),
                Body::Hlsl(body) => {
                    (body.span, "its function's body is HLSL, which is not analysed")
                }
            };
            for (parameter, &ty) in
                function.parameters.iter().zip(&binder.function_types[id.index()].parameters)
            {
                let definition =
                    binder.definition(parameter.variable.name, NameKind::Parameter, "", ty);
                index.definitions.push(Definition {
                    scope: Some(scope),
                    fixed: Some(why),
                    ..definition
                });
            }
        });
    }
}
