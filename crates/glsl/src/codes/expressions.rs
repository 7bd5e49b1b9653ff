//! Names, types, expressions and statements.

swizzle_core::codes! {
    /// A name is used where nothing of that name is declared.
    ///
    /// A function or variable must be declared before its first use, and a local ends with its
    /// block. If your engine puts declarations in front of the shader, name them as a `prelude` in
    /// `swizzle.toml`.
    UNDECLARED = Error "undeclared";
    /// A name is declared twice in one scope, or a function is given a second body.
    ///
    /// A function's parameters and the top of its body are one scope, and so are a loop's header
    /// and body. GLSL ES also forbids redefining a built-in function.
    REDEFINITION = Error "redefinition";
    /// A type, a function or a block's name stands where a value is needed.
    NOT_A_VALUE = Error "not-a-value";
    /// A variable or a function stands where a type is needed.
    NOT_A_TYPE = Error "not-a-type";
    /// Something that is no function is called.
    ///
    /// A variable hides every function of its name: after `float length = 2.0;`, `length(v)` is an error.
    NOT_CALLABLE = Error "not-callable";
    /// A swizzle has a letter that names no lane.
    ///
    /// The lanes are `xyzw`, `rgba` and `stpq`, in lower case. There is no `.uv`: write `.xy` or `.st`.
    SWIZZLE_UNKNOWN_LETTER = Error "swizzle-unknown-letter";
    /// A swizzle mixes letters of different sets.
    ///
    /// `xyzw`, `rgba` and `stpq` name the same four lanes, and one swizzle keeps to one set:
    /// `v.xg` is written `v.xy` or `v.rg`.
    SWIZZLE_MIXED_SETS = Error "swizzle-mixed-sets";
    /// A swizzle names a lane that the vector does not have.
    ///
    /// A `vec2` has no `.z`. In a chain, lanes count from the previous step: `v.zw.z` is an error.
    SWIZZLE_OUT_OF_RANGE = Error "swizzle-out-of-range";
    /// A swizzle has more than four letters.
    SWIZZLE_TOO_LONG = Error "swizzle-too-long";
    /// A swizzle that is written to names a lane twice.
    ///
    /// `v.xx = …` would store two values in one lane. The rule holds at every step of a chain, and
    /// for `+=`, `++` and `out` arguments. A read may repeat lanes: `v.xy = v.yy` is fine.
    SWIZZLE_REPEATED_LANE = Error "swizzle-repeated-lane";
    /// A swizzle is assigned a value with another number of lanes.
    SWIZZLE_LANE_COUNT = Error "swizzle-lane-count";
    /// A scalar is swizzled, in a version that does not allow it.
    ///
    /// Write a constructor: `d.xxxx` is `dvec4(d)`.
    SWIZZLE_OF_SCALAR = Error "swizzle-of-scalar";
    /// A scalar is swizzled, which will not port.
    ///
    /// GLSL allows it from 4.20 and under `GL_ARB_shading_language_420pack`; GLSL ES and WebGL never do.
    /// A constructor means the same everywhere: `d.xxxx` is `dvec4(d)`.
    SCALAR_SWIZZLE = Warning "scalar-swizzle";
    /// A value has no member or method of this name.
    NO_SUCH_MEMBER = Error "no-such-member";
    /// A value that is no array, vector or matrix is indexed.
    NOT_INDEXABLE = Error "not-indexable";
    /// An index is missing, or is no integer scalar.
    INDEX_TYPE = Error "index-type";
    /// A constant index lies outside the array, vector or matrix.
    INDEX_OUT_OF_RANGE = Error "index-out-of-range";
    /// This array may not be indexed in this way.
    ///
    /// Before GLSL 4.00 and ES 3.20, arrays of samplers and of blocks take only constant indices.
    /// A tessellation control shader writes a per-vertex output only at `gl_InvocationID`.
    INDEX_RESTRICTED = Error "index-restricted";
    /// An operator cannot take operands of these types.
    ///
    /// GLSL ES converts nothing by itself, so `x * 2` on a `float` is written `x * 2.0`.
    /// Vectors must have the same width, and a matrix as many columns as the vector has lanes.
    OPERAND_TYPES = Error "operand-types";
    /// A value does not have the type of what it is assigned to.
    ///
    /// A vector is never cut or widened by itself; use a swizzle or a constructor.
    ASSIGNMENT_TYPE = Error "assignment-type";
    /// A condition is not one `bool`.
    CONDITION_TYPE = Error "condition-type";
    /// The target of an assignment, of `++` or of an `out` argument is a computed value.
    NOT_ASSIGNABLE = Error "not-assignable";
    /// A constant, an input or a uniform is written.
    ///
    /// Copy it to a local variable and change that.
    READ_ONLY = Error "read-only";
    /// `readonly` memory is written, `writeonly` memory is read, or a call would drop such a qualifier.
    MEMORY_ACCESS = Error "memory-access";
    /// A sampler, an image or another opaque value is used as if it were data.
    ///
    /// It can be a uniform or an `in` parameter, be indexed, and be passed to a function.
    /// It cannot be assigned, compared, returned or put in a block.
    OPAQUE_MISUSE = Error "opaque-misuse";
    /// A type that has no constructor is called.
    NOT_CONSTRUCTIBLE = Error "not-constructible";
    /// A constructor or an initializer list has too few or too many values.
    ///
    /// One scalar fills a whole vector. Otherwise every component needs a value, and every argument
    /// must give at least one.
    CONSTRUCTOR_COUNT = Error "constructor-count";
    /// An argument of a constructor or an initializer list has the wrong type.
    CONSTRUCTOR_ARGUMENT = Error "constructor-argument";
    /// No overload of the function takes this many arguments.
    ARGUMENT_COUNT = Error "argument-count";
    /// No overload of the function takes arguments of these types.
    ///
    /// The message marks the first argument that keeps the nearest overload from fitting.
    NO_MATCHING_OVERLOAD = Error "no-matching-overload";
    /// Several overloads fit the call through conversions, and none is best.
    ///
    /// Convert the arguments with constructors, so that one overload fits exactly.
    AMBIGUOUS_CALL = Error "ambiguous-call";
    /// An argument of a built-in function has the right type, and breaks another of its rules.
    BUILTIN_ARGUMENT = Error "builtin-argument";
    /// `barrier` is called where the invocations of a patch might not all reach it.
    MISPLACED_CALL = Error "misplaced-call";
    /// A constant expression is needed here.
    ///
    /// It is made of literals, `const` variables, operators, constructors and built-in functions
    /// other than texture lookups. Uniforms and the shader's own functions are never constant.
    CONSTANT_REQUIRED = Error "constant-required";
    /// A constant expression has no defined value.
    ///
    /// It divides an integer by zero, shifts past the width, or has more bits than its type.
    UNDEFINED_RESULT = Warning "undefined-result";
    /// A variable, or a part of one, is read where nothing can have written it.
    ///
    /// After `vec4 c; c.rgb = tint;`, `colour = c;` reads `c.a`. Such a value is undefined, and
    /// differs between drivers; only WebGL makes it zero. Give the variable an initializer, or
    /// make an `out` parameter `inout` if it needs the caller's value.
    ///
    /// Locals, `out` parameters and plain globals are followed. A write on any path to the read
    /// silences the warning, even one in an earlier turn of a loop, and so does a skipped branch of
    /// `#if` that names the variable on the way. `+=` and `++` need a value, so they don't count as
    /// that write. A partly written value may be copied, returned or passed to the shader's own
    /// functions.
    UNINITIALIZED = Warning "uninitialized";
    /// `break`, `continue` or a label stands where it has no meaning, or a `switch` is out of order.
    MISPLACED_STATEMENT = Error "misplaced-statement";
    /// The value of a `switch` or of a `case` is not of the right integer type.
    SWITCH_TYPE = Error "switch-type";
    /// A `switch` has the same label twice.
    DUPLICATE_CASE = Error "duplicate-case";
    /// A `return` does not give what the function returns.
    RETURN_TYPE = Error "return-type";
    /// A function with a result has no `return` at all.
    MISSING_RETURN = Error "missing-return";
    /// A function calls itself, directly or through others.
    ///
    /// GPUs have no call stack. This is an error even if the call never runs.
    RECURSION = Error "recursion";
}
