//! The preprocessor, tokens and statements.

swizzle_core::codes! {
    /// An `#if` has no `#endif`.
    DSH1030 = Error "DSH1030";
    /// An `#endif` has no `#if`.
    DSH1031 = Error "DSH1031";
    /// An `#elif` or `#else` has no `#if`.
    DSH1032 = Error "DSH1032";
    /// An `#elif` or a second `#else` follows an `#else`.
    DSH1033 = Error "DSH1033";
    /// The condition of an `#if` can't be read.
    ///
    /// It is made of integers, strings, names, `defined(NAME)` and C's arithmetic, comparison and
    /// logical operators.
    DSH1034 = Error "DSH1034";
    /// A `#` line is no directive.
    ///
    /// The directives are `if`, `ifdef`, `ifndef`, `elif`, `else`, `endif`, `define` and `undef`,
    /// in lower case.
    DSH1035 = Error "DSH1035";
    /// A directive that takes a name has none.
    DSH1036 = Error "DSH1036";
    /// `#if` blocks are nested more than 64 deep.
    DSH1037 = Error "DSH1037";
    /// A define's name is not made of letters, digits and `_`, or starts with a digit.
    DSH1038 = Error "DSH1038";
    /// A source defines or undefines a `DS_` name.
    ///
    /// These describe the engine. Set one with `-D`, as in `-D DS_SUBSTRATE=1`.
    DSH1039 = Error "DSH1039";
    /// A condition uses a string as a number.
    ///
    /// A define whose value is not one integer is a string, and can only be compared with `==` or
    /// `!=`.
    DSH1040 = Error "DSH1040";
    /// A condition divides by zero.
    DSH1041 = Error "DSH1041";
    /// Something other than a `//` comment follows a complete directive.
    DSH1042 = Error "DSH1042";
    /// A texture's default is a copied reference to an asset that is not a texture.
    DSH1043 = Error "DSH1043";
    /// A texture's default is a copied reference to another kind of texture.
    DSH1044 = Error "DSH1044";
    /// A character belongs to no token.
    DSH2101 = Error "DSH2101";
    /// A `/*` comment has no `*/`.
    DSH2102 = Error "DSH2102";
    /// A string is not closed on its line.
    DSH2103 = Error "DSH2103";
    /// A string has an unknown escape.
    ///
    /// The escapes are `\\`, `\"`, `\n`, `\r`, `\t` and `\0`.
    DSH2104 = Error "DSH2104";
    /// A number is malformed, or too large for a 32-bit float.
    DSH2105 = Error "DSH2105";
    /// A `#` is not the first thing on its line.
    DSH2106 = Error "DSH2106";
    /// The file ends in the middle of something.
    ///
    /// Most often a `}` is missing.
    DSH2150 = Error "DSH2150";
    /// An expression is missing.
    DSH2151 = Error "DSH2151";
    /// A `)` is missing, or the `,` between two arguments.
    DSH2152 = Error "DSH2152";
    /// The `]` of an index is missing.
    DSH2153 = Error "DSH2153";
    /// The `;` at the end of a statement is missing.
    DSH2154 = Error "DSH2154";
    /// The `}` of an initializer list is missing.
    DSH2155 = Error "DSH2155";
    /// The `(` after `if`, `for` or `while` is missing.
    DSH2157 = Error "DSH2157";
    /// An argument without a name follows one with a name.
    DSH2158 = Error "DSH2158";
    /// The `:` of a `?:` is missing.
    DSH2159 = Error "DSH2159";
    /// A body holds a `switch`, or a `#` line that is not a region.
    ///
    /// A `/// @custom` function can hold any HLSL.
    DSH2160 = Error "DSH2160";
    /// A `.` is not followed by a name.
    DSH2161 = Error "DSH2161";
    /// A `{ … }` list stands somewhere other than a declaration's initializer.
    ///
    /// Write a constructor, such as `float3(1, 2, 3)`.
    DSH2162 = Error "DSH2162";
    /// A declaration lacks a variable's name.
    DSH2163 = Error "DSH2163";
    /// A `do` loop lacks its `while`.
    DSH2164 = Error "DSH2164";
    /// The `{` of a block is missing.
    DSH2165 = Error "DSH2165";
    /// A 1.x `Graph` uses `!`, `?:`, or a comparison or logical operator outside an `if` condition.
    DSH2200 = Error "DSH2200";
    /// A 1.x `Graph` uses `%` or a bit operator.
    ///
    /// `fmod(a, b)` gives a remainder.
    DSH2201 = Error "DSH2201";
    /// A 1.x `Graph` uses `[ ]`.
    ///
    /// Write `v.x` for `v[0]`.
    DSH2202 = Error "DSH2202";
    /// A 1.x `Graph` uses a cast.
    ///
    /// Write `float3(x)` for `(float3)x`.
    DSH2203 = Error "DSH2203";
    /// A 1.x `Graph` assigns inside an expression.
    DSH2204 = Error "DSH2204";
    /// A 1.x `Graph` uses a compound assignment.
    ///
    /// Write `a = a + b` for `a += b`.
    DSH2205 = Error "DSH2205";
    /// A 1.x `Graph` assigns to something other than `name` or `name.member`.
    DSH2206 = Error "DSH2206";
    /// A 1.x `Graph` uses `++` or `--`.
    DSH2207 = Error "DSH2207";
    /// A 1.x `Graph` holds a loop, a `switch` or a jump.
    ///
    /// It has declarations, assignments, calls and `if`. A `.dss` has loops and `return`.
    DSH2208 = Error "DSH2208";
    /// A branch of a 1.x `if` has no braces.
    DSH2209 = Error "DSH2209";
    /// A 1.x condition has more than one comparison.
    ///
    /// Nest one `if` in another.
    DSH2210 = Error "DSH2210";
    /// A statement of a 1.x `Graph` is neither a call nor an assignment.
    DSH2211 = Error "DSH2211";
    /// A variable of a 1.x `Graph` is `static` or `const`.
    DSH2212 = Error "DSH2212";
    /// A variable of a 1.x `Graph` is an array.
    DSH2213 = Error "DSH2213";
    /// A 1.x initializer list holds another list.
    DSH2214 = Error "DSH2214";
    /// A 1.x texture, sampler or Substrate variable has no initializer.
    ///
    /// Only numbers and `MaterialAttributes` have a value to start from.
    DSH2215 = Error "DSH2215";
    /// A `#Region` has no name.
    DSH2216 = Error "DSH2216";
    /// An `#EndRegion` has no `#Region`.
    DSH2217 = Error "DSH2217";
    /// A `#Region` is still open at the end of its `Graph`.
    DSH2218 = Error "DSH2218";
    /// A 1.x `Graph` holds a `#` line that is not a region.
    DSH2219 = Error "DSH2219";
    /// A 1.x `Graph` holds a block that follows no `if` or `else`.
    DSH2220 = Error "DSH2220";
    /// A 1.x `Graph` has a hexadecimal number.
    DSH2222 = Error "DSH2222";
    /// Something at the top level of a 1.x source starts no block.
    DSH2240 = Error "DSH2240";
    /// A block lacks its `(Name = "…")`.
    DSH2241 = Error "DSH2241";
    /// A block has no `Name`, or an empty one.
    DSH2242 = Error "DSH2242";
    /// A block's attributes are not `Key = Value` pairs with commas between.
    DSH2243 = Error "DSH2243";
    /// A block has an attribute twice; the later one counts.
    DSH2244 = Warning "DSH2244";
    /// A block holds a section that its kind doesn't have.
    DSH2245 = Error "DSH2245";
    /// A block has a `Code` section; its body is called `Graph`.
    DSH2246 = Error "DSH2246";
    /// A `VirtualFunction` has a body.
    ///
    /// It only describes an asset that exists.
    DSH2247 = Error "DSH2247";
    /// A `.dsm` or `.dsf` holds a 2.x declaration.
    DSH2248 = Error "DSH2248";
    /// A header holds a block that builds an asset.
    DSH2249 = Error "DSH2249";
    /// A file holds a second `Shader`.
    DSH2250 = Error "DSH2250";
    /// `MaterialLayer` and `MaterialLayerBlend` are old spellings of `ShaderLayer` and
    /// `ShaderLayerBlend`.
    DSH2251 = Warning "DSH2251";
    /// An `import` does not name a header by a quoted path.
    DSH2252 = Error "DSH2252";
    /// `import` is not in lower case.
    DSH2253 = Warning "DSH2253";
    /// A `.dsm` or `.dsf` holds no block.
    DSH2254 = Error "DSH2254";
    /// A `Shader` has no `Graph`, and no `Outputs` that compute anything.
    DSH2255 = Error "DSH2255";
    /// A `Shader` has no `Outputs`, so nothing is connected to the material.
    DSH2256 = Warning "DSH2256";
    /// A section's name, or the `{` of a block or a section, is missing.
    DSH2257 = Error "DSH2257";
    /// A block has a second `Graph` or `Layout`, which replaces the first.
    DSH2258 = Warning "DSH2258";
    /// A `.dsf` has a `Shader` block, which belongs in a `.dsm`.
    DSH2259 = Error "DSH2259";
}
