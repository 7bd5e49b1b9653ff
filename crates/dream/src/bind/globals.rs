//! Uniforms and constants, and the `///` directives on them.

use swizzle_core::{Span, Swizzle};
use swizzle_graph::catalog::same_letters;
use swizzle_graph::{Expression, Identity, Property, Vector};

use super::Binder;
use super::convert::Site;
use super::scope::Frame;
use super::value::{Number, Value};
use crate::codes::*;
use crate::syntax::tree::*;
use crate::syntax::{property_type, signed_number};
use crate::types::{Texture, Type};

/// What a directive stands above.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Uniform,
    Constant,
    Function,
}

/// Each directive, where it belongs, and whether it needs a value.
const DIRECTIVES: [(&str, &[Place], bool); 15] = {
    use Place::*;
    [
        ("", &[Uniform, Constant, Function], false),
        ("desc", &[Uniform, Constant, Function], true),
        ("name", &[Uniform, Function], true),
        ("group", &[Uniform], true),
        ("sort", &[Uniform], true),
        ("slider", &[Uniform], true),
        ("default", &[Uniform, Constant], true),
        ("sampler", &[Uniform, Constant], false),
        ("static", &[Uniform, Function], false),
        ("asset", &[Function], true),
        ("library", &[Function], false),
        ("layer", &[Function], false),
        ("layerblend", &[Function], false),
        ("param", &[Function], true),
        ("custom", &[Function], false),
    ]
};

/// `@desc`, or else the free text of a `///` block.
pub fn description(directives: &Entries) -> String {
    let free = directives.0.iter().filter(|entry| entry.key.is_empty()).map(|entry| &*entry.value);
    directives.value("desc").map_or_else(|| free.collect::<Vec<_>>().join("\n"), Into::into)
}

impl Binder<'_> {
    pub(super) fn check_directives(&mut self, directives: &Entries, place: Place) {
        let mut seen = [false; DIRECTIVES.len()];
        for Entry { key, value, span } in &directives.0 {
            let Some(known) = DIRECTIVES.iter().position(|known| known.0 == key) else {
                if place != Place::Uniform {
                    self.report(DSH7224.at(*span, format!("`@{key}` means nothing here")));
                }
                continue;
            };
            let (_, places, needs_value) = DIRECTIVES[known];
            let may_repeat =
                key.is_empty() || place == Place::Function && matches!(&**key, "param" | "static");
            let may_be_empty = self.is_legacy() && key != "name";
            if !places.contains(&place) {
                self.report(DSH7224.at(*span, format!("`@{key}` means nothing here")));
            } else if needs_value && value.is_empty() && !may_be_empty {
                self.report(DSH7227.at(*span, format!("`@{key}` needs a value")));
            } else if std::mem::replace(&mut seen[known], true) && !may_repeat {
                self.report(DSH7229.at(*span, format!("`@{key}` is given twice; this one counts")));
            } else if key == "custom" && !matches!(&**value, "" | "selfcontained") {
                self.report(
                    DSH7226.at(*span, "the only word that can follow `@custom` is `selfcontained`"),
                );
            }
        }
    }

    pub(super) fn check_global(&mut self, id: GlobalId) {
        let global = &self.tree.globals[id];
        let place = match global.storage {
            Storage::Uniform => Some(Place::Uniform),
            Storage::Constant => Some(Place::Constant),
            _ => None,
        };
        let frame = Frame { dialect: global.dialect, ..Frame::default() };
        let value = place.map(|place| {
            self.in_frame(frame, |binder| binder.check_directives(&global.directives, place));
            self.global(id, global.variable.name.span)
        });
        if let Storage::Missing = global.storage {
            let error = DSH7211
                .at(global.variable.name.span, "a global is either `uniform` or `static const`");
            self.report(error);
        }
        self.index_global(id, value.map(|value| value.ty()));
    }

    /// The value of a global, whose nodes are made when it is first read.
    pub(super) fn global(&mut self, id: GlobalId, read_at: Span) -> Value {
        if !self.is_dry {
            self.read_globals.insert(id);
        }
        let global = &self.tree.globals[id];
        if let Some(&(value, Type::Number(scalar, _))) = self.constants.get(&id) {
            return self.constant(value, scalar).into();
        }
        match self.work.globals.get(&id) {
            Some(Value::Unset(..)) => {
                return self.error(DSH7210.at(read_at, "this is defined by way of itself"));
            }
            Some(value) => return value.clone(),
            None => self.work.globals.insert(id, Value::Unset(Type::Error, None)),
        };
        let region = self.work.graph.region;
        if global.region.is_some() {
            self.enter_region(global.region);
        }
        let frame = Frame { dialect: global.dialect, ..Frame::default() };
        let value = self.in_frame(frame, |binder| binder.make_global(id, global));
        self.work.graph.region = region;
        self.note_placed(global.variable.name.symbol, &value);
        self.work.globals.insert(id, value.clone());
        value
    }

    fn make_global(&mut self, id: GlobalId, global: &Global) -> Value {
        let (variable, span) = (&global.variable, global.variable.name.span);
        let ty = match global.storage {
            Storage::Missing | Storage::Node(_) => return Value::Error,
            Storage::Call(ty) => {
                return variable.value.map(|call| self.value_as(call, ty, Site::Variable)).into();
            }
            _ if self.is_legacy() => {
                property_type(self.text(variable.ty.symbol)).unwrap_or(Type::Error)
            }
            _ => self.variable_type(variable),
        };
        let is_uniform = matches!(global.storage, Storage::Uniform);
        match ty {
            Type::Error => Value::Error,
            Type::Texture(_) | Type::Sampler if variable.value.is_some() => self
                .error(DSH7213.at(span, "a texture's default is written `/// @default /Game/…`")),
            Type::Texture(texture) => self.texture_object(id, texture, is_uniform),
            // The graph has no samplers: a sample uses its texture's own.
            Type::Sampler => Value::Object(ty, self.work.graph.scalar(0.0)),
            Type::Matrix => self.error(DSH4361.at(span, "a material graph has no matrices")),
            Type::Array(_) if is_uniform => {
                self.error(DSH7216.at(span, "a `uniform` can't be an array"))
            }
            Type::Number(..) if is_uniform => self.parameter(id, ty).into(),
            Type::Number(..) | Type::Array(_) => self.global_constant(id, ty),
            _ => self
                .error(DSH7212.at(span, format!("a global can't be a `{}`", self.type_name(ty)))),
        }
    }

    fn is_constant(&self, value: &Value) -> bool {
        match value {
            Value::Parts(_, parts) => parts.iter().all(|part| self.is_constant(part)),
            _ => *value == Value::Error || self.constant_of(value).is_some(),
        }
    }

    /// A global's initializer, which has to fold.
    fn folded(&mut self, initializer: ExprId, ty: Type) -> Value {
        // A call of a helper folds only if it is really made.
        let was_dry = std::mem::replace(&mut self.is_dry, false);
        let value = self.initial_value(initializer, ty);
        self.is_dry = was_dry;
        if self.is_constant(&value) {
            return value;
        }
        self.error(DSH7210.at(self.span(initializer), "this has to be a constant"))
    }

    fn global_constant(&mut self, id: GlobalId, ty: Type) -> Value {
        let variable = &self.tree.globals[id].variable;
        let value = match variable.value {
            Some(initializer) => self.folded(initializer, ty),
            None if self.is_legacy() => self.zero(ty),
            None => self.error(DSH7214.at(variable.name.span, "a constant needs a value")),
        };
        if let Some(vector) = self.constant_of(&value) {
            self.constants.insert(id, (vector, ty));
        }
        value
    }

    fn parameter(&mut self, id: GlobalId, ty: Type) -> Option<Number> {
        let (global, Type::Number(scalar, width)) = (&self.tree.globals[id], ty) else {
            return None;
        };
        let default = global.variable.value.map(|initializer| self.folded(initializer, ty));
        let unwritten = Vector::splat(if self.is_legacy() && width > 1 { 1.0 } else { 0.0 }, width);
        let default = default.and_then(|value| self.constant_of(&value)).unwrap_or(unwritten);
        let marker = global.directives.get("static");
        if let Some(marker) = marker.filter(|_| ty != Type::BOOL) {
            self.report(DSH7223.at(marker.span, "only a `uniform bool` can be `@static`"));
        }
        let (class, default) = match width {
            1 if marker.is_some() && ty == Type::BOOL => {
                ("StaticBoolParameter", Property::Bool(default.get(0) != 0.0))
            }
            1 => ("ScalarParameter", Property::float(default.get(0))),
            _ => ("VectorParameter", Property::Color(default.color())),
        };
        let node = self.described(Expression::stock(class).with("DefaultValue", default), id);
        let graph = &mut self.work.graph;
        let node = graph.expression(node, [], 1);
        let wire = match graph.pick_channels(node, Swizzle::identity(4)) {
            Some(whole) => graph.swizzle(whole, Swizzle::identity(width), Identity::Dropped),
            None => node.into(),
        };
        self.note_placed(global.variable.name.symbol, &Value::Object(ty, node.into()));
        Some(Number::new(wire, scalar, width))
    }

    fn texture_object(&mut self, id: GlobalId, mut texture: Texture, is_uniform: bool) -> Value {
        let mut node =
            Expression::stock(if is_uniform { "TextureObjectParameter" } else { "TextureObject" });
        let directives = &self.tree.globals[id].directives;
        if let Some(default) = directives.get("default").filter(|default| !default.value.is_empty())
        {
            self.check_texture_class(&default.value, texture, default.span);
            match crate::asset_path::resolve(&default.value) {
                Ok(path) => node.set("Texture", Property::Asset(path.into())),
                Err(why) => self.report(DSH8271.at(default.span, why)),
            }
        }
        if let Some(sampler) = directives.get("sampler") {
            self.set_from_text(&mut node, "SamplerType", sampler, &DSH7222);
        }
        // Without a default asset there is nothing else that it could be.
        if texture == Texture::Any && node.get("Texture").is_none() {
            texture = Texture::Flat;
        }
        let node = if is_uniform { self.described(node, id) } else { node };
        Value::Object(Type::Texture(texture), self.work.graph.expression(node, [], 0).into())
    }

    /// A parameter node with what its directives say.
    fn described(&mut self, mut node: Expression, id: GlobalId) -> Expression {
        let global = &self.tree.globals[id];
        let name =
            global.directives.value("name").unwrap_or(self.text(global.variable.name.symbol));
        node.set("ParameterName", Property::Text(name.into()));
        node.set(
            "SortPriority",
            Property::Int(if self.is_legacy() { 32 } else { self.uniform_order[id.index()] }),
        );
        if let Some(text) = Some(description(&global.directives)).filter(|text| !text.is_empty()) {
            node.set("Desc", Property::Text(text.into()));
        }
        for entry in &global.directives.0 {
            match &*entry.key {
                "group" => node.set("Group", Property::Text(entry.value.as_str().into())),
                "sort" if !entry.value.is_empty() => {
                    self.set_from_text(&mut node, "SortPriority", entry, &DSH7221)
                }
                "slider" => self.slider(&mut node, entry),
                "default" | "sampler" if node.class.property("Texture").is_none() => {
                    self.report(
                        DSH7224.at(entry.span, format!("`@{}` is for a texture", entry.key)),
                    );
                }
                key if DIRECTIVES.iter().any(|known| known.0 == key) => {}
                key => {
                    let class = node.class.clone();
                    match class
                        .properties
                        .iter()
                        .find(|p| p.spellings().any(|name| same_letters(name, key)))
                    {
                        Some(property) => {
                            self.set_from_text(&mut node, &property.name, entry, &DSH8213)
                        }
                        None => self.report(DSH8210.at(
                            entry.span,
                            format!("a `{}` has no `{key}`; it is ignored", class.name),
                        )),
                    }
                }
            }
        }
        node
    }

    fn slider(&mut self, node: &mut Expression, entry: &Entry) {
        let ends = entry.value.split([' ', '\t', ',']).filter(|end| !end.is_empty());
        match ends.map(|end| Some(signed_number(end)?.0 as f32)).collect::<Vec<_>>()[..] {
            _ if node.class.name != "ScalarParameter" => {
                self.report(
                    DSH7233.at(entry.span, "only a scalar parameter has a slider; this is ignored"),
                );
            }
            [Some(min), Some(max)] if min < max => {
                node.set("SliderMin", Property::float(min));
                node.set("SliderMax", Property::float(max));
            }
            _ => self
                .report(DSH7220.at(entry.span, "a slider takes a minimum and a greater maximum")),
        }
    }

    /// Says which of the file's own uniforms no asset reads.
    pub(super) fn report_unread(&mut self, file: Span) {
        for (id, global) in self.tree.globals.iter() {
            let name = global.variable.name;
            if matches!(global.storage, Storage::Uniform)
                && file.contains(name.span)
                && !self.read_globals.contains(&id)
            {
                self.report(DSH4390.at(
                    name.span,
                    format!("nothing reads `{}`, so it is left out", self.text(name.symbol)),
                ));
            }
        }
    }
}
