//! The optimizer, with its verifier after every pass. The input makes the choices of a generator
//! of correct shaders, since mutated text seldom gets past the checker.

#![no_main]

use swizzle_core::{Diagnostic, MemoryIncluder, Origin, SourceMap};
use swizzle_glsl::{Purpose, Stage, Target};
use swizzle_spirv::{DebugInformation, Goal};

const HEAD: &str = "#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_nonuniform_qualifier : require
struct S { vec4 v; int n; float list[3]; mat2 m; };
layout(location = 0) in vec4 given;
layout(location = 0) out vec4 result;
layout(binding = 0) buffer Memory { S stored[]; };
layout(binding = 1) uniform sampler2D maps[];
layout(binding = 2) uniform texture2D picture;
layout(binding = 3) uniform sampler filtering;
layout(constant_id = 0) const int SIZE = 2;
S global;
vec4 wander(vec4 p) { while (p.x < given.y) p = sin(p) * cos(p) + tan(p); return p; }
";

/// In a form, a sign stands for a further choice: `$` for a statement, `@` for a `vec4`, `#` for an
/// `int`, `` ` `` for a `bool`, `~` for a struct's place, and `'` for a function. `\` stands for a
/// `break` or a `continue` where there can be one. The first form of each kind ends the recursion.
const STATEMENTS: &[&str] = &[
    "a = b;", "{ $ $ $ }", "a = @;", "b.zx = @.xy;", "a[#] = @.w;", "n = #;", "n++;", "~ = ~;",
    "~.v.wy += @.xx;", "~.list[#] = @.x;", "~.m[1] = @.zw;", "~.n = #;", "result = @;",
    "result.a = @.y;", "result.rgb = @.bgr;", "if (`) $", "if (`) { $ } else { $ }",
    "if (`) return @;", "if (`) discard;", "if (`) \\", "\\", "atomicAdd(stored[#].n, 1);",
    "{ vec4 t = @; precise vec4 a = t * t + b; $ }", "{ mediump vec4 b; $ }", "{ S s; $ $ }",
    "for (; `; n += #) { $ }", "do { $ $ } while (`);", "while (`) { $ $ }",
    "[[unroll]] for (int n = 0; n < 3; n++) { $ }", "for (int n = 2; n > 0; n -= 1) { $ }",
    "switch (#) { case 0: $ case 1: $ break; default: $ }",
];
const VECTORS: &[&str] = &[
    "a", "b", "given", "result", "vec4(1, 2, 0, 1)", "~.v", "(@ + @)", "(@ * @)", "(@ * @.x)",
    "@.wzyx", "@.xxzy", "vec4(@.xy, @.zw)", "vec4(@.z, 1, @.xy)", "vec4(#)", "vec4(@[#])",
    "vec4(~.list[#])", "vec4(~.m)", "(` ? @ : @)", "max(@, @)", "dFdx(@)", "'(@, n, s)",
    "vec4(dvec4(@) * 3.0lf)", "texture(maps[nonuniformEXT(#)], @.xy)",
    "texture(sampler2D(picture, filtering), @.xy)", "wander(@)",
];
const INTEGERS: &[&str] = &[
    "n", "0", "1", "SIZE", "~.n", "(n + # + 1)", "(n * #)", "(# & n)", "(# / (n | 1))",
    "int(uint(#) >> n & 1u)", "int(@.x + a.y)", "(` ? # : n)", "bitfieldExtract(#, n, 8)",
];
const CONDITIONS: &[&str] =
    &["n > 0", "true", "false", "# == #", "@.x < @.y", "!(`)", "(` && `)", "(` || `)"];
const PLACES: &[&str] = &["s", "global", "stored[n]", "pair[0]", "pair[1]", "pair[n]"];

const MOST_DEPTH: usize = 9;
const FUNCTION_COUNT: usize = 4;

struct Generator<'a> {
    choices: std::slice::Iter<'a, u8>,
    text: String,
    /// How many functions have been written.
    function_count: usize,
}

impl Generator<'_> {
    fn choose(&mut self, count: usize) -> usize {
        self.choices.next().map_or(0, |&choice| usize::from(choice) % count)
    }

    fn expand(&mut self, form: &str, depth: usize, is_in_loop: bool) {
        let is_loop = ["for", "do", "while", "[[unroll]]"].iter().any(|it| form.starts_with(it));
        for sign in form.chars() {
            let forms = match sign {
                '$' => STATEMENTS,
                '@' => VECTORS,
                '#' => INTEGERS,
                '`' => CONDITIONS,
                '~' => PLACES,
                '\\' if is_in_loop => &["break;", "continue;"],
                '\\' => &["n--;"],
                '\'' => &["first", "f0", "f1", "f2"][..=self.function_count],
                _ => {
                    self.text.push(sign);
                    continue;
                }
            };
            let form = forms[if depth < MOST_DEPTH { self.choose(forms.len()) } else { 0 }];
            self.expand(form, depth + 1, is_in_loop || is_loop);
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut generator = Generator { choices: input.iter(), text: HEAD.into(), function_count: 0 };
    let target = Target::Vulkan { minor: [0, 3][generator.choose(2)] };
    let goal = [Goal::Speed, Goal::Size][generator.choose(2)];
    let debug = [DebugInformation::None, DebugInformation::Source, DebugInformation::NonSemantic];
    let debug = debug[generator.choose(8).saturating_sub(5)];
    let parameters = "(vec4 a, inout int n, inout S s)";
    generator.text += &format!("vec4 first{parameters} {{ return a.yzwx; }}\n");
    for function in 0..FUNCTION_COUNT {
        generator.text += &format!("vec4 f{function}{parameters} {{ vec4 b = a; S pair[2]; ");
        generator.expand("$ $ return @; }\n", 0, false);
        generator.function_count = (function + 1).min(FUNCTION_COUNT - 1);
    }
    generator.text += "void main() { int n = 1; S s; result += f3(given, n, s); }";

    let options = swizzle_glsl::Options::new(Some(Stage::Fragment), target);
    let options = swizzle_glsl::Options { purpose: Purpose::SpirV, ..options };
    let mut sources = SourceMap::default();
    let root = sources.add("a", &*generator.text, Origin::Root);
    let (module, diagnostics) =
        swizzle_glsl::compile(&mut sources, &[root], &options, &MemoryIncluder(&[]));
    assert!(!diagnostics.iter().any(Diagnostic::is_error), "{diagnostics:?}\n{}", generator.text);
    let options =
        swizzle_spirv::Options { debug, optimize: Some(goal), verifies: true, ..Default::default() };
    swizzle_spirv::write(&module, &sources, options).expect("a correct shader builds");
});
