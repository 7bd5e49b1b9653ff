//! Names, types and what a graph can hold.

swizzle_core::codes! {
    /// A name is not declared, or names something that has no value.
    ///
    /// Names are case-sensitive, and one that is declared in a block ends with the block.
    DSH4200 = Error "DSH4200";
    /// A name is not a type, or not one that can stand here.
    DSH4201 = Error "DSH4201";
    /// A string is used as a value.
    ///
    /// It can only set a property of a node.
    DSH4202 = Error "DSH4202";
    /// `UE` or `Substrate` is used as a value.
    DSH4203 = Error "DSH4203";
    /// A type is used as a value.
    DSH4204 = Error "DSH4204";
    /// A struct has no field of that name.
    DSH4205 = Error "DSH4205";
    /// A texture has no members.
    ///
    /// Sample it: `Tex.Sample(uv).rgb`, or in 1.x `SampleTexture2D(Tex, uv).rgb`.
    DSH4206 = Error "DSH4206";
    /// A value of this type has no members.
    DSH4207 = Error "DSH4207";
    /// What is called is not a function, or not a method of its value.
    DSH4208 = Error "DSH4208";
    /// A name is declared twice at file scope, counting headers, or two assets have one path.
    DSH4210 = Error "DSH4210";
    /// A header imports itself, directly or through others.
    DSH4211 = Error "DSH4211";
    /// A struct has two fields of one name.
    DSH4213 = Error "DSH4213";
    /// A function has two parameters of one name.
    DSH4214 = Error "DSH4214";
    /// A call gives a parameter, pin or property twice.
    DSH4215 = Error "DSH4215";
    /// A named argument matches no parameter.
    DSH4216 = Error "DSH4216";
    /// A call lacks an argument that has no default.
    DSH4217 = Error "DSH4217";
    /// The variable that receives an output has another type.
    DSH4218 = Error "DSH4218";
    /// A variable is declared twice in one block.
    ///
    /// In 1.x, a branch can't hide a variable of the body around it either.
    DSH4220 = Error "DSH4220";
    /// A constructor has no arguments.
    DSH4221 = Error "DSH4221";
    /// A constructor's or list's values don't add up to its type.
    ///
    /// A constructor never narrows, and only one scalar widens: `float3(v4)` is an error,
    /// `float3(0.5)` is not.
    DSH4222 = Error "DSH4222";
    /// A type can't be constructed, or a value can't be cast to it.
    DSH4223 = Error "DSH4223";
    /// A call has the wrong number of arguments.
    DSH4224 = Error "DSH4224";
    /// A constructor has a named argument.
    DSH4225 = Error "DSH4225";
    /// An operand or an argument has the wrong type or width.
    ///
    /// A scalar spreads to any width, but two vectors have to be equally wide. Swizzle the wider
    /// one.
    DSH4226 = Error "DSH4226";
    /// A bit operation is not on constants.
    ///
    /// No material node works on bits. A `/// @custom` function can.
    DSH4227 = Error "DSH4227";
    /// A value doesn't fit the variable, attribute or output that it is assigned to.
    ///
    /// A scalar widens. A vector narrows only by a swizzle, except in 1.x, which keeps its leading
    /// lanes.
    DSH4228 = Error "DSH4228";
    /// What is assigned to is not a variable: a uniform, a constant or a computed value.
    DSH4229 = Error "DSH4229";
    /// A swizzle is not one to four letters of one set, each inside the value.
    ///
    /// The sets are `xyzw` and `rgba`, in any case; there is no `stpq` or `uv`. A scalar has lane 0
    /// only, so `s.xx` is fine and `s.yz` is not. In a chain, lanes count from the swizzled value:
    /// `v.ga.b` is an error. A swizzle that is assigned to names no lane twice.
    DSH4230 = Error "DSH4230";
    /// A node that has no output is used as a value.
    ///
    /// Write a custom output as a statement of its own.
    DSH4231 = Error "DSH4231";
    /// A vector's index is not a constant.
    ///
    /// Choose between lanes with `lerp` or `if`.
    DSH4233 = Error "DSH4233";
    /// A value of this type can't be indexed.
    DSH4234 = Error "DSH4234";
    /// `++` or `--` is applied to something that is not a variable.
    DSH4235 = Error "DSH4235";
    /// An exported function assigns to one of its inputs.
    ///
    /// Copy it into a local variable.
    DSH4236 = Error "DSH4236";
    /// A `{ … }` list has no type to take.
    DSH4237 = Error "DSH4237";
    /// The call of a function that returns nothing is used as a value.
    DSH4238 = Error "DSH4238";
    /// The argument that receives an output is not a variable.
    DSH4239 = Error "DSH4239";
    /// A `#pragma region` and its `#pragma endregion` don't pair up.
    DSH4240 = Error "DSH4240";
    /// An array has more than one dimension.
    DSH4241 = Error "DSH4241";
    /// An array's length or index is not a constant in its range.
    ///
    /// The graph has no arrays, so each element is chosen while compiling.
    DSH4242 = Error "DSH4242";
    /// Both sides of a `/` are integers.
    ///
    /// The graph would give a fraction where HLSL truncates. Write `7.0 / 2`, and `floor` it if you
    /// need to.
    DSH4243 = Error "DSH4243";
    /// A matrix is indexed.
    DSH4244 = Error "DSH4244";
    /// An array has neither a length nor a list to take it from.
    DSH4245 = Error "DSH4245";
    /// `sinh`, `cosh` and `tanh` have no node.
    ///
    /// Use them in a `/// @custom` function.
    DSH4246 = Error "DSH4246";
    /// A `.dss` uses a GLSL spelling.
    ///
    /// Write `lerp`, `frac`, `fmod`, `rsqrt` and `float3` for `mix`, `fract`, `mod`, `inversesqrt`
    /// and `vec3`.
    DSH4250 = Error "DSH4250";
    /// A local variable hides a global.
    DSH4251 = Warning "DSH4251";
    /// A condition is not one scalar.
    DSH4260 = Error "DSH4260";
    /// A function that has a return type doesn't return a value.
    DSH4261 = Error "DSH4261";
    /// A function that returns nothing returns a value.
    DSH4262 = Error "DSH4262";
    /// A material function holds `discard`.
    DSH4263 = Error "DSH4263";
    /// A `break` or `continue` is outside any loop.
    DSH4264 = Error "DSH4264";
    /// A material function has no output.
    DSH4315 = Error "DSH4315";
    /// A `#pragma layout` is neither `Node` nor `Comment`; it is ignored.
    DSH4328 = Warning "DSH4328";
    /// A loop can't be unrolled.
    ///
    /// A graph has no loops, so each has to end after at most 64 trips that are known while
    /// compiling. A `/// @custom` function can hold any loop.
    DSH4360 = Error "DSH4360";
    /// A matrix is used in the graph.
    ///
    /// No node or pin carries one. Use `UE.Transform`, or keep the matrix inside a `/// @custom`
    /// function.
    DSH4361 = Error "DSH4361";
    /// A graph can't `discard`.
    ///
    /// Use the blend mode `Masked`, and set `OpacityMask` to 0.
    DSH4362 = Error "DSH4362";
    /// A `break` or `continue` depends on a value that is only known at run time.
    DSH4363 = Error "DSH4363";
    /// A function asset has an input of a type that no pin carries.
    DSH4364 = Error "DSH4364";
    /// A struct or an array is passed to a pin.
    ///
    /// Pass its fields, or use a helper, which is inlined.
    DSH4365 = Error "DSH4365";
    /// A material's attribute is read before anything has set it.
    DSH4370 = Error "DSH4370";
    /// A value is needed after an `if` of which only one arm assigns it.
    ///
    /// Assign it before the `if`, or in both arms.
    DSH4372 = Error "DSH4372";
    /// The arms of an `if` leave different whole materials in a variable.
    ///
    /// An `if` chooses attribute by attribute. `UE.BlendMaterialAttributes` chooses between whole
    /// sets.
    DSH4375 = Error "DSH4375";
    /// A variable is read before anything has assigned it.
    DSH4376 = Error "DSH4376";
    /// An attribute of a material that is itself an attribute is assigned.
    DSH4377 = Error "DSH4377";
    /// The two sides of a choice have different kinds of type.
    DSH4378 = Error "DSH4378";
    /// A branch chooses between textures or samplers.
    ///
    /// Sample both, and choose between the samples.
    DSH4379 = Error "DSH4379";
    /// A branch at run time chooses between Substrate nodes of different classes.
    ///
    /// It becomes a `Substrate.Select`, which blends their parameters; the engine refuses some
    /// pairs.
    DSH4380 = Warning "DSH4380";
    /// Nothing reads a uniform, so the asset has no such parameter.
    DSH4390 = Info "DSH4390";
}
