//! What a script gets from other files: their exports, GLSL files as text, and the tags of a page.

use std::path::Path;
use std::rc::Rc;

use oxc_ast::AstKind;
use oxc_ast::ast::{ExportDefaultDeclarationKind, Statement};
use oxc_span::GetSpan;
use swizzle_core::{FileId, Origin, SourceFile, SourceMap, Span};

use super::evaluate::Evaluator;
use super::module::Module;
use super::parse;
use super::value::{Context, Value};
use crate::engine::ENGINES;
use crate::page::is_page;
use crate::text::Text;
use crate::vendored;

/// One script's shaders are followed into at most this many others.
const MOST_MODULES: usize = 64;
const SHADER_EXTENSIONS: [&str; 11] =
    ["glsl", "vert", "frag", "vs", "fs", "vsh", "fsh", "vshader", "fshader", "glslv", "glslf"];
const SCRIPT_EXTENSIONS: [&str; 8] = ["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx"];

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// The path without what a bundler reads: `!!raw-loader!./a.glsl`, `./a.glsl?raw`.
fn plain_path(specifier: &str) -> &str {
    specifier.rsplit('!').next().and_then(|it| it.split('?').next()).unwrap_or_default()
}

pub fn is_shader_file(path: &Path) -> bool {
    has_extension(path, &SHADER_EXTENSIONS)
}

pub fn imports_shader_file(specifier: &str) -> bool {
    is_shader_file(Path::new(plain_path(specifier))) && !specifier.ends_with("?url")
}

/// The source that holds `file`, which is added if `sources` has none.
pub fn source_for(sources: &mut SourceMap, file: SourceFile, place: Span) -> FileId {
    let is_same = |it: &swizzle_core::Source| {
        matches!(it.origin, Origin::Root | Origin::Included(_))
            && it.path.as_ref().is_some_and(|path| path.real == file.path.real)
    };
    let known = sources.iter().find(|(_, source)| is_same(source)).map(|(id, _)| id);
    known.unwrap_or_else(|| sources.add_file(file, Origin::Included(place)))
}

impl<'a> Evaluator<'a, '_> {
    /// What `from` gets as `name` from `specifier`. `*` is all that it exports.
    pub fn import(
        &mut self,
        from: &Module<'a>,
        specifier: &'a str,
        name: &'a str,
        place: Span,
    ) -> Value<'a> {
        if (specifier, name) == ("three", "REVISION") {
            return self.revision_of_three();
        }
        let is_engine = ENGINES.iter().any(|engine| engine.is_imported_by(specifier));
        let path = self.sources[from.file]
            .path
            .clone()
            .filter(|_| !is_engine || imports_shader_file(specifier));
        let found = path.and_then(|from| self.host.resolve(&from, plain_path(specifier)));
        // The empty name tells a package from a global.
        let outside = Value::Outside(if name == "*" { vec![""] } else { vec!["", name] });
        let Some(file) = found else { return outside };
        let (path, is_installed) =
            (&file.path.spelled, file.path.spelled.iter().any(|it| it == "node_modules"));
        if is_shader_file(path) && !specifier.ends_with("?url") {
            let file = source_for(self.sources, file, place);
            self.shader_files.push(file);
            return Value::Text(Text::of(&self.sources[file]));
        }
        if is_installed || !has_extension(path, &SCRIPT_EXTENSIONS) && !is_page(path) {
            return outside;
        }
        match (self.module(file, place), name) {
            (Some(module), "*") => Value::Exports(module),
            (Some(module), _) => self.export(&module, name, place).unwrap_or(Value::Unknown),
            (None, _) => outside,
        }
    }

    fn module(&mut self, file: SourceFile, place: Span) -> Option<Rc<Module<'a>>> {
        if self.modules.len() >= MOST_MODULES
            || vendored::is_generated(&file.path.spelled, &file.text)
        {
            return None;
        }
        let file = source_for(self.sources, file, place);
        let parse =
            || parse::module_if_shallow(self.allocator, file, &self.sources[file]).map(Rc::new);
        self.modules.entry(file).or_insert_with(parse).clone()
    }

    /// `None` if the module is seen to have no such export.
    pub fn export(
        &mut self,
        module: &Rc<Module<'a>>,
        name: &'a str,
        place: Span,
    ) -> Option<Value<'a>> {
        let mut is_found = true;
        let value = self.nested(|this| {
            let found = this
                .own_export(module, name)
                .or_else(|| this.export_of_another(module, name, place));
            is_found = found.is_some();
            found.unwrap_or(Value::Unknown)
        });
        is_found.then_some(value)
    }

    fn own_export(&mut self, module: &Rc<Module<'a>>, name: &'a str) -> Option<Value<'a>> {
        let context = Context::at_top_of(module.clone());
        let scoping = module.semantic.scoping();
        let top_level = |name: &'a str| scoping.get_root_binding(name.into());
        for statement in &module.program.body {
            let place = module.place(statement.span());
            let symbol = match statement {
                Statement::ExportDeclaration(it) => top_level(name).filter(|&symbol| {
                    it.span.contains_inclusive(module.declaration(symbol).span())
                }),
                Statement::ExportNamedDeclaration(it) => {
                    let specifier = it.specifiers.iter().find(|it| it.exported.name() == name);
                    specifier.and_then(|it| top_level(it.local.name().as_str()))
                }
                Statement::ExportFromDeclaration(it) => {
                    let Some(specifier) =
                        it.specifiers.iter().find(|it| it.exported.name() == name)
                    else {
                        continue;
                    };
                    return Some(self.import(
                        module,
                        it.source.value.as_str(),
                        specifier.local.name().as_str(),
                        place,
                    ));
                }
                Statement::ExportAllDeclaration(it)
                    if it.exported.as_ref().is_some_and(|it| it.name() == name) =>
                {
                    return Some(self.import(module, it.source.value.as_str(), "*", place));
                }
                Statement::ExportDefaultDeclaration(it) if name == "default" => {
                    return Some(match &it.declaration {
                        ExportDefaultDeclarationKind::FunctionDeclaration(it) => {
                            Value::Function(AstKind::Function(it), context)
                        }
                        ExportDefaultDeclarationKind::ClassDeclaration(it) => {
                            Value::Class(it, context)
                        }
                        other => self.value(other.as_expression()?, &context),
                    });
                }
                _ => None,
            };
            if let Some(symbol) = symbol {
                return Some(self.variable_at(symbol, None, &context));
            }
        }
        self.common_js_export(name, &context)
    }

    fn common_js_export(&mut self, name: &'a str, context: &Context<'a>) -> Option<Value<'a>> {
        let module = &*context.module;
        if !module.changed.contains(&("module", "exports"))
            && !module.changed.contains(&("exports", name))
        {
            return None;
        }
        module.kinds().filter_map(|it| it.as_assignment_expression()).find_map(|assignment| {
            let target = assignment.left.as_member_expression()?;
            match (super::module::last_name(target.object()), target.static_property_name()?) {
                ("module", "exports") if name == "default" => {
                    Some(self.value(&assignment.right, context))
                }
                ("module", "exports") => {
                    let whole = self.value(&assignment.right, context);
                    Some(self.property(whole, name, module.place(assignment.span)))
                }
                ("exports", own) if own == name => Some(self.value(&assignment.right, context)),
                _ => None,
            }
        })
    }

    /// Through `export * from`. Only a file that has the name, or passes on others, is parsed.
    fn export_of_another(
        &mut self,
        module: &Rc<Module<'a>>,
        name: &'a str,
        place: Span,
    ) -> Option<Value<'a>> {
        let from = self.sources[module.file].path.clone()?;
        module.program.body.iter().find_map(|statement| {
            let Statement::ExportAllDeclaration(all) = statement else { return None };
            let file =
                self.host.resolve(&from, &all.source.value).filter(|_| all.exported.is_none())?;
            if !file.text.contains(name) && !file.text.contains("export *") {
                return None;
            }
            let other = self.module(file, place)?;
            self.export(&other, name, place)
        })
    }

    /// The content of the script tag with this id, in the module's own page or in one that loads it.
    pub fn tag_content(&mut self, module: &Module<'a>, id: &str, place: Span) -> Option<Text> {
        let content_in = |module: &Module, sources: &SourceMap| {
            let tag = module.data_tags.iter().find(|tag| tag.id == id)?;
            Some(Text::of(&sources[module.file]).part(tag.content.clone()))
        };
        let path = self.sources[module.file].path.clone()?;
        if is_page(&path.spelled) {
            return content_in(module, self.sources);
        }
        let (name, host) = (path.spelled.file_name()?.to_str()?, self.host);
        let pages = host
            .project_files()
            .iter()
            .filter(|it| is_page(&it.path.spelled) && it.text.contains(id));
        let is_above = |page: &&SourceFile| {
            page.path.real.parent().is_some_and(|it| path.real.starts_with(it))
        };
        let mut pages: Vec<_> = pages.filter(is_above).collect();
        if pages.len() > 1 {
            pages.retain(|page| page.text.contains(name));
        }
        let page = pages.into_iter().max_by_key(|page| page.path.real.iter().count())?;
        let page = self.module(page.clone(), place)?;
        content_in(&page, self.sources)
    }
}
