//! The calls that 1.x spelled in ways of its own.

use swizzle_core::{LetterSet, Span, Swizzle, SwizzleRules};
use swizzle_graph::Property;
use swizzle_graph::catalog::{Namespace, stock};

use super::Binder;
use super::calls::{Arguments, Given, Key, Selection, Usage};
use super::nodes::Draft;
use super::value::Value;
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::{Scalar, Texture, Type};

/// The `UE.` names that 1.x knew by heart and that took arguments, with all that each took.
const KNOWN_ARGUMENTS: [(&str, &[&str]); 5] = [
    ("TexCoord", &["Index", "UTiling", "VTiling", "UnMirrorU", "UnMirrorV"]),
    ("Time", &["Period", "IgnorePause"]),
    ("Panner", &["Coordinate", "Time", "Speed", "SpeedX", "SpeedY", "FractionalPart"]),
    ("TransformVector", &["Input", "Source", "Destination"]),
    (
        "TransformPosition",
        &[
            "Input",
            "Source",
            "Destination",
            "PeriodicWorldTileSize",
            "FirstPersonInterpolationAlpha",
        ],
    ),
];

/// Those that took none.
const WITHOUT_ARGUMENTS: &str = "WorldPosition ObjectPositionWS CameraVectorWS VertexNormalWS VertexTangentWS \
    ScreenPosition VertexColor PixelDepth SceneDepth SceneColor TranslatedWorldPosition ObjectPosition \
    ObjectRadius ObjectBounds CameraVector CameraPosition ReflectionVector PixelNormalWS TwoSidedSign \
    PerInstanceRandom PerInstanceFadeAmount ViewportUV";

/// The arguments of `UE.StaticSwitchParameter`: each property, and its 1.x names.
const SWITCH_ARGUMENTS: [(&str, &[&str]); 7] = [
    ("ParameterName", &["Name", "ParameterName"]),
    ("A", &["True", "A"]),
    ("B", &["False", "B"]),
    ("DefaultValue", &["Default", "DefaultValue"]),
    ("Group", &["Group"]),
    ("Desc", &["Description"]),
    ("SortPriority", &["SortPriority"]),
];

fn take<'a>(arguments: &mut Arguments<'a>, names: &[&str]) -> Option<Given<'a>> {
    arguments
        .iter()
        .position(|given| given.is_named(names))
        .map(|position| arguments.remove(position))
}

impl<'a> Binder<'a> {
    /// Takes `Output`, `OutputName` or `OutputIndex` off a 1.x call.
    pub(super) fn take_selector(&mut self, arguments: &mut Arguments) -> Option<Selection> {
        self.is_legacy().then_some(())?;
        let (name, index) =
            (take(arguments, &["Output", "OutputName"]), take(arguments, &["OutputIndex"]));
        let Expr { kind, span } = self.expr(name.or(index)?.value);
        match (name, index, kind) {
            (Some(_), Some(index), _) => self
                .refuse(DSH5252.at(index.span, "a call takes `Output` or `OutputIndex`, not both")),
            (Some(_), _, &ExprKind::Text(symbol) | &ExprKind::Name(symbol)) => {
                Some(Selection::Member(Name { symbol, span: *span }))
            }
            (Some(_), ..) => self.refuse(DSH5251.at(*span, "`Output` takes the name of an output")),
            (.., &ExprKind::Number(index, Scalar::Int | Scalar::Uint)) => {
                Some(Selection::Position(index as usize, *span))
            }
            _ => self.refuse(DSH5250.at(*span, "`OutputIndex` takes a whole number")),
        }
    }

    /// Takes the 1.x `OutputType` off a call. Only a `Custom` node has such a property.
    pub(super) fn take_output_type(&mut self, draft: &mut Draft, arguments: &mut Arguments) {
        let Some(given) =
            self.is_legacy().then(|| take(arguments, &["OutputType", "ResultType"])).flatten()
        else {
            return;
        };
        let word = self.literal_text(given.value).unwrap_or_default().replace(' ', "");
        let ty = Type::named_loosely(word.strip_prefix("CMOT_").unwrap_or(&word));
        if draft.node.class.name != "Custom" {
            return draft.declared = ty;
        }
        match ty.and_then(super::custom::output_type) {
            Some(value) => draft.node.set("OutputType", value),
            None => self.report(DSH5261.at(
                self.span(given.value),
                "a `Custom` node gives `float1` to `float4` or `MaterialAttributes`",
            )),
        }
    }

    /// Drops the arguments that `is_read` refuses, as 1.x did.
    fn keep_arguments(
        &mut self,
        name: &str,
        arguments: &mut Arguments,
        is_read: impl Fn(usize, &Given) -> bool,
    ) {
        let mut position = 0;
        arguments.retain(|given| {
            let is_kept = is_read(position, given);
            if !is_kept {
                let warning = DSH5254
                    .at(given.span, format!("`UE.{name}` ignores this argument in a 1.x source"));
                self.report(
                    warning.note("`UE.Expression(Class = …)` takes every pin and property"),
                );
            }
            position += 1;
            is_kept
        });
    }

    pub(super) fn legacy_node_call(
        &mut self,
        name: Name,
        mut arguments: Arguments<'a>,
        span: Span,
        usage: Usage,
    ) -> Value {
        let text = self.text(name.symbol);
        let is = |known: &str| known.eq_ignore_ascii_case(text);
        if is("SceneTexture") {
            return self.scene_texture(arguments, span);
        }
        let selector = self.take_selector(&mut arguments);
        if is("StaticSwitchParameter") {
            return self.inline_switch(arguments, span);
        }
        let known = KNOWN_ARGUMENTS.iter().find(|known| is(known.0)).map(|known| known.1);
        if let Some(names) = known.or(WITHOUT_ARGUMENTS.split(' ').any(is).then_some(&[])) {
            let is_input = |position, given: &Given| {
                position == 0 && given.key == Key::Next && names.contains(&"Input")
            };
            self.keep_arguments(text, &mut arguments, |position, given| {
                given.is_named(names) || is_input(position, given)
            });
        }
        let class = match is("TranslatedWorldPosition") {
            true => Some(stock("WorldPosition")),
            false => self.called_class(Namespace::Ue, name, &mut arguments),
        };
        let Some(class) = class else { return self.check_arguments(&arguments) };
        self.index_node_call(class, name.span, &arguments, span);
        let (mut draft, has) =
            (Draft::new(class), |name| arguments.iter().any(|given| given.is_named(&[name])));
        if is("TranslatedWorldPosition") {
            draft.node.set("WorldPositionShaderOffset", Property::Enum("CameraRelative".into()));
        } else if is("Time") && has("Period") {
            draft.node.set("bOverride_Period", Property::Bool(true));
        } else if is("TransformPosition") && !has("Destination") {
            draft.node.set("TransformType", Property::Enum("World".into()));
        }
        let value = self.build_node(draft, arguments, span, usage);
        self.selected(value, selector)
    }

    fn scene_texture(&mut self, mut arguments: Arguments<'a>, span: Span) -> Value {
        if !matches!(&arguments[..], [only] if only.is_named(&["Id"])) {
            return self.error(
                DSH5255
                    .at(span, "in a 1.x source `UE.SceneTexture` takes `Id = …` and nothing else"),
            );
        }
        arguments[0].key = Key::Name("SceneTextureId");
        let value =
            self.build_node(Draft::new(stock("SceneTexture")), arguments, span, Usage::Value);
        self.selected(value, Some(Selection::Position(0, span)))
    }

    /// Gives a static switch's arguments the names of its pins and properties.
    fn name_switch_arguments(&mut self, arguments: &mut Arguments<'a>, span: Span) -> Option<()> {
        self.index_arguments("StaticSwitchParameter", &["True", "False"], arguments, span);
        let mut branches = ["A", "B"].into_iter();
        for given in arguments.iter_mut() {
            let named = SWITCH_ARGUMENTS
                .iter()
                .find(|(_, names)| given.is_named(names))
                .map(|known| known.0);
            given.key = named
                .or_else(|| (given.key == Key::Next).then(|| branches.next())?)
                .map_or(given.key, Key::Name);
        }
        let has_both =
            ["A", "B"].iter().all(|pin| arguments.iter().any(|given| given.key == Key::Name(pin)));
        has_both.then_some(()).or_else(|| {
            self.refuse(
                DSH5258.at(span, "a static switch is called with `True = …` and `False = …`"),
            )
        })
    }

    fn inline_switch(&mut self, mut arguments: Arguments<'a>, span: Span) -> Value {
        let mut is_sound = self.name_switch_arguments(&mut arguments, span).is_some();
        let is_known =
            |_, given: &Given| SWITCH_ARGUMENTS.iter().any(|known| given.key == Key::Name(known.0));
        self.keep_arguments("StaticSwitchParameter", &mut arguments, is_known);
        let find = |name| {
            arguments.iter().find(|given| given.key == Key::Name(name)).map(|given| given.value)
        };
        if find("ParameterName")
            .and_then(|name| self.literal_text(name))
            .is_none_or(|name| name.trim().is_empty())
        {
            is_sound = false;
            self.report(DSH5257.at(span, "this switch needs `Name = \"…\"`"));
        }
        if let Some(default) = find("DefaultValue")
            .filter(|&e| !matches!(self.expr(e).kind, ExprKind::Number(_, Scalar::Bool)))
        {
            self.report(DSH5263.at(self.span(default), "`Default` is `true` or `false`"));
        }
        if let Some(order) = find("SortPriority")
            .filter(|&e| self.sources.text(self.span(e)).parse::<i32>().is_err())
        {
            is_sound = false;
            self.report(DSH5264.at(self.span(order), "`SortPriority` is a whole number"));
        }
        match is_sound {
            true => self.build_node(
                Draft::new(stock("StaticSwitchParameter")),
                arguments,
                span,
                Usage::Value,
            ),
            false => self.check_arguments(&arguments),
        }
    }

    /// A read, or a call, of a property whose node is made at each use.
    pub(super) fn node_property(
        &mut self,
        id: GlobalId,
        call: Option<&[Argument]>,
        span: Span,
    ) -> Value {
        let global = &self.tree.globals[id];
        let Storage::Node(properties) = &global.storage else { return Value::Error };
        let (class, mut arguments) =
            (self.text(global.variable.ty.symbol), self.given(call.unwrap_or_default()));
        if self.take_selector(&mut arguments).is_some() {
            return self.error(
                DSH5265.at(span, "a parameter's call takes its inputs, and no output selector"),
            );
        }
        if class == "StaticSwitchParameter" && call.is_none() {
            return self.error(DSH4200.at(
                span,
                "a static switch has no value; call it with `True = …` and `False = …`",
            ));
        }
        if class == "StaticSwitchParameter"
            && self.name_switch_arguments(&mut arguments, span).is_none()
        {
            return Value::Error;
        }
        if let Some(unnamed) = arguments.iter().find(|given| given.key == Key::Next) {
            return self.error(
                DSH5259.at(
                    unnamed.span,
                    "a parameter's call names its pins, as in `Coordinates = uv`",
                ),
            );
        }
        let properties = self.given(properties);
        if let Some(default) = properties.iter().find(|given| given.key == Key::Name("Texture")) {
            let kinds = [
                ("2D", Texture::Flat),
                ("SubUV", Texture::Flat),
                ("2DArray", Texture::Array),
                ("Cube", Texture::Cube),
                ("Volume", Texture::Volume),
            ];
            let kind = kinds
                .into_iter()
                .find(|(suffix, _)| class.ends_with(suffix))
                .map_or(Texture::Any, |kind| kind.1);
            self.check_texture_class(
                &self.literal_text(default.value).unwrap_or_default(),
                kind,
                default.span,
            );
        }
        let Some(node_class) = self.class(None, class, global.variable.ty.span) else {
            return Value::Error;
        };
        if call.is_some() && class != "StaticSwitchParameter" {
            self.index_node_call(node_class, Span::NONE, &arguments, span);
        }
        arguments.extend(properties);
        match self.build_node(Draft::new(node_class), arguments, span, Usage::Value) {
            Value::Node(node, _) if class.starts_with("TextureSample") => {
                self.node_member(node, ("RGBA", Span::NONE))
            }
            value => value,
        }
    }

    /// `SampleTexture2D`, and `BreakOutFloat3Components` with a selector.
    pub(super) fn legacy_built_in(
        &mut self,
        name: &str,
        arguments: &[Argument],
        span: Span,
    ) -> Option<Value> {
        let mut arguments = self.is_legacy().then(|| self.given(arguments))?;
        if name == "SampleTexture2D" {
            let [
                texture @ Given { key: Key::Next, .. },
                coordinates @ Given { key: Key::Next, .. },
            ] = &mut arguments[..]
            else {
                return Some(self.error(DSH5256.at(
                    span,
                    "`SampleTexture2D` takes a texture and coordinates, in that order",
                )));
            };
            (texture.key, coordinates.key) = (Key::Name("TextureObject"), Key::Name("Coordinates"));
            let draft =
                Draft { declared: Some(Type::float(4)), ..Draft::new(stock("TextureSample")) };
            return Some(self.build_node(draft, arguments, span, Usage::Value));
        }
        let width = (2..=4).find(|width| {
            name.len() == 24
                && name.eq_ignore_ascii_case(&format!("BreakOutFloat{width}Components"))
        })?;
        let lane = match self.take_selector(&mut arguments)? {
            Selection::Position(lane, _) => lane,
            Selection::Member(output) => {
                let output = self.text(output.symbol);
                let letter = SwizzleRules::DREAMSHADER
                    .parse(output, 4)
                    .ok()
                    .filter(|letter| letter.swizzle.width() == 1);
                letter.map(|letter| letter.swizzle.get(0).into()).or(output.parse().ok())?
            }
        };
        let vector = arguments
            .first()
            .filter(|first| first.key == Key::Next && lane < usize::from(width))?;
        Some(
            match self.value_as(vector.value, Type::float(width), super::convert::Site::Argument) {
                Value::Number(number) => self
                    .swizzle(number, Swizzle::lane(lane as u8).spelled(LetterSet::Rgba), span)
                    .into(),
                _ => Value::Error,
            },
        )
    }
}
