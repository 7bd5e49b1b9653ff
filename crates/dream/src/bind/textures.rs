//! Sampling a texture, as a `.dss` writes it.

use swizzle_core::{Span, Swizzle};
use swizzle_graph::{Expression, Input, Kind, Property};

use super::Binder;
use super::calls::{Given, Key};
use super::value::{Number, Value};
use crate::codes::*;
use crate::types::{Scalar, Texture, Type};

pub struct Method {
    pub name: &'static str,
    /// The pins that the arguments after the coordinates go to.
    pub pins: &'static [&'static str],
    mip_mode: Option<&'static str>,
}

pub const METHODS: [Method; 4] = [
    Method { name: "Sample", pins: &[], mip_mode: None },
    Method { name: "SampleLevel", pins: &["MipValue"], mip_mode: Some("MipLevel") },
    Method { name: "SampleBias", pins: &["MipValue"], mip_mode: Some("MipBias") },
    Method {
        name: "SampleGrad",
        pins: &["CoordinatesDX", "CoordinatesDY"],
        mip_mode: Some("Derivative"),
    },
];

pub fn method(name: &str) -> Option<&'static Method> {
    METHODS.iter().find(|method| method.name == name)
}

/// The method that `Texture2DSample` or one of its kin stands for.
pub fn function(name: &str) -> Option<&'static Method> {
    method(name.strip_prefix("Texture2D")?)
}

impl Binder<'_> {
    /// `arguments` are an optional sampler, the coordinates, and what the method adds.
    pub(super) fn sample(
        &mut self,
        (texture, at): (Value, Span),
        method: &Method,
        arguments: &[Given],
        span: Span,
    ) -> Option<Number> {
        if let Some(named) = arguments.iter().find(|given| given.key != Key::Next) {
            return self.refuse(
                DSH4216.at(named.span, format!("`{}` takes its arguments in order", method.name)),
            );
        }
        let needed = 1 + method.pins.len();
        let Some(samplers @ (0 | 1)) = arguments.len().checked_sub(needed) else {
            let names = ["UV"].iter().chain(method.pins).copied().collect::<Vec<_>>().join(", ");
            return self.refuse(DSH4224.at(
                span,
                format!("`{}` takes `({names})`, perhaps after a sampler", method.name),
            ));
        };
        for sampler in &arguments[..samplers] {
            let ty = self.value(sampler.value).ty();
            if !matches!(ty, Type::Sampler | Type::Texture(_) | Type::Error) {
                self.report(DSH5231.at(
                    sampler.span,
                    format!("expected a sampler, found `{}`", self.type_name(ty)),
                ));
            }
        }
        let (kind, texture) = match texture {
            Value::Object(Type::Texture(kind), wire) => (kind, wire),
            Value::Error => return None,
            other => {
                return self.refuse(DSH5230.at(
                    at,
                    format!("expected a texture, found `{}`", self.type_name(other.ty())),
                ));
            }
        };
        let mut node = Expression::stock("TextureSample");
        if let Some(mode) = method.mip_mode {
            node.set("MipValueMode", Property::Enum(mode.into()));
        }
        // The engine refuses a sample whose sampler type is not its texture's.
        if let Kind::Expression(object) = &self.work.graph.graph().nodes[texture.node].kind
            && let Some(sampler_type) = object.get("SamplerType")
        {
            node.set("SamplerType", sampler_type.clone());
        }
        let pin =
            |name: &str| node.pins.inputs.iter().take_while(|pin| pin.name != name).count() as u32;
        let mut inputs = vec![Input { pin: pin("TextureObject"), wire: texture }];
        for (&name, given) in ["Coordinates"].iter().chain(method.pins).zip(&arguments[samplers..])
        {
            let number = self.number(given.value, &DSH5214)?;
            let widest = match (name, kind) {
                ("MipValue", _) => 1,
                (_, Texture::Flat) => 2,
                _ => 3,
            };
            if number.width > widest && !self.is_legacy() {
                let message = format!(
                    "expected `{}`, found `{}`",
                    Type::float(widest).name(),
                    number.ty().name()
                );
                return self.refuse(DSH5214.at(given.span, message));
            }
            inputs.push(Input { pin: pin(name), wire: self.dynamic(number) });
        }
        let node = self.work.graph.expression(node, inputs, 0);
        Some(Number::new(
            self.work.graph.pick_channels(node, Swizzle::identity(4))?,
            Scalar::Float,
            4,
        ))
    }

    /// Checks the class that a copied reference names against the kind of texture.
    pub(super) fn check_texture_class(&mut self, reference: &str, wanted: Texture, span: Span) {
        let class = crate::asset_path::class_of(reference);
        match Type::named(class) {
            Some(Type::Texture(found)) if found != wanted && wanted != Texture::Any => {
                self.report(DSH1044.at(
                    span,
                    format!("this is a `{class}`, not a `{}`", Type::Texture(wanted).name()),
                ));
            }
            _ if ["Material", "Curve", "Font", "StaticMesh"]
                .iter()
                .any(|other| class.starts_with(other))
                && !class.ends_with("Atlas") =>
            {
                self.report(DSH1043.at(span, format!("a `{class}` is not a texture")));
            }
            _ => {}
        }
    }
}
