//! Uniforms, directives, settings and references.

swizzle_core::codes! {
    /// A material has no setting of that name.
    DSH7118 = Error "DSH7118";
    /// A setting's value is not of its type.
    DSH7125 = Error "DSH7125";
    /// A `BlendMode` is unknown.
    DSH7127 = Error "DSH7127";
    /// A `ShadingModel` is unknown, or is `FromMaterialExpression`.
    DSH7129 = Error "DSH7129";
    /// A `Domain` is unknown.
    DSH7130 = Error "DSH7130";
    /// `#pragma material` gives a setting twice.
    DSH7200 = Error "DSH7200";
    /// `Backend` is empty.
    DSH7201 = Error "DSH7201";
    /// `Backend` is neither `Graph` nor `ThinCustom`.
    DSH7202 = Error "DSH7202";
    /// A file that builds no material has a `#pragma material`.
    DSH7203 = Warning "DSH7203";
    /// `Backend = Instance` is the old spelling of `ThinCustom`.
    DSH7204 = Warning "DSH7204";
    /// A setting of `#pragma material` has no key.
    DSH7205 = Error "DSH7205";
    /// The value of a constant, or the default of a uniform, is not a constant.
    DSH7210 = Error "DSH7210";
    /// A global is neither `uniform` nor `static const`.
    DSH7211 = Error "DSH7211";
    /// A global's type has no node.
    DSH7212 = Error "DSH7212";
    /// A texture has an initializer.
    ///
    /// Write `/// @default /Game/…` above it.
    DSH7213 = Error "DSH7213";
    /// A constant has no value.
    DSH7214 = Error "DSH7214";
    /// A function is both `@layer` and `@layerblend`.
    DSH7215 = Error "DSH7215";
    /// A uniform is an array.
    DSH7216 = Error "DSH7216";
    /// A slider's range is not a minimum and a greater maximum.
    DSH7220 = Error "DSH7220";
    /// `@sort` is not given a whole number.
    DSH7221 = Error "DSH7221";
    /// `@sampler` is not given a sampler type, such as `Color`, `Normal` or `LinearColor`.
    DSH7222 = Error "DSH7222";
    /// A uniform that is not a `bool` is `@static`.
    DSH7223 = Error "DSH7223";
    /// A directive means nothing on this kind of declaration.
    DSH7224 = Warning "DSH7224";
    /// `@param` or `@static` names no parameter of its function.
    DSH7225 = Warning "DSH7225";
    /// `@custom` is followed by a word other than `selfcontained`.
    DSH7226 = Warning "DSH7226";
    /// A directive lacks its value.
    DSH7227 = Error "DSH7227";
    /// A directive is given twice; the later one counts.
    DSH7229 = Warning "DSH7229";
    /// A layout hint has an argument that is unknown or malformed; it is ignored.
    DSH7230 = Warning "DSH7230";
    /// A parameter that is not a `bool` is `@static`.
    DSH7231 = Error "DSH7231";
    /// `Substrate` is not `Legacy`, `Bridge` or `Native`.
    DSH7232 = Error "DSH7232";
    /// A parameter that is not a scalar has a slider, which is ignored.
    DSH7233 = Warning "DSH7233";
    /// A `#pragma instance` stands outside a `.dsi` instance.
    DSH7255 = Error "DSH7255";
    /// An asset's name and root make no package path.
    DSH8200 = Error "DSH8200";
    /// A parameter's node has no property of a directive's or metadata key's name; it is ignored.
    DSH8210 = Warning "DSH8210";
    /// A property can't take the text that it is given.
    ///
    /// An asset is written `"/Game/…"`, `Path(Game, "…")` or as the editor copies a reference; a
    /// struct as the editor copies it.
    DSH8213 = Error "DSH8213";
    /// An attribute that no node gives back is read from a material.
    DSH8216 = Error "DSH8216";
    /// The asset of an `extern` function or a `VirtualFunction` is not a valid reference.
    DSH8270 = Error "DSH8270";
    /// A texture's default is not a valid reference.
    DSH8271 = Error "DSH8271";
    /// An imported header can't be found.
    ///
    /// It is looked for beside the importing file, in the source root `DShader/`, in
    /// `DShader/Packages/`, and in each `-I` folder.
    DSH8292 = Error "DSH8292";
    /// An imported header can't be read.
    DSH8293 = Error "DSH8293";
    /// An import names a file that is not a `.dsh` or a `.dss`.
    DSH8295 = Error "DSH8295";
}
