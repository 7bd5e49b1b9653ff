use swizzle_core::{LetterSet, Swizzle};

use super::*;

fn in_main(version: &str, body: &str) -> String {
    format!(
        "#version {version}\nvec4 v; vec2 p; float s; void f(out vec2 o) {{}}\nvoid main() {{ {body} }}"
    )
}

#[test]
fn every_read_folds_to_its_lanes_in_every_set_and_type() {
    for (ty, set) in
        [("vec4", LetterSet::Xyzw), ("ivec4", LetterSet::Rgba), ("dvec4", LetterSet::Stpq)]
    {
        let read = |it: Swizzle| {
            format!(
                "const {ty} _{0} = {ty}(v.{0}{1});\n",
                it.spelled(set),
                ", 0".repeat(4 - usize::from(it.width()))
            )
        };
        let compiled = compile(
            Vertex,
            &format!(
                "#version 400\nconst {ty} v = {ty}(1, 2, 3, 4);\n{}",
                Swizzle::all(4).map(read).collect::<String>()
            ),
        );
        for swizzle in Swizzle::all(4) {
            let lanes: Vec<_> = swizzle.lanes().map(|lane| f64::from(lane + 1)).collect();
            assert!(compiled.value(&format!("_{}", swizzle.spelled(set))).starts_with(&lanes));
        }
    }
}

#[test]
fn a_target_names_no_lane_twice() {
    for swizzle in Swizzle::all(4) {
        let selector = swizzle.spelled(LetterSet::Xyzw);
        let compiled = compile(Vertex, &in_main("330", &format!("v.{selector} = v.{selector};")));
        assert_eq!(
            compiled.codes(),
            if swizzle.is_writable() { &[][..] } else { &["swizzle-repeated-lane"] }
        );
    }
    for body in [
        "v.xxy.z = 1.0;",
        "v.xx += p;",
        "v.yy++;",
        "--v.zz;",
        "f(v.ww);",
        "v.xyz.xx = p;",
        "v.xx[0] = s;",
    ] {
        assert_eq!(
            compile(Vertex, &in_main("330", body)).codes(),
            ["swizzle-repeated-lane"],
            "{body}"
        );
    }
}

#[test]
fn a_message_points_at_the_letter_and_offers_the_edit() {
    for (version, wrong, code, letters, right) in [
        ("330", "p = v.xg;", "swizzle-mixed-sets", "g", "p = v.xy;"),
        ("330", "v = v.xyzr;", "swizzle-mixed-sets", "r", "v = v.xyzx;"),
        ("330", "p = p.xyz;", "swizzle-out-of-range", "z", "p = p.xy;"),
        ("330", "v = p.xyxyx;", "swizzle-too-long", "x", "v = p.xyxy;"),
        ("330", "p = v.uv;", "swizzle-unknown-letter", "u", "p = v.xy;"),
        ("330", "p = v.XY;", "swizzle-unknown-letter", "X", "p = v.xy;"),
        ("330", "v.xy = v.zyx;", "swizzle-lane-count", "v.zyx", "v.xy = vec2(v.zyx);"),
        ("330", "v = s.xxxx;", "swizzle-of-scalar", "xxxx", "v = vec4(s);"),
        ("320 es", "p = (s + s).rr;", "swizzle-of-scalar", "rr", "p = vec2(s + s);"),
        ("420", "s = s.x;", "scalar-swizzle", "x", "s = s;"),
    ] {
        let compiled = compile(Vertex, &in_main(version, wrong));
        assert_eq!(
            (compiled.codes(), compiled.sources.text(compiled.diagnostics[0].span)),
            (vec![code], letters)
        );
        assert_eq!(compiled.fixed(), in_main(version, right));
    }
}

#[test]
fn doubles_follow_the_same_rules_where_they_exist() {
    check(
        Vertex,
        "#version 400
        dvec2 d2; dvec3 d3; double d = 1.5lf;
        void main() {
            d3.xy = d2.yx;
            d2.xyxyx; //~ swizzle-too-long
            d3.w; //~ swizzle-out-of-range
            d3.xy = dvec3(1.0); //~ swizzle-lane-count
            d.xxxx; //~ swizzle-of-scalar
        }",
    );
    check(
        Vertex,
        "#version 330\n#extension GL_ARB_gpu_shader_fp64 : enable\ndvec4 d = dvec2(1.0lf).xyyx;",
    );
    check(Vertex, "#version 330\ndvec2 d; //~ needs-version");
    check(Vertex, "#version 320 es\ndouble d; //~ needs-version");
    check(
        Vertex,
        "#version 130\n#extension GL_ARB_shading_language_420pack : enable\nvec2 v = (1.0).xx; //~ scalar-swizzle",
    );
}

#[test]
fn the_usual_idioms_compile() {
    check(Fragment, "#version 300 es
        precision highp float;
        uniform vec3 res, c; uniform vec4 clip, values; uniform mat4 model; uniform float a, seed, delay;
        out vec4 colour;
        void main() {
            vec2 uv = gl_FragCoord.xy / res.xy;
            vec3 p = mat3(model) * (clip.xyz / clip.w) + model[3].xyz + values.xxx;
            colour = vec4(c * a, a) + vec4(uv, seed, delay);
            colour.xy = colour.yy;
            colour.wx = p.zy;
        }");
}
