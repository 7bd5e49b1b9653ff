//! File-scope declarations: their names, their types, and the checks that need no call.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use swizzle_core::{Code, Id};
use swizzle_graph::AssetKind;

use super::scope::Frame;
use super::{Binder, intrinsics};
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::{Scalar, Type, WORDS, hlsl_spelling};

const LONGEST_ARRAY: usize = 4096;

pub struct FunctionType {
    pub result: Type,
    pub parameters: Vec<Type>,
    /// What it builds, if it is exported.
    pub asset: Option<AssetKind>,
    /// The package that it builds, or the object path of an `extern`.
    pub path: String,
}

impl<'a> Binder<'a> {
    pub(super) fn item_name(&self, item: Item) -> Name {
        match item {
            Item::Function(id) => self.tree.functions[id].name,
            Item::Global(id) => self.tree.globals[id].variable.name,
            Item::Struct(id) => self.tree.structs[id].name,
        }
    }

    pub(super) fn check_items(&mut self) {
        let tree = self.tree;
        tree.items.iter().for_each(|&item| self.declare_item(item));
        self.field_types = vec![Rc::default(); tree.structs.len()];
        let uniforms = tree.items.iter().filter_map(|&item| match item {
            Item::Global(id) if matches!(tree.globals[id].storage, Storage::Uniform) => Some(id),
            _ => None,
        });
        uniforms.zip(0..).for_each(|(id, order)| self.uniform_order[id.index()] = order);
        for &item in &tree.items {
            if let Item::Struct(id) = item {
                self.check_struct(id);
            }
        }
        for function in tree.functions.as_slice() {
            let frame = Frame { dialect: function.dialect, ..Frame::default() };
            let ty = self.in_frame(frame, |binder| binder.function_type(function));
            self.function_types.push(Rc::new(ty));
        }
        for &item in &tree.items {
            match item {
                Item::Global(id) => self.check_global(id),
                Item::Function(id) => self.check_function(id),
                Item::Struct(_) => {}
            }
        }
        self.read_globals.clear();
    }

    fn declare_item(&mut self, item: Item) {
        let name = self.item_name(item);
        // It may not be what was meant, so its uses are not judged by it.
        if self.tree.damage.covers(name.span) {
            return;
        }
        let text = self.text(name.symbol);
        let block = match item {
            Item::Function(id) if self.tree.functions[id].is_exported => {
                self.tree.functions[id].block.as_ref()
            }
            _ => None,
        };
        let is_built_in = intrinsics::find(text).is_some() || intrinsics::glsl_name(text).is_some();
        match self.items[name.symbol.index()] {
            _ if block.is_some_and(|block| block.kind == AssetKind::Material) => {}
            _ if is_built_in && matches!(item, Item::Function(_)) => {
                self.report(DSH6206.at(
                    name.span,
                    format!("`{text}` is a built-in function; choose another name"),
                ));
            }
            None => self.items[name.symbol.index()] = Some(item),
            Some(_) if block.is_some() => {
                self.report(DSH5290.at(
                    name.span,
                    format!("in a `Graph`, `{text}` means the earlier declaration, not this block"),
                ));
            }
            Some(earlier) => {
                let error = DSH4210.at(name.span, format!("`{text}` is already declared"));
                self.report(error.label(self.item_name(earlier).span, "declared here"));
            }
        }
    }

    /// The type that a name stands for, if it does.
    pub(super) fn find_type(&mut self, name: Name) -> Option<Type> {
        let text = self.text(name.symbol);
        let built_in =
            Type::named(text).or_else(|| self.is_legacy().then(|| Type::named_loosely(text))?);
        built_in.or_else(|| match self.items[name.symbol.index()] {
            Some(item @ Item::Struct(id)) => {
                self.index_use(name.span, super::scope::Meaning::Item(item));
                Some(Type::Struct(id))
            }
            _ => None,
        })
    }

    pub(super) fn resolve_type(&mut self, name: Name) -> Type {
        if let Some(ty) = self.find_type(name) {
            return ty;
        }
        let text = self.text(name.symbol);
        if let Some(hlsl) = hlsl_spelling(text).filter(|hlsl| Type::named(hlsl).is_some()) {
            self.refuse_glsl(name, &hlsl);
            return Type::named(&hlsl).unwrap_or(Type::Error);
        }
        if self.is_lost_name(name) {
            return Type::Error;
        }
        let numbers: Vec<_> = Scalar::ALL
            .iter()
            .flat_map(|&s| (1..5).map(move |w| Type::Number(s, w).name()))
            .collect();
        let structs = self.tree.structs.as_slice().iter().map(|known| self.text(known.name.symbol));
        let known =
            numbers.iter().map(String::as_str).chain(WORDS.map(|word| word.0)).chain(structs);
        self.report(self.suggesting(
            DSH4201.at(name.span, format!("`{text}` is not a type")),
            text,
            known,
        ));
        Type::Error
    }

    pub(super) fn refuse_glsl(&mut self, name: Name, hlsl: &str) {
        let error = DSH4250
            .at(name.span, format!("`{}` is GLSL; HLSL calls it `{hlsl}`", self.text(name.symbol)));
        self.report(
            error.fix(format!("write `{hlsl}`"), [swizzle_core::Edit::new(name.span, hlsl)]),
        );
    }

    pub(super) fn variable_type(&mut self, variable: &Variable) -> Type {
        match self.resolve_type(variable.ty) {
            Type::Void => self.refuse(DSH4201.at(variable.ty.span, "a variable can't be `void`")),
            Type::Error => None,
            element => self.with_dimensions(element, variable),
        }
        .unwrap_or(Type::Error)
    }

    fn with_dimensions(&mut self, element: Type, variable: &Variable) -> Option<Type> {
        let span = variable.name.span;
        let length =
            match (&variable.dimensions[..], variable.value.map(|value| &self.expr(value).kind)) {
                ([], _) => return Some(element),
                ([None], Some(ExprKind::List(items))) => items.len() as f32,
                ([None], _) => {
                    return self
                        .refuse(DSH4245.at(span, "this array needs a length or a `{ … }` list"));
                }
                ([Some(length)], _) => {
                    let number = self.number(*length, &DSH4242)?;
                    let known =
                        self.work.graph.as_constant(number.wire).map(|length| length.get(0));
                    known.or_else(|| {
                        self.refuse(
                            DSH4242
                                .at(self.span(*length), "an array's length has to be a constant"),
                        )
                    })?
                }
                _ => return self.refuse(DSH4241.at(span, "an array has one dimension")),
            };
        if length.fract() != 0.0 || !(1.0..=LONGEST_ARRAY as f32).contains(&length) {
            return self.refuse(
                DSH4242
                    .at(span, format!("an array has 1 to {LONGEST_ARRAY} elements, not {length}")),
            );
        }
        let shape = (element, length as usize);
        let known = self.arrays.iter().find(|(_, known)| **known == shape).map(|(id, _)| id);
        Some(Type::Array(known.unwrap_or_else(|| self.arrays.push(shape))))
    }

    fn report_repeated_names(&mut self, names: impl Iterator<Item = Name>, code: &'static Code) {
        let mut seen = FxHashMap::default();
        for name in names {
            if let Some(earlier) = seen.insert(name.symbol, name.span) {
                let error =
                    code.at(name.span, format!("`{}` is declared twice", self.text(name.symbol)));
                self.report(error.label(earlier, "declared here too"));
            }
        }
    }

    fn check_struct(&mut self, id: Id<Struct>) {
        let declaration = &self.tree.structs[id];
        self.is_short(declaration.fields.len(), "fields", declaration.name.span);
        self.report_repeated_names(declaration.fields.iter().map(|field| field.name), &DSH4213);
        let types = declaration.fields.iter().map(|field| match self.find_type(field.ty) {
            Some(Type::Struct(inner)) if self.field_types[inner.index()].is_empty() => {
                self.report(
                    DSH4201
                        .at(field.ty.span, "a struct can only hold the structs declared before it"),
                );
                Type::Error
            }
            _ => self.variable_type(field),
        });
        self.field_types[id.index()] = types.collect();
        self.index_struct(id);
    }

    fn function_type(&mut self, function: &Function) -> FunctionType {
        self.is_short(function.parameters.len(), "parameters", function.name.span);
        let result = function.result.map_or(Type::Void, |name| self.resolve_type(name));
        let parameters: Vec<_> =
            function.parameters.iter().map(|p| self.variable_type(&p.variable)).collect();
        let named_result = function.block.iter().flat_map(|block| &block.result);
        self.report_repeated_names(
            function.parameters.iter().chain(named_result).map(|p| p.variable.name),
            &DSH4214,
        );
        for (parameter, &ty) in function.parameters.iter().zip(&parameters) {
            if parameter.is_static && !matches!(ty, Type::BOOL | Type::Error) {
                self.report(
                    DSH7231.at(parameter.variable.name.span, "only a `bool` can be `@static`"),
                );
            }
        }
        let asset = self.asset_kind(function, result, &parameters);
        FunctionType { result, parameters, asset, path: self.asset_path(function) }
    }

    fn check_function(&mut self, id: FunctionId) {
        let function = &self.tree.functions[id];
        if function.dialect == Dialect::Modern {
            self.check_directives(&function.directives, super::globals::Place::Function);
        }
        self.index_function(id);
        match &function.body {
            Body::Hlsl(body) => self.check_custom(id, body),
            // An exported body is checked as its asset is built.
            Body::Statements(_) if !function.is_exported => {
                let types = self.function_types[id.index()].clone();
                let arguments =
                    types.parameters.iter().map(|&ty| Some(self.arbitrary(ty))).collect();
                self.run_function(id, arguments, function.name.span);
            }
            _ => {}
        }
    }
}
