//! Declarations and sections.

swizzle_core::codes! {
    /// Something at the top level starts no declaration.
    DSH3200 = Error "DSH3200";
    /// A `#` line at the top level is neither `#pragma` nor `#include`.
    DSH3201 = Error "DSH3201";
    /// A `#pragma` is malformed.
    ///
    /// They are `material(Key = Value, …)`, `layout(…)`, `region Name` and `endregion`. Any other,
    /// such as `once`, is ignored.
    DSH3202 = Error "DSH3202";
    /// An `#include` or `import` lacks a path in double quotes.
    DSH3203 = Error "DSH3203";
    /// A type is missing.
    DSH3204 = Error "DSH3204";
    /// A declaration lacks its name.
    DSH3205 = Error "DSH3205";
    /// A function's parameters are followed by neither `{` nor `;`.
    DSH3206 = Error "DSH3206";
    /// An `extern` function has a body.
    DSH3207 = Error "DSH3207";
    /// A function that is not `extern` has no body.
    DSH3208 = Error "DSH3208";
    /// A header exports a function.
    ///
    /// Only a `.dss` builds assets.
    DSH3210 = Error "DSH3210";
    /// A declaration's keywords don't go together.
    ///
    /// A variable is `uniform` or `static const`; a function may be `export` or `extern`.
    DSH3213 = Error "DSH3213";
    /// An `out` or `inout` parameter has a default.
    DSH3214 = Error "DSH3214";
    /// The `]` of an array's length is missing.
    DSH3215 = Error "DSH3215";
    /// The `;` at the end of a declaration is missing.
    DSH3216 = Error "DSH3216";
    /// The `{` of a struct is missing.
    DSH3217 = Error "DSH3217";
    /// The `)` of a parameter list is missing, or the `,` between two parameters.
    DSH3218 = Error "DSH3218";
    /// An `@` in a `///` line is followed by no directive's name.
    DSH3220 = Warning "DSH3220";
    /// No declaration follows a `///` block.
    DSH3221 = Warning "DSH3221";
    /// A `.dss` holds a 1.x block.
    ///
    /// Move it to a `.dsh`, which may hold both syntaxes, and include that.
    DSH3222 = Error "DSH3222";
    /// A property is not `Type Name = default [metadata];`.
    DSH3250 = Error "DSH3250";
    /// A `const` property lacks its type.
    DSH3251 = Error "DSH3251";
    /// A property's type is unknown.
    DSH3252 = Error "DSH3252";
    /// A property's type can't be declared in `Properties`, or can't be `const`.
    ///
    /// `UE.Expression` in the `Graph` makes any node.
    DSH3253 = Error "DSH3253";
    /// A property's default is missing, or is not a literal of its type.
    DSH3254 = Error "DSH3254";
    /// A metadata block is not `[Key = Value; …]`.
    DSH3255 = Error "DSH3255";
    /// A metadata block has a key twice.
    DSH3256 = Error "DSH3256";
    /// A `Slider(min, max)` lacks its two numbers, or its range is given twice.
    DSH3257 = Error "DSH3257";
    /// A `SortPriority` is not a whole number.
    DSH3258 = Error "DSH3258";
    /// A `UE.` property has a default, or arguments that are not `Key = Value`.
    DSH3259 = Error "DSH3259";
    /// A `Group` lacks its quoted name.
    DSH3260 = Error "DSH3260";
    /// A setting is not `Key = Value;`.
    DSH3261 = Error "DSH3261";
    /// A setting is given twice; the later one counts.
    DSH3262 = Warning "DSH3262";
    /// A function has a setting that only a material has, or that nothing has; it is ignored.
    DSH3263 = Warning "DSH3263";
    /// A function's `UserExposedCaption` is not applied.
    DSH3264 = Warning "DSH3264";
    /// `ExposeToLibrary` is neither `true` nor `false`; it is ignored.
    DSH3265 = Warning "DSH3265";
    /// A statement of a `Shader`'s `Outputs` is neither a declaration nor a binding.
    DSH3266 = Error "DSH3266";
    /// An `Expression(…)` output is malformed.
    ///
    /// Write `Expression(Class = "…").Pin[0] = value;`, or put the `Pin` lines in braces.
    DSH3267 = Error "DSH3267";
    /// A pin of an `Expression(…)` output is bound twice.
    DSH3268 = Error "DSH3268";
    /// The block of an `Expression(…)` output binds no pin.
    DSH3269 = Error "DSH3269";
    /// Nothing follows the `=` of an output.
    DSH3270 = Error "DSH3270";
    /// An input or output is not `opt Type Name = default [metadata];`.
    DSH3271 = Error "DSH3271";
    /// An output is `opt`, which means nothing.
    DSH3272 = Warning "DSH3272";
    /// A function's output has a default, which is ignored.
    DSH3273 = Warning "DSH3273";
    /// A `Layout` statement is not `Node(…)` or `Comment(…)` with `Key = Value` arguments.
    DSH3274 = Error "DSH3274";
    /// A `Layout` statement lacks an argument, or has a coordinate that is not a whole number.
    DSH3275 = Error "DSH3275";
    /// A comment's `Color` is not a vector of numbers.
    DSH3276 = Error "DSH3276";
    /// A layer's input is named differently from its output, and its pin takes the output's name.
    DSH3277 = Warning "DSH3277";
    /// A layer or a blend has no `MaterialAttributes` output.
    DSH3278 = Error "DSH3278";
    /// A `buffer` or `pass` stands outside a `.dsp` pipeline.
    DSH3310 = Error "DSH3310";
    /// A `#pragma pipeline` stands outside a `.dsp` pipeline.
    DSH3311 = Error "DSH3311";
}
