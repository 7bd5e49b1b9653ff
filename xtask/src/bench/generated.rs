//! Fragment shaders of any length, in several shapes, that all the peers accept.

use std::fmt::Write;

const HEAD: &str = "#version 450
layout(location = 0) in vec4 color;
layout(location = 0) out vec4 result;
";

pub const SMALL: &str = "#version 450
layout(location = 0) in vec4 color; layout(location = 0) out vec4 result; void main() { result = color.bgra; }
";

/// Functions of ten lines that call each other, with swizzles, built-ins, a branch and a loop in each.
pub fn functions(lines: usize) -> String {
    let mut text = format!("{HEAD}vec4 f0(vec4 a, float t) {{ return a * t; }}\n");
    let count = lines / 10;
    for n in 1..count {
        let (previous, weight) = (n - 1, n % 97);
        let _ = write!(
            text,
            "vec4 f{n}(vec4 a, float t) {{
    vec3 p = a.zyx * {weight}.5 + vec3(t, 1.0, {n}.0);
    float d = dot(p, a.xyz) - length(p.xy);
    if (d > t) {{
        p.xz = mix(p.zx, a.ww, 0.25);
    }}
    for (int i = 0; i < 3; i++)
        d += sin(p.y * float(i));
    return f{previous}(vec4(normalize(p), d), t);
}}
"
        );
    }
    text + &format!("void main() {{ result = f{}(color, 0.5); }}\n", count - 1)
}

fn main_of(prelude: &str, lines: usize, line: fn(usize) -> String) -> String {
    let body: String = (0..lines).map(line).collect();
    format!("{HEAD}{prelude}void main() {{\n    vec4 v = color;\n{body}    result = v;\n}}\n")
}

pub fn one_function(lines: usize) -> String {
    main_of("", lines, |n| format!("    vec4 t{n} = v.wzyx * {n}.0; v.xy += t{n}.zw;\n"))
}

pub fn macros(lines: usize) -> String {
    let prelude =
        "#define SQUARE(x) ((x) * (x))\n#define BLEND(a, b, t) mix(SQUARE(a), SQUARE(b), t)\n";
    main_of(prelude, lines, |n| format!("#define K{n} {n}.0\n    v = BLEND(v, color, K{n});\n"))
}

pub fn else_if_chain(lines: usize) -> String {
    main_of("", lines, |n| {
        format!(
            "    {}if (color.x < {n}.0) v.y = {n}.0;\n",
            if n % 500 == 0 { "" } else { "else " }
        )
    })
}
