//! Tells which engine a script uses, and which of its calls hand shaders to one.

use oxc_ast::ast::{Expression, Statement};

use super::module::{Module, last_name};
use crate::Host;
use crate::engine::{Call, ENGINES, Engine};
use crate::material::EngineChoice;

fn imported_paths<'a>(module: &Module<'a>) -> impl Iterator<Item = &'a str> {
    let imports = module.program.body.iter().filter_map(|statement| match statement {
        Statement::ImportDeclaration(import) => Some(import.source.value.as_str()),
        _ => None,
    });
    let calls = module.kinds().filter_map(|kind| kind.as_call_expression());
    imports.chain(calls.filter_map(|call| Some(call.common_js_require()?.value.as_str())))
}

/// What shows that the script uses `engine`.
fn sign_of(engine: &Engine, module: &Module, paths: &[&str]) -> Option<String> {
    // A page may import it from a server, or from a copy in a folder.
    let is_named = |path: &str| {
        let parts = path.split('/').map(|part| part.split(['@', '.']).next().unwrap_or_default());
        let is_copy =
            path.starts_with("http") || path.contains(".module.") || path.contains(".min.");
        is_copy
            && parts
                .into_iter()
                .any(|part| engine.packages.iter().any(|it| it.split('.').next() == Some(part)))
    };
    if let Some(path) = paths.iter().find(|path| engine.is_imported_by(path) || is_named(path)) {
        return Some(format!("the script imports `{path}`"));
    }
    let globals = module.semantic.scoping().root_unresolved_references();
    let global = globals.keys().find(|name| engine.globals.iter().any(|it| it == name.as_str()))?;
    Some(format!("the script uses `{global}`"))
}

/// The engine of the shaders that the script is not seen to hand to one. Those that build on
/// Three.js need more evidence than an import, and count as Three.js.
pub fn engine_of(module: &Module) -> Option<EngineChoice> {
    let paths: Vec<_> = imported_paths(module).collect();
    ENGINES.iter().find_map(|engine| {
        let reason = sign_of(engine, module, &paths)?;
        Some(EngineChoice {
            engine: if engine.is_on_three() { Engine::three() } else { engine },
            reason,
        })
    })
}

/// A callee's last two names, as the module that it comes from has them.
pub struct Callee<'a> {
    owner: &'a str,
    name: &'a str,
    /// The path that its first name is imported from.
    module: Option<&'a str>,
}

impl<'a> Callee<'a> {
    pub fn of(module: &Module<'a>, callee: &'a Expression<'a>) -> Callee<'a> {
        let owner = callee.get_member_expr().map(|member| member.object());
        let first = owner.map_or(callee, |it| it.get_member_expr().map_or(it, |it| it.object()));
        let symbol = first.get_identifier_reference().and_then(|it| module.symbol_of(it));
        let import = symbol.and_then(|symbol| module.import_of(symbol));
        let original = |written: &'a Expression<'a>| match import {
            Some((_, name)) if std::ptr::eq(written, first) && name != "default" && name != "*" => {
                name
            }
            _ => last_name(written),
        };
        Callee {
            owner: owner.map_or("", original),
            name: original(callee),
            module: import.map(|it| it.0),
        }
    }

    /// `<shaderMaterial>` stands for `new ShaderMaterial`.
    pub fn of_element(name: &'a str) -> Callee<'a> {
        let name = match name.rsplit('.').next().unwrap_or(name) {
            "shaderMaterial" => "ShaderMaterial",
            "rawShaderMaterial" => "RawShaderMaterial",
            other => other,
        };
        Callee { owner: "", name, module: None }
    }

    pub fn name(&self) -> &'a str {
        self.name
    }

    fn is(&self, call: &Call) -> bool {
        match call.name.split_once('.') {
            Some(names) => names == (self.owner, self.name),
            None => call.name == self.name,
        }
    }

    /// A name that is not unique counts only where something else points to its engine.
    pub fn meaning(
        &self,
        script_engine: Option<&Engine>,
        host: &dyn Host,
    ) -> Option<(&'static Engine, &'static Call)> {
        ENGINES.iter().find_map(|engine| {
            let call = engine.calls.iter().find(|call| self.is(call))?;
            let is_pointed_to = || match self.module {
                Some(path) if !path.starts_with('.') => engine.is_imported_by(path),
                _ => {
                    engine.globals.iter().any(|it| it == self.owner)
                        || script_engine.is_some_and(|it| std::ptr::eq(it, engine))
                        || self.module.is_some()
                            && engine.packages.iter().any(|it| host.depends_on(it))
                }
            };
            (call.unique || is_pointed_to()).then_some((engine, call))
        })
    }
}
