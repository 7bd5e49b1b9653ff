//! Node calls and the rules of 1.x.

swizzle_core::codes! {
    /// A material has no attribute of that name.
    ///
    /// If a modified engine adds it, give Swizzle that engine's catalog; see `DSH5210`.
    DSH5200 = Error "DSH5200";
    /// A node has several outputs, and none or an unknown one is named.
    ///
    /// Name one, as in `UE.ScreenPosition().ViewportUV`. Where the outputs are channels of one
    /// colour, a swizzle works too.
    DSH5201 = Error "DSH5201";
    /// The catalog has no node of that name.
    ///
    /// The built-in catalog has the stock nodes. For those of a plug-in or a modified engine, run
    /// `dsc export-catalog` in the Unreal project. That writes
    /// `Saved/DreamShader/Bridge/dreamshader-builtin-catalog.json`, which Swizzle finds by itself
    /// in the project, or takes from `--catalog FILE`.
    DSH5210 = Error "DSH5210";
    /// A node is named but not called.
    DSH5211 = Error "DSH5211";
    /// The catalog has no class of the name that `Class` gives.
    ///
    /// `DSH5210` says how to export your engine's catalog.
    DSH5212 = Error "DSH5212";
    /// A node has no pin or property of an argument's name.
    DSH5213 = Error "DSH5213";
    /// A value doesn't fit the pin that it is connected to.
    DSH5214 = Error "DSH5214";
    /// A property's value is not one of its enumeration's.
    ///
    /// Write it without its C++ prefix: `Normal` for `SAMPLERTYPE_Normal`.
    DSH5215 = Error "DSH5215";
    /// A `Substrate.` call has a `Class` argument.
    DSH5216 = Error "DSH5216";
    /// A `Class` argument is not a name.
    DSH5217 = Error "DSH5217";
    /// A call of `UE.Expression` has no `Class` argument.
    DSH5218 = Error "DSH5218";
    /// Nothing is connected to a pin that its node requires.
    DSH5219 = Warning "DSH5219";
    /// A node that takes named arguments is given one without a name.
    DSH5220 = Error "DSH5220";
    /// A node is given more arguments without names than it has an order for.
    DSH5221 = Error "DSH5221";
    /// A node's class is abstract.
    DSH5223 = Error "DSH5223";
    /// A property is given a computed value, or a constant of the wrong kind.
    ///
    /// Unlike a pin, a property is fixed when the node is made.
    DSH5224 = Error "DSH5224";
    /// What is sampled is not a texture.
    DSH5230 = Error "DSH5230";
    /// The sampler of a texture sample is neither a sampler nor a texture.
    DSH5231 = Error "DSH5231";
    /// An `OutputIndex` is not a whole number.
    DSH5250 = Error "DSH5250";
    /// An `Output` is not a name.
    DSH5251 = Error "DSH5251";
    /// A call has both `Output` and `OutputIndex`.
    DSH5252 = Error "DSH5252";
    /// A constructor has an output selector.
    DSH5253 = Error "DSH5253";
    /// One of the `UE.` names that 1.x knew is given an argument that 1.x ignored.
    ///
    /// `UE.Expression(Class = …)` takes all of a node's pins and properties.
    DSH5254 = Warning "DSH5254";
    /// A 1.x `UE.SceneTexture` is given anything but `Id = …`.
    DSH5255 = Error "DSH5255";
    /// `SampleTexture2D` is not given just a texture and coordinates.
    DSH5256 = Error "DSH5256";
    /// A `UE.StaticSwitchParameter` has no `Name`.
    DSH5257 = Error "DSH5257";
    /// A static switch is not called with both `True` and `False`.
    DSH5258 = Error "DSH5258";
    /// The call of a parameter has an argument without a name.
    DSH5259 = Error "DSH5259";
    /// A `::` is not followed by a name.
    DSH5260 = Error "DSH5260";
    /// A `Custom` node's `OutputType` is not `float1` to `float4` or `MaterialAttributes`.
    DSH5261 = Error "DSH5261";
    /// A static switch's `Default` is neither `true` nor `false`.
    DSH5263 = Error "DSH5263";
    /// A static switch's `SortPriority` is not a whole number.
    DSH5264 = Error "DSH5264";
    /// The call of a parameter has an output selector.
    DSH5265 = Error "DSH5265";
    /// A 1.x source spells a declared name in another case.
    DSH5275 = Warning "DSH5275";
    /// A 1.x source spells a node, pin, property or attribute in another case.
    DSH5276 = Warning "DSH5276";
    /// A 1.x `Graph` calls a built-in by its GLSL name.
    DSH5277 = Warning "DSH5277";
    /// A 1.x source spells an enumeration's value with its prefix, in another case, or by an old
    /// name.
    DSH5278 = Warning "DSH5278";
    /// Nothing is connected to a pin that its node requires, in a 1.x source.
    DSH5279 = Warning "DSH5279";
    /// A function has no output of the name that is selected.
    ///
    /// In 1.x, any member of a call of a function that returns nothing names an output, even `.r`.
    DSH5280 = Error "DSH5280";
    /// An output is selected by a number that is not a constant.
    DSH5281 = Error "DSH5281";
    /// An output is selected by a number past the last.
    DSH5282 = Error "DSH5282";
    /// A 1.x call declares the variable that receives an output.
    DSH5283 = Info "DSH5283";
    /// An input of a `Custom` node is neither a number nor a texture.
    DSH5284 = Error "DSH5284";
    /// `Pin[n]` is past a node's last pin.
    DSH5285 = Error "DSH5285";
    /// `Pin[n]` is used in the call of a function.
    DSH5286 = Error "DSH5286";
    /// A 1.x source uses a node with several outputs as its first output.
    DSH5287 = Info "DSH5287";
    /// A parameter whose node has no default value is given one, which is ignored.
    DSH5288 = Warning "DSH5288";
    /// A 1.x source puts a vector in a narrower place, which takes its leading lanes.
    ///
    /// It costs the nodes that the swizzle would.
    DSH5289 = Info "DSH5289";
    /// A block has the name of an earlier function, which calls still mean.
    DSH5290 = Info "DSH5290";
    /// An argument names a pin that the catalog doesn't list.
    ///
    /// Some nodes name their pins after their properties. The pin is connected by name, which fails
    /// in the editor if there is none.
    DSH5291 = Info "DSH5291";
    /// A 1.x assignment declares its variable.
    DSH5292 = Info "DSH5292";
    /// A Substrate value has no such operator.
    DSH5293 = Error "DSH5293";
}
