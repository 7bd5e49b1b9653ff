//! The settings of an asset: `#pragma material`, a `Settings` section, or a function's directives.

use swizzle_graph::catalog::{PinType, PropertyInfo, material_settings, same_letters};
use swizzle_graph::{Asset, AssetKind, Property};

use super::Binder;
use super::globals::description;
use super::properties::from_text;
use crate::codes::*;
use crate::syntax::tree::*;

/// The other spellings of a setting's values.
const ALIASES: [(&str, &str, &str); 10] = [
    ("MaterialDomain", "Decal", "DeferredDecal"),
    ("MaterialDomain", "UserInterface", "UI"),
    ("MaterialDomain", "VirtualTexture", "RuntimeVirtualTexture"),
    ("BlendMode", "Cutout", "Masked"),
    ("BlendMode", "Transparent", "Translucent"),
    ("BlendMode", "Premultiplied", "AlphaComposite"),
    ("BlendMode", "PremultipliedAlpha", "AlphaComposite"),
    ("ShadingModel", "Lit", "DefaultLit"),
    ("ShadingModel", "Substrate", "Strata"),
    ("ShadingModel", "FromMaterialExpression", ""),
];

fn set(asset: &mut Asset, name: &str, value: Property) {
    asset.settings.retain(|(known, _)| known != name);
    asset.settings.push((name.to_owned().into(), value));
}

impl Binder<'_> {
    pub(super) fn apply_settings(&mut self, function: &Function, asset: &mut Asset) {
        if asset.kind != AssetKind::Material {
            return self.function_settings(function, asset);
        }
        let entries = function.block.as_ref().map_or(&self.tree.settings, |block| &block.settings);
        let mut seen = rustc_hash::FxHashMap::default();
        asset.backend = "ThinCustom";
        for entry in entries {
            if let Some(first) = seen
                .insert(entry.key.to_ascii_lowercase(), entry.span)
                .filter(|_| function.block.is_none())
            {
                self.report(
                    DSH7200
                        .at(entry.span, format!("`{}` is set twice", entry.key))
                        .label(first, "set here too"),
                );
            }
            match entry.key.to_ascii_lowercase().as_str() {
                "backend" => self.backend(entry, asset),
                "substrate" => self.substrate_mode(entry),
                _ => self.material_setting(entry, asset),
            }
        }
        if asset.graph.results.iter().any(|(attribute, _)| attribute.ty == PinType::Material) {
            set(asset, "bUseMaterialAttributes", Property::Bool(true));
        }
    }

    fn backend(&mut self, entry: &Entry, asset: &mut Asset) {
        match entry.value.trim().to_ascii_lowercase().as_str() {
            "graph" => asset.backend = "Graph",
            "thincustom" => {}
            "instance" => self
                .report(DSH7204.at(entry.span, "`Instance` is the old spelling of `ThinCustom`")),
            "" => self
                .report(DSH7201.at(entry.span, "`Backend` needs a value: `Graph` or `ThinCustom`")),
            _ => self.report(DSH7202.at(entry.span, "`Backend` is `Graph` or `ThinCustom`")),
        }
    }

    fn substrate_mode(&mut self, entry: &Entry) {
        let is_on =
            self.options.defines.iter().any(|(name, value)| name == "DS_SUBSTRATE" && value != "0");
        match entry.value.trim().to_ascii_lowercase().as_str() {
            "bridge" if is_on => {
                self.report(NOT_SUPPORTED.at(entry.span, "`Substrate = Bridge` is not supported"))
            }
            "legacy" | "bridge" | "native" => {}
            _ => {
                self.report(DSH7232.at(entry.span, "`Substrate` is `Legacy`, `Bridge` or `Native`"))
            }
        }
    }

    fn material_setting(&mut self, entry: &Entry, asset: &mut Asset) {
        let (all, key) =
            (material_settings(), entry.key.split(['.', '[']).next().unwrap_or_default());
        let is_named = |info: &&PropertyInfo| {
            info.spellings().any(|name| {
                same_letters(name, key)
                    || key.strip_prefix('b').is_some_and(|k| same_letters(name, k))
            })
        };
        let error = match all.iter().find(is_named) {
            None => {
                let error = DSH7118.at(entry.span, format!("a material has no setting `{key}`"));
                self.suggesting(error, key, all.iter().flat_map(PropertyInfo::spellings))
            }
            Some(_) if key != entry.key => {
                return set(asset, &entry.key, Property::Text(entry.value.as_str().into()));
            }
            Some(info) => {
                let alias = ALIASES
                    .iter()
                    .find(|alias| alias.0 == info.name && same_letters(alias.1, &entry.value));
                let why = match from_text(info, alias.map_or(&entry.value, |alias| alias.2)) {
                    Ok(value) => return set(asset, &info.name, value),
                    Err(why) => why,
                };
                let code = match &*info.name {
                    "BlendMode" => &DSH7127,
                    "ShadingModel" => &DSH7129,
                    "MaterialDomain" => &DSH7130,
                    _ => &DSH7125,
                };
                let error =
                    code.at(entry.span, format!("`{key}` can't be `{}`", entry.value)).note(why);
                if info.name != "ShadingModel" || alias.is_some() {
                    return self.report(error);
                }
                error
            }
        };
        // A modified engine may have more settings and shading models, and no catalog lists them.
        if !self.meets_other_engine && self.options.catalog.is_stock() || error.fix.is_some() {
            return self.report(error);
        }
        self.report(
            UNCHECKED_SETTING.at(
                entry.span,
                format!("the stock engine has no `{} = {}`", entry.key, entry.value),
            ),
        );
        set(asset, &entry.key, Property::Enum(entry.value.clone().into()));
    }

    fn function_settings(&mut self, function: &Function, asset: &mut Asset) {
        let categories = |text: &str| {
            Property::Texts(
                text.split(',').map(str::trim).filter(|c| !c.is_empty()).map(Into::into).collect(),
            )
        };
        if let Some(text) = Some(description(&function.directives)).filter(|text| !text.is_empty())
        {
            set(asset, "Description", Property::Text(text.into()));
        }
        if let Some(library) = function.directives.value("library") {
            set(asset, "bExposeToLibrary", Property::Bool(true));
            set(asset, "LibraryCategoriesText", categories(library));
        }
        for Entry { key, value, span } in function.block.iter().flat_map(|block| &block.settings) {
            match (key.to_ascii_lowercase().as_str(), value.to_ascii_lowercase().parse()) {
                ("description", _) => {
                    set(asset, "Description", Property::Text(value.as_str().into()))
                }
                ("librarycategories", _) => set(asset, "LibraryCategoriesText", categories(value)),
                ("exposetolibrary", Ok(flag)) => {
                    set(asset, "bExposeToLibrary", Property::Bool(flag))
                }
                ("exposetolibrary", _) => self.report(
                    DSH3265.at(*span, "this is neither `true` nor `false`, so it is ignored"),
                ),
                ("userexposedcaption", _) => {
                    self.report(DSH3264.at(*span, "`UserExposedCaption` is not applied"))
                }
                _ => self.report(
                    DSH3263.at(*span, format!("a function has no setting `{key}`; it is ignored")),
                ),
            }
        }
    }
}
