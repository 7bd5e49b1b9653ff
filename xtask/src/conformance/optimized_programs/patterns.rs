//! The GLSL that programs are made of, and the buffers that they run on.
//!
//! Every result is fixed by the specification:
//!
//! - A floating-point value is a multiple of a half from -8 to 15. Arithmetic is exact on those, but
//!   for the sign of zero, and `WRAP` brings its result back among them.
//! - An expression has no side effect, so the order of its operands can't matter.
//! - An invocation touches its own part of memory, except between two barriers.
//!
//! Each invocation has data of its own, so they take different paths.
//!
//! A word after `$` is a hole, which the generator fills. Each pattern is expanded for one type:
//!
//! | Hole | Becomes |
//! |---|---|
//! | `$type`, `$type1` … `$type4`, `$boolean` | The type's name, that of its base with so many lanes, and the `bool` type of its width |
//! | `$value`, `$value1` … `$value4`, `$int`, `$Item`, … | A value of the type, of its base with so many lanes, or of a named type |
//! | `$same`, `$target`, `$name` | A value, a writable place and a new name, each the same throughout the pattern |
//! | `$lanes2` … `$lanes4` | A swizzle that makes the type from a vector of that width |
//! | `$below2`, `$below3`, … | An index, constant or not |
//! | `$condition`, `$small`, `$constant` | A `bool`, an integer from 1 to 5, and a constant of the type |
//! | `$wrap` | `WRAP` if the type is a floating-point one |
//! | `$block`, `$case`, `$loop` | Statements, in braces. In `$loop`, `$name` is the counter |

use crate::conformance::judge::{Buffer, Dispatch};

pub const DECLARATIONS: &str = "#version 450
#extension GL_EXT_control_flow_attributes : require
#define WRAP(x) (mod(x, 16.0) - 8.0)
#define ME gl_LocalInvocationIndex
layout(local_size_x = 4) in;
layout(constant_id = 0) const int SPECIAL_INT = 1;
layout(constant_id = 1) const uint SPECIAL_UINT = 0u;
layout(constant_id = 2) const float SPECIAL_FLOAT = 1.0;
layout(constant_id = 3) const bool SPECIAL_BOOL = false;
struct Item { ivec2 key; vec3 weight; };
struct Record { Item items[2]; uint count; dvec2 wide; };
layout(std430, binding = 0) buffer Ints { ivec4 ints[4][2]; };
layout(std430, binding = 0) buffer Words { uint words[4][8]; };
layout(std430, binding = 1) buffer Floats { vec4 floats[4][2]; };
layout(std430, binding = 2) buffer Doubles { dvec4 doubles[4]; };
layout(std140, binding = 3) uniform Given { ivec4 given[4]; };
layout(std430, binding = 4) buffer Sums { int sums[4]; };
shared ivec4 tile[4];
int sum = 0;
bool bump(int by) { sum += by; return (sum & 2) != 0; }
int exchange() { barrier(); int other = tile[(ME + 1u) & 3u].y; barrier(); return other; }
";

/// The path and the type of what [`DECLARATIONS`] gives a program to read and write.
pub const MEMORY: &[(&str, &str)] = &[
    ("ints[ME][$below2]", "ivec4"),
    ("words[ME][$below8]", "uint"),
    ("floats[ME][$below2]", "vec4"),
    ("doubles[ME]", "dvec4"),
    ("tile[ME]", "ivec4"),
];

/// The same for what it only reads. A comma makes an ordinary value of a specialization constant:
/// on vectors of those, glslang writes invalid modules.
pub const INPUTS: &[(&str, &str)] = &[
    ("given[$below4]", "ivec4"),
    ("(0, SPECIAL_INT)", "int"),
    ("(0, SPECIAL_UINT * $small + 1u)", "uint"),
    ("(0, SPECIAL_FLOAT)", "float"),
];

/// Seeded contents for [`DECLARATIONS`]. No specialization constant keeps its default.
pub fn dispatch(seed: u64) -> Dispatch {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut numbers =
        |count| (0..count).map(|_| random.i8(-16..16)).collect::<Vec<_>>().into_iter();
    let float = |number: i8| (f32::from(number) / 2.0).to_bits();
    let double = |number: i8| [0, ((f64::from(number) / 2.0).to_bits() >> 32) as u32];
    let buffers = vec![
        Buffer::storage(Vec::from_iter(numbers(32).map(|it| it as u32))),
        Buffer::storage(Vec::from_iter(numbers(32).map(float))),
        Buffer::storage(Vec::from_iter(numbers(16).flat_map(double))),
        Buffer { uniform: true, words: numbers(16).map(|it| it as u32).collect() },
        Buffer::storage([0; 4]),
    ];
    Dispatch { specialized: vec![6, 3, float(-5), 1], seconds: 60, ..Dispatch::new(buffers) }
}

/// Vulkan lets a driver give a zero either sign, so each -0 in `floats` and `doubles` becomes 0.
pub fn drop_signs_of_zero(buffers: &mut [Vec<u32>]) {
    for word in buffers[1..=2].iter_mut().flatten() {
        if *word == (-0.0_f32).to_bits() {
            *word = 0;
        }
    }
}

pub struct Aggregate {
    pub name: &'static str,
    pub constructor: &'static str,
    /// The path to each member, and its type.
    pub members: &'static [(&'static str, &'static str)],
}

pub const AGGREGATES: &[Aggregate] = &[
    Aggregate {
        name: "Item",
        constructor: "Item($ivec2, $vec3)",
        members: &[(".key", "ivec2"), (".weight", "vec3")],
    },
    Aggregate {
        name: "Record",
        constructor: "Record(Item[]($Item, $Item), $uint, $dvec2)",
        members: &[(".items[$below2]", "Item"), (".count", "uint"), (".wide", "dvec2")],
    },
    Aggregate {
        name: "int[4]",
        constructor: "int[]($int, $int, $int, $int)",
        members: &[("[$below4]", "int")],
    },
    Aggregate {
        name: "uvec3[2]",
        constructor: "uvec3[]($uvec3, $uvec3)",
        members: &[("[$below2]", "uvec3")],
    },
    Aggregate {
        name: "mat2",
        constructor: "mat2($vec2, $vec2)",
        members: &[("[$below2]", "vec2")],
    },
    Aggregate {
        name: "mat3x2",
        constructor: "mat3x2($vec3, $vec3)",
        members: &[("[$below3]", "vec2")],
    },
];

pub const VALUES: &[&str] = &[
    "$wrap($value + $value)",
    "$wrap($value - $value1)",
    "$wrap(-$value)",
    "$wrap($same + $value + $same)",
    "$wrap(($same - $value1) - ($value1 - $same))",
    "$wrap($value4 + $value4).$lanes4",
    "$wrap($value3 - $value3).$lanes3",
    "$value4.$lanes4",
    "$value4.wzx.$lanes3",
    "$value2.yxyx.$lanes4",
    "$type4($value2, $value1, $value1).$lanes4",
    "$type4($value1, $value3).$lanes4",
    "$type4($same.x, $value2, $same.x).$lanes4",
    "$type($value4)",
    "$type($value1)",
    "$value4[$below4].xx.$lanes2",
    "min($value, $value)",
    "max($value, $value1)",
    "($condition ? $value : $value)",
    "($condition ? $same : $same)",
    "mix($value, $value, $boolean($ivec4 & 1))",
    "$type($ivec4 & 15)",
    "$type($uvec4 % 7u)",
    "$type($condition)",
];

pub const INTEGER_VALUES: &[&str] = &[
    "($value * $value)",
    "($value * $constant)",
    "($value + $constant)",
    "($value & $constant)",
    "($constant | $value)",
    "($constant - $value)",
    "($value ^ $value)",
    "($same - $same)",
    "($same ^ $value ^ $same)",
    "(~$value)",
    "(($value + $constant) + $constant)",
    "($value << ($constant & $type1(31)))",
    "($value >> ($constant & $type1(31)))",
    "(($value << $small) >> $small)",
    "($value >> ($int & 31))",
    "($value / $type1($small))",
    "(($value & $type1(255)) % $type1($small))",
    "$type(ivec4($vec4))",
    "$type(ivec4($dvec4))",
    "$type($uvec4)",
    "$type($ivec4)",
];

pub const REAL_VALUES: &[&str] = &[
    "WRAP($value * floor($value))",
    "WRAP($value * $small.0)",
    "WRAP($value4 * floor($value1)).$lanes4",
    "WRAP(fma($same, floor($value), $same))",
    "$type(WRAP(dot($value3, floor($value3))))",
    "WRAP($mat2 * floor($value2)).$lanes2",
    "WRAP(floor($value3) * transpose($mat3x2)).$lanes2",
    "abs($value)",
    "clamp($value, -2.0, 3.5)",
    "$type($vec4)",
    "$type($dvec4)",
];

pub const SIMPLE_CONDITIONS: &[&str] = &[
    "($value1 < $value1)",
    "($value1 >= $value1)",
    "(($int & 1) == 0)",
    "(($uint & 2u) != 0u)",
    "($small > 2)",
    "(0, SPECIAL_BOOL)",
];

pub const CONDITIONS: &[&str] = &[
    "($value1 <= $value1)",
    "($value1 > $value1)",
    "($value != $value)",
    "($same == $same)",
    "($Item == $Item)",
    "any(lessThan($value3, $value3))",
    "all(greaterThanEqual($value2, $value2))",
    "!$condition",
    "($condition && $condition)",
    "($condition || $condition)",
    "($condition ^^ $condition)",
];

pub const ASSIGNMENTS: &[&str] = &[
    "$target = $value;",
    "$target = $value;",
    "$target = $wrap($target + $value);",
    "$target = $value; $target = $value;",
    "$target = $same; sum += int($same.x);",
    "if ($condition) $target = $constant; else $target = $constant;",
    "{ $type $name = $constant; if ($condition) $name = $constant; $target = $name; }",
    "{ $type4 $name; $name.z = $value1; $name.wx = $value2; $name.y = $value1; $target = $name.$lanes4; }",
    "{ $type4 $name; $name.yw = $value2; $target = $name.wy.$lanes2; }",
    "{ $type4 $name = $value4; $name[$below4] = $value1; $target = $name.$lanes4; }",
    "{ $type3 $name = $value3; $target = $type4($name.x, $name.y, $name.z, $name.y).$lanes4; }",
];

pub const INTEGER_ASSIGNMENTS: &[&str] =
    &["$target += $value;", "$target ^= $value1;", "$target *= $constant;", "$target++;"];

/// These write memory or `sum`, so a function that is called inside an expression has none.
pub const EFFECTS: &[&str] = &[
    "sum += ints[ME][1].y; words[ME][$below2 + 4u] = $uint; sum ^= ints[ME][1].y;",
    "words[ME][2] = $uint; sum += ints[ME][0][$below4]; words[ME][2] = $uint;",
    "floats[ME][0].x = $float; floats[ME][$below2] = $vec4; sum += int(floats[ME][0].x);",
    "floats[ME][1].x = $float; floats[ME][1].y = $float; floats[ME][1].zw = $vec2;",
    "ints[ME][0].w = $int; ints[ME][0].z = $int; ints[ME][0].y = $int; ints[ME][0].x = $int;",
    "doubles[ME].y = $double; doubles[ME].w = $double;",
    "sum += ints[ME][0].x; atomicAdd(ints[ME][0].x, $int); sum ^= ints[ME][0].x;",
    "if ($condition && bump(3)) sum++;",
    "if ($condition ? bump(1) : bump(6) || bump(5)) sum *= 3;",
];

/// These have barriers, so they stand where every invocation arrives.
pub const EXCHANGES: &[&str] = &[
    "sum += exchange(); tile[ME].y = $int; sum ^= exchange();",
    "tile[ME].x = $int; barrier(); sum += tile[ME ^ 1u].x; barrier(); tile[ME].x = $int;",
    "barrier(); sum += tile[0].z; barrier(); tile[ME].z = $int; barrier(); sum ^= tile[0].z; barrier();",
    "for (int $name = 0; $name < 2; $name++) { tile[ME].y += $int; sum += exchange(); }",
];

pub const CONTROL_FLOW: &[&str] = &[
    "if ($condition) $block",
    "if ($condition) $block",
    "if ($condition) $block else $block",
    "if ($condition) $block else if ($condition) $block else $block",
    "switch ($int & 3) { case 0: $case break; case 2: $case default: $case }",
    "switch ($uint % 3u) { case 1u: case 5u: $case case 0u: $case break; }",
    "switch ($small) { default: $case break; case 1: $case case 3: $case }",
    "for (int $name = 0; $name < $small; $name++) $loop",
    "[[unroll]] for (int $name = 0; $name < $small; $name++) $loop",
    "[[unroll]] for (int $name = 4; $name >= $small; $name -= 2) $loop",
    "[[unroll]] for (int $name = 0; $name < SPECIAL_INT; $name += 3) $loop",
    "[[dont_unroll]] for (int $name = 1; $name != 4; $name *= 2) $loop",
    "for (int $name = 0; $name < ($int & 3); $name += 1 + ($int & 1)) $loop",
    "int $name = $int & 3; while ($name-- > 0) $loop",
    "int $name = 0; while (true) { if (++$name > $small) break; $loop }",
    "int $name = 0; do $loop while (++$name < 3 && $condition);",
    "int $name = 0; do $loop while (false);",
];
