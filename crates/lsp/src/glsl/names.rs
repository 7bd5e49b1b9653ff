//! The names of a module: what each is, where it is used, and where it can be used.

use rustc_hash::FxHashMap;
use swizzle_compiler::Shader;
use swizzle_core::index::{Completion, Definition, Index, NameKind, Signature};
use swizzle_core::{SourceMap, Span};
use swizzle_glsl::{
    self as glsl, Definition as Named, FunctionId, Language, LayoutKey, Module, Storage, Target,
    Variable, builtins,
};

use super::placed_members;

const IS_LINKED: &str = "the other stage or the host finds it by this name";

pub fn signature(module: &Module, id: FunctionId) -> Signature {
    let function = &module.functions[id];
    Signature {
        head: format!("{} {}", module.type_name(function.result), &module.names[function.name]),
        parameters: function
            .parameters
            .iter()
            .map(|&id| declaration(module, &module.variables[id]))
            .collect(),
        documentation: String::new(),
    }
}

fn declaration(module: &Module, variable: &Variable) -> String {
    let storage = match variable.storage {
        Storage::Local | Storage::Private | Storage::Parameter(glsl::Direction::In) => "",
        other => other.keyword(),
    };
    let name = variable.name.map_or("", |name| &module.names[name]);
    format!("{storage} {} {name}", module.type_name(variable.ty)).trim().into()
}

/// Whether something outside the source relies on the variable's name, or its block's.
fn is_linked_by_name(module: &Module, variable: &Variable) -> bool {
    let is_placed = [LayoutKey::Location, LayoutKey::Binding, LayoutKey::PushConstant]
        .iter()
        .any(|&key| variable.qualifiers.layout.has(key));
    matches!(
        variable.storage,
        Storage::Input | Storage::Output | Storage::Uniform | Storage::Buffer
    ) && (!is_placed || module.language.target.is_webgl())
}

/// The `//` lines above a declaration. Those above a parameter are its function's.
pub fn comment_above(sources: &SourceMap, span: Span) -> String {
    let Some(source) = sources.file_of(span).map(|file| &sources[file]) else {
        return String::new();
    };
    let before = &source.text[..source.range(span).start];
    let (above, line) = before.rsplit_once('\n').unwrap_or_default();
    let above =
        above.lines().rev().filter(|_| line.matches('(').count() <= line.matches(')').count());
    let mut lines: Vec<_> = above
        .map_while(|line| line.trim().strip_prefix("//"))
        .map(|line| line.trim_start_matches('/').trim())
        .collect();
    lines.reverse();
    lines.join("\n")
}

/// Where the source declares something, if it does.
fn declared_at(module: &Module, named: Named) -> Span {
    match named {
        Named::Variable(id) if module.variables[id].builtin.is_none() => module.variables[id].span,
        Named::Function(id) => module.functions[id].span,
        Named::Struct(id) => module.types[id].span,
        Named::Member(id, position) => module.types[id]
            .members
            .get(position as usize)
            .filter(|m| m.builtin.is_none())
            .map_or(Span::NONE, |m| m.span),
        Named::Macro(span) => span,
        _ => Span::NONE,
    }
}

fn describe(module: &Module, sources: &SourceMap, named: Named) -> Option<Definition> {
    let span = Some(declared_at(module, named)).filter(|span| !span.is_none())?;
    let new = |name, kind, detail| Definition::new(span, &module.names[name], kind, detail);
    Some(match named {
        Named::Variable(id) => {
            let variable = &module.variables[id];
            let kind = if variable.storage == Storage::Const {
                NameKind::Constant
            } else {
                NameKind::Variable
            };
            let is_instance = module.types.block(variable.ty).is_some();
            let fixed = (is_linked_by_name(module, variable) && !is_instance).then_some(IS_LINKED);
            Definition { fixed, ..new(variable.name?, kind, declaration(module, variable)) }
        }
        Named::Function(id) => {
            let (function, fixed) = (
                &module.functions[id],
                (module.main == Some(id)).then_some("it is the entry point"),
            );
            Definition {
                extent: function.extent,
                fixed,
                ..new(function.name, NameKind::Function, signature(module, id).to_string())
            }
        }
        Named::Struct(id) => {
            let ty = &module.types[id];
            let word = ty.block.as_ref().map_or("struct", |block| block.storage.keyword());
            Definition {
                extent: span.to(ty.body),
                ..new(ty.name?, NameKind::Type, format!("{word} {}", &module.names[ty.name?]))
            }
        }
        Named::Member(id, position) => {
            let member = &module.types[id].members[position as usize];
            let detail = format!("{} {}", module.type_name(member.ty), &module.names[member.name]);
            Definition { scope: Some(Span::NONE), ..new(member.name, NameKind::Field, detail) }
        }
        _ => {
            let macros = &module.preprocessing.macros;
            let at = macros
                .binary_search_by_key(&span, |m| m.span)
                .ok()
                .or_else(|| macros.iter().position(|m| m.span == span))?;
            Definition {
                extent: macros[at].extent,
                ..new(
                    macros[at].name,
                    NameKind::Macro,
                    format!("#define {}", sources.text(macros[at].extent)),
                )
            }
        }
    })
}

pub fn add(module: &Module, sources: &SourceMap, index: &mut Index) {
    let scopes = module.index.scopes.iter().filter(|visible| visible.span.end != u32::MAX);
    let scopes: FxHashMap<_, _> =
        scopes.map(|visible| (declared_at(module, visible.definition), visible.span)).collect();
    let placed: FxHashMap<_, _> =
        placed_members(module).into_iter().map(|member| (member.name, member)).collect();
    let (linked, mut described) = (
        super::reach::type_names(module, |variable| is_linked_by_name(module, variable)),
        rustc_hash::FxHashSet::default(),
    );
    let preprocessing = &module.preprocessing;
    let macros =
        preprocessing.macros.iter().map(|defined| (defined.span, Named::Macro(defined.span)));
    let invocations = preprocessing.macro_uses.iter().map(|used| {
        (used.span.slice(0, module.names[used.name].len()), Named::Macro(used.definition))
    });
    let names =
        module.index.references.iter().map(|reference| (reference.span, reference.definition));
    for (span, named) in names.chain(macros).chain(invocations) {
        let target = declared_at(module, named);
        if span != target && !target.is_none() {
            index.references.push((span, target));
        }
        if let Some(mut definition) =
            described.insert(target).then(|| describe(module, sources, named)).flatten()
        {
            definition.scope = definition.scope.or(scopes.get(&target).copied());
            definition.fixed = definition.fixed.or(linked.contains(&target).then_some(IS_LINKED));
            definition.documentation =
                placed.get(&target).map(|member| member.description()).unwrap_or_default();
            index.definitions.push(definition);
        }
    }
    index.references.extend(
        preprocessing
            .includes
            .iter()
            .map(|&(path, file)| (path, Span::at(sources[file].span().start))),
    );
}

/// The names that can stand at `offset`: the nearest scope's first, the built-in ones last.
pub fn in_scope(shader: &Shader, sources: &SourceMap, offset: u32) -> Vec<Completion> {
    let module = &shader.module;
    let (language, own) = (&module.language, sources.file_of(Span::at(offset)));
    // A block that is not closed yet ends at its last token.
    let before = own.map_or("", |file| sources.text(Span::new(sources[file].span().start, offset)));
    let blank = before.len() - before.trim_end().len();
    let offset = if before.trim_end().ends_with('}') { offset } else { offset - blank as u32 };
    // What an include declares has higher offsets than the text after the include.
    let is_visible =
        |span: Span| span.touches(offset) || span.end == u32::MAX && sources.file_of(span) != own;
    let visible = module
        .index
        .scopes
        .iter()
        .rev()
        .filter(|visible| is_visible(visible.span))
        .map(|visible| visible.definition);
    let declared =
        visible.chain(module.preprocessing.macros.iter().map(|defined| Named::Macro(defined.span)));
    let declared = declared
        .filter_map(|named| describe(module, sources, named))
        .map(|d| Completion::new(d.name, d.kind, d.detail));
    // With no target named, using one of Vulkan's names is what makes a shader Vulkan's.
    let is_open = shader.settings.target.is_none()
        && language.target == Target::OpenGl
        && language.at_least(140, 310);
    let vulkan = is_open.then_some(Language { target: Target::Vulkan { minor: 0 }, ..*language });
    let variables = builtins::variables()
        .filter(|variable| vulkan.iter().chain([language]).any(|it| it.allows(&variable.gate)));
    let variables = variables
        .map(|variable| Completion::new(variable.name, NameKind::Variable, variable.doc.trim()));
    let functions = builtins::functions().filter(|function| function.exists_in(language));
    let functions = functions
        .map(|function| Completion::new(function.name, NameKind::Function, function.doc.trim()));
    let keywords =
        glsl::keywords(language).map(|word| Completion::new(word, NameKind::Keyword, ""));
    declared.chain(variables).chain(functions).chain(keywords).collect()
}
