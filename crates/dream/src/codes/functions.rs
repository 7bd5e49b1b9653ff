//! Functions and HLSL.

swizzle_core::codes! {
    /// A file has a second material.
    DSH6200 = Error "DSH6200";
    /// A file exports both a material and functions.
    DSH6201 = Error "DSH6201";
    /// An `extern` function has no `/// @asset`.
    DSH6202 = Error "DSH6202";
    /// A `@layer` or `@layerblend` function is not `export`.
    DSH6203 = Error "DSH6203";
    /// A layer is not `export void Name(inout material m)`.
    ///
    /// A 1.x layer has one `MaterialAttributes` output and at most that one input. Its controls are
    /// `Properties`.
    DSH6204 = Error "DSH6204";
    /// A blend is not `export void Name(material Bottom, material Top, inout material Result)`.
    DSH6205 = Error "DSH6205";
    /// A function has the name of a built-in.
    DSH6206 = Error "DSH6206";
    /// A layer or a blend is called.
    DSH6208 = Error "DSH6208";
    /// A 1.x `Function` has a `MaterialAttributes` input, which a `Custom` node can't take.
    DSH6210 = Error "DSH6210";
    /// Nothing assigns an output of a function.
    DSH6211 = Error "DSH6211";
    /// A function calls itself, directly or through others.
    DSH6220 = Error "DSH6220";
    /// Calls of helpers are nested more than 64 deep.
    DSH6221 = Error "DSH6221";
    /// A material is called.
    DSH6223 = Error "DSH6223";
    /// A material's entry is `@custom`.
    DSH6250 = Error "DSH6250";
    /// A `@custom` function has an `inout` parameter.
    DSH6251 = Error "DSH6251";
    /// A `@custom` function has a `material` input, which a `Custom` node can't take.
    DSH6252 = Error "DSH6252";
    /// A function in HLSL has a Substrate parameter or result.
    DSH6253 = Error "DSH6253";
    /// A function in HLSL gives a texture or a sampler.
    DSH6254 = Error "DSH6254";
    /// A function in HLSL has a parameter with the name of a texture's sampler.
    ///
    /// The engine declares `TexSampler` beside each texture `Tex`.
    DSH6255 = Error "DSH6255";
    /// A function in HLSL that returns nothing holds `return;`.
    ///
    /// Its node returns the first `out` parameter at the end of the body.
    DSH6256 = Error "DSH6256";
    /// A function in HLSL has a return type and never returns a value.
    DSH6257 = Warning "DSH6257";
    /// An `#include` in HLSL has an empty path.
    DSH6258 = Error "DSH6258";
    /// Functions in HLSL call each other in a cycle.
    DSH6260 = Error "DSH6260";
    /// HLSL calls a function that is not written in HLSL.
    ///
    /// A `Custom` node can't reach the graph. Call the function outside, and pass its result in.
    DSH6261 = Error "DSH6261";
    /// HLSL passes a texture other than by its plain name, so its sampler can't be named.
    DSH6263 = Error "DSH6263";
    /// A `selfcontained` function calls another, which is not embedded in its node.
    DSH6264 = Warning "DSH6264";
    /// HLSL calls a function with the wrong number of arguments.
    ///
    /// Defaults don't apply inside HLSL.
    DSH6265 = Error "DSH6265";
    /// HLSL uses the value of a function that returns nothing.
    DSH6266 = Error "DSH6266";
    /// A `Function` lacks its name.
    DSH6300 = Error "DSH6300";
    /// A parameter of a `Function` is not `in Type Name` or `out Type Name`.
    DSH6301 = Error "DSH6301";
    /// A parameter of a `Function` has a qualifier other than `in` or `out`.
    DSH6302 = Error "DSH6302";
    /// A parameter is called `__return`, which is reserved.
    DSH6303 = Error "DSH6303";
    /// A `Function` has both a return type and `out` parameters.
    DSH6304 = Error "DSH6304";
    /// A `Function` has neither a return type nor an `out` parameter.
    DSH6305 = Error "DSH6305";
    /// `Inline` is the old spelling of `SelfContained`.
    DSH6306 = Warning "DSH6306";
    /// A `GraphFunction` is `SelfContained` or `Inline`.
    DSH6307 = Error "DSH6307";
    /// A function in HLSL that has a return type holds `return;`.
    DSH6308 = Error "DSH6308";
    /// A `Namespace` has no `Name`.
    DSH6309 = Error "DSH6309";
    /// A `Namespace` holds something other than a `Function` or a `GraphFunction`.
    DSH6310 = Error "DSH6310";
    /// A `VirtualFunction` has no `Name`, or one that is not an identifier.
    DSH6311 = Error "DSH6311";
    /// A `VirtualFunction` has no `Asset`.
    DSH6312 = Error "DSH6312";
    /// A `VirtualFunction` has no output.
    DSH6313 = Error "DSH6313";
    /// A `UE.` call in HLSL lacks its `)`.
    DSH6314 = Error "DSH6314";
    /// A `Substrate.` call in HLSL does not become a node, as a `UE.` call does.
    DSH6316 = Warning "DSH6316";
    /// A `Function` lacks the `(` of its parameters.
    DSH6319 = Error "DSH6319";
    /// A `UE.` call in a `GraphFunction` reads a variable of its caller.
    ///
    /// Pass the variable as a parameter.
    DSH6325 = Error "DSH6325";
    /// A `UE.` call in HLSL reads a name that is neither a parameter nor a global.
    ///
    /// The call becomes a node outside the HLSL, so it can't see the body's variables.
    DSH6326 = Error "DSH6326";
    /// HLSL calls a function that holds `UE.` calls.
    ///
    /// Those become inputs of that function's own node, so only a graph can call it.
    DSH6327 = Error "DSH6327";
    /// A `UE.` call in HLSL gives a material or a Substrate value, which no input can carry.
    DSH6329 = Error "DSH6329";
    /// A function reaches itself through the `UE.` calls in its HLSL.
    DSH6330 = Error "DSH6330";
}
