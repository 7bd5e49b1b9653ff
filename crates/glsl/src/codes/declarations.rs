//! Declarations, qualifiers and interfaces.

swizzle_core::codes! {
    /// A function, a block or a default layout is declared where it cannot be.
    MISPLACED_DECLARATION = Error "misplaced-declaration";
    /// A declaration has a type and no name, so it does nothing.
    EMPTY_DECLARATION = Warning "empty-declaration";
    /// A variable, a member, a parameter or an array's element is `void`.
    VOID_VALUE = Error "void-value";
    /// An array's size is not a positive integer, or disagrees with its use or with the stage's layout.
    ARRAY_SIZE = Error "array-size";
    /// An array without a size is used where its size matters.
    ///
    /// On the desktop a variable may leave its outermost size to its highest constant index.
    /// The last member of a `buffer` block may leave it to the application.
    UNSIZED_ARRAY = Error "unsized-array";
    /// A type such as `coopmat<…>` or `vector<…>` has the wrong arguments.
    TYPE_ARGUMENT = Error "type-argument";
    /// The parentheses of `spirv_instruction`, `spirv_decorate` or their like hold something that does not belong there.
    BAD_INTRINSIC = Error "bad-intrinsic";
    /// A `buffer_reference_align` is smaller than a scalar in its block.
    ///
    /// Vulkan requires each access to be aligned to its scalars, so the address must be aligned more strictly than the layout says.
    REFERENCE_ALIGNMENT = Warning "reference-alignment";
    /// Vulkan's relaxed rules put this uniform in a block, where it has no initial value.
    ///
    /// The application has to write the value into the block's buffer.
    IGNORED_INITIALIZER = Warning "ignored-initializer";
    /// A struct or a block has no members, or something in it is no member.
    BAD_MEMBER = Error "bad-member";
    /// A block is declared in a way that its kind does not allow.
    BAD_BLOCK = Error "bad-block";
    /// A `const` variable has no initializer.
    MISSING_INITIALIZER = Error "missing-initializer";
    /// An input, an output, a member or a shared variable has an initializer.
    INITIALIZER_NOT_ALLOWED = Error "initializer-not-allowed";
    /// A function is declared again with another result or other parameter qualifiers.
    ///
    /// Overloads must differ in the types of their parameters.
    SIGNATURE_MISMATCH = Error "signature-mismatch";
    /// A parameter of a function's definition has no name. Only a prototype may leave names out.
    UNNAMED_PARAMETER = Error "unnamed-parameter";
    /// `main` is missing, or is not `void main()`.
    ///
    /// A file without `main` is checked as a library, and cannot be built.
    BAD_MAIN = Error "bad-main";
    /// A function is called that has a prototype and no body.
    MISSING_BODY = Error "missing-body";
    /// A subroutine type, function or uniform is declared wrongly.
    BAD_SUBROUTINE = Error "bad-subroutine";
    /// A built-in or an earlier variable is declared again in a way that is not allowed.
    ///
    /// A redeclaration keeps the type and the storage, and comes before the first use.
    /// `gl_PerVertex` may be redeclared once, with some of its members.
    BAD_REDECLARATION = Error "bad-redeclaration";
    /// A qualifier is repeated, or stands with one that it excludes.
    CONFLICTING_QUALIFIERS = Error "conflicting-qualifiers";
    /// Qualifiers are not in the order that this version demands.
    ///
    /// From GLSL 4.20 and ES 3.10 any order will do.
    QUALIFIER_ORDER = Error "qualifier-order";
    /// A qualifier stands on a declaration that it is not for.
    ///
    /// For example, nothing is interpolated into a vertex input or out of a fragment output,
    /// so neither can be `flat`.
    MISPLACED_QUALIFIER = Error "misplaced-qualifier";
    /// A precision is given to a type that has none.
    BAD_PRECISION = Error "bad-precision";
    /// In GLSL ES, a type is used that has no default precision.
    ///
    /// A fragment shader has none for `float`, and no stage has one for most samplers.
    /// Start the shader with, say, `precision highp float;`.
    MISSING_PRECISION = Error "missing-precision";
    /// A name in `layout(…)` is not supported.
    UNKNOWN_LAYOUT = Error "unknown-layout";
    /// A layout qualifier stands on a declaration that it is not for.
    MISPLACED_LAYOUT = Error "misplaced-layout";
    /// A layout qualifier's value is missing, out of range or misaligned.
    LAYOUT_VALUE = Error "layout-value";
    /// Two layout qualifiers contradict each other, or claim the same thing.
    LAYOUT_CONFLICT = Error "layout-conflict";
    /// A layout qualifier is missing that this declaration or stage needs.
    MISSING_LAYOUT = Error "missing-layout";
    /// An image's format is missing, or does not suit its type or its use.
    ///
    /// `iimage2D` takes the formats that end in `i`, `uimage2D` those in `ui`, and `image2D` the rest.
    IMAGE_FORMAT = Error "image-format";
    /// An input or output has a type that cannot pass this way.
    ///
    /// No input or output holds a `bool`, and before GLSL 1.30 and ES 3.00 none holds an integer.
    /// The inputs of geometry and tessellation shaders are arrays, with an element for each vertex.
    VARYING_TYPE = Error "varying-type";
    /// An integer or a 64-bit value reaches the fragment shader without `flat`.
    FLAT_REQUIRED = Error "flat-required";
    /// Two inputs, or two outputs, take the same location.
    ///
    /// A matrix takes a location for each column, an array for each element, and a `dvec3` or
    /// `dvec4` takes two. Variables may share one through `component`, if their base type and
    /// interpolation are the same.
    LOCATION_OVERLAP = Error "location-overlap";
    /// A fragment shader writes `gl_FragColor` or `gl_FragData` and another colour output too.
    FRAGMENT_OUTPUTS = Error "fragment-outputs";
}
