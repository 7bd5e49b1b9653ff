//! `swizzle cost`: what `-O` leaves, and the lanes that the next stage never reads.

use serde_json::json;

use crate::Project;

const VERTEX: &str = "#version 330
out vec4 uv; out vec3 tint;
void main() { uv = vec4(1); tint = vec3(1); }";

fn fragment(color: &str) -> String {
    format!("#version 330\nin vec4 uv; in vec3 tint; out vec4 o;\nvoid main() {{\n{color}\n}}")
}

/// What follows `start` in each line of the report that has it.
fn lines(files: &[(&str, &str)], paths: &str, start: &str) -> Vec<String> {
    let run = Project::new(files).run(&format!("cost --format short {paths}"));
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.text().lines().filter_map(|line| Some(line.strip_prefix(start)?.to_owned())).collect()
}

fn counts(name: &str, text: &str) -> String {
    lines(&[(name, text)], name, "  after -O: ").join("\n")
}

fn unread(files: &[(&str, &str)], paths: &str) -> String {
    lines(files, paths, "  never read by ").join("\n")
}

#[test]
fn it_counts_what_is_left_of_a_shader_that_could_not_be_built() {
    let text = "precision mediump float;
        uniform sampler2D used, idle; uniform float limit; varying vec4 uv;
        void main() {
            vec4 dead = texture2D(idle, uv.xy) * sin(limit);
            gl_FragColor = texture2D(used, uv.zw) * (limit + 2.0 * 3.0);
        }";
    let report = &Project::new(&[("a.frag", text)]).run("cost --format json a.frag").json()[0];
    assert_eq!(
        report["optimized"],
        json!({ "arithmetic": 2, "shuffles": 1, "texture_reads": 1, "loops": 0, "samplers": 1 })
    );
    let text = "#version 330\nuniform float n; out float o;
        void main() { float x = 1.0; while (x < n) x += x; o = x; }";
    let expected = "2 arithmetic, 0 shuffles, 0 texture reads, 1 loop, 0 samplers";
    assert_eq!(counts("a.frag", text), expected);
}

#[test]
fn the_built_ins_of_old_glsl_are_counted() {
    let text = "void main() {
        gl_Position = ftransform(); gl_FrontColor = -gl_Color; gl_BackColor = sqrt(gl_Color);
    }";
    let expected = "3 arithmetic, 0 shuffles, 0 texture reads, 0 loops, 0 samplers";
    assert_eq!(counts("a.vert", text), expected);
}

#[test]
fn it_says_why_it_can_not_count() {
    let subroutine = "#version 400\nsubroutine void S(); subroutine(S) void f() {}
        subroutine uniform S s; void main() { s(); }";
    let script = "import { ShaderMaterial } from 'three';
        export const make = (it) => new ShaderMaterial({ fragmentShader: `void main() { ${it}; }` });";
    for (name, text, reason) in [
        ("a.glsl", "float f() { return 1.0; }", "it has no `main`"),
        ("a.frag", "void f(); void main() { f(); }", "`f` is called, and has no body"),
        ("a.frag", subroutine, "the type `subroutine` is not supported in SPIR-V"),
        ("a.js", script, "a script or the build fills in a part of it"),
    ] {
        assert_eq!(counts(name, text), format!("not counted, since {reason}"));
        let report =
            Project::new(&[(name, text)]).run(&format!("cost --format json {name}")).json();
        assert_eq!(
            [&report[0]["optimized"], &report[0]["not_counted"]],
            [&json!(null), &json!(reason)]
        );
    }
}

#[test]
fn the_next_stage_is_found_whether_or_not_it_is_named() {
    let reader = fragment("vec3 dead = tint * 2.0; o = (uv * 2.0).xyxy;");
    let files = [("a.vert", VERTEX), ("a.frag", &reader)];
    for paths in ["a.vert", "a.frag a.vert", "."] {
        assert_eq!(unread(&files, paths), "a.frag: uv.zw, tint");
    }
    assert_eq!(
        Project::new(&files).run("cost --format json a.vert").json()[0]["unread_lanes"],
        json!({
            "next_stages": ["a.frag"],
            "varyings": [{ "name": "uv", "lanes": "zw" }, { "name": "tint", "lanes": null }],
        })
    );
    let strangers = [("a.vert", VERTEX), ("b.frag", &reader)];
    assert_eq!(unread(&strangers, "."), "");
    assert_eq!(unread(&strangers, "a.vert b.frag"), "b.frag: uv.zw, tint");
}

#[test]
fn nothing_is_said_of_a_next_stage_that_is_broken_or_does_not_fit() {
    let misfit = "#version 330\nin vec4 other; out vec4 o; void main() { o = other; }";
    for reader in [&fragment("o = uv.xg;"), misfit] {
        let project = Project::new(&[("a.vert", VERTEX), ("a.frag", reader)]);
        assert_eq!(project.run("cost --format json a.vert").json()[0]["unread_lanes"], json!(null));
    }
}

#[test]
fn a_lane_is_unread_only_if_every_variant_and_partner_leaves_it() {
    let reader = fragment("#if MODE == 1\no = uv.xxxx;\n#else\no = uv.yyyy;\n#endif");
    let config = ("swizzle.toml", "[define]\nMODE = [1, 2]");
    let mut files = vec![("a.vert", VERTEX), ("a.frag", &reader), config];
    assert_eq!(unread(&files, "."), "a.frag: uv.zw, tint");
    let unpaired = fragment("o = tint.xxxx;");
    files.push(("b.frag", &unpaired));
    assert_eq!(unread(&files, "a.vert"), "a.frag or b.frag: uv.zw, tint.yz");
}

#[test]
fn locations_blocks_and_arrayed_inputs_meet_as_in_linking() {
    let vertex = "#version 450
        layout(location = 0) out vec2 low; layout(location = 0, component = 2) out vec2 high;
        layout(location = 1) out Data { vec3 normal; vec4 color; mat2 turn; } data;
        void main() {}";
    let geometry = "#version 450
        layout(triangles) in; layout(points, max_vertices = 1) out;
        layout(location = 0, component = 2) in vec2 low[];
        layout(location = 1) in Data { vec3 normal; vec4 color; mat2 turn; } given[];
        layout(location = 0) out vec2 last;
        void main() {
            last = vec2(low[2].y + given[gl_PrimitiveIDIn].color.w, given[1].turn[0].x);
            EmitVertex();
        }";
    let reader = "#version 450\nlayout(location = 0) in float x; layout(location = 0) out float o;
        layout(push_constant) uniform P { float k; }; void main() { o = x * k; }";
    assert_eq!(
        unread(&[("a.vert", vertex), ("a.geom", geometry), ("a.frag", reader)], "."),
        "a.frag: last.y\na.geom: low, high.x, data.normal, data.color.xyz"
    );
}

#[test]
fn what_is_captured_or_read_back_is_no_waste() {
    let vertex = "#version 440
        layout(xfb_offset = 0) out float kept; out vec4 uv; out vec3 tint; out float named;
        void main() { uv = vec4(1); uv *= 2.0; tint.xy = vec2(1); gl_Position = uv.xyxy; }";
    let mut files = vec![("a.vert", vertex), ("a.frag", "#version 440\nvoid main() {}")];
    assert_eq!(unread(&files, "a.vert"), "a.frag: uv.zw, tint, named");
    files.push(("a.c", "char *n = \"named\"; glTransformFeedbackVaryings(p, 1, &n, mode);"));
    assert_eq!(unread(&files, "a.vert"), "a.frag: uv.zw, tint");
}

#[test]
fn the_materials_of_a_script_pair_their_shaders() {
    let script = "import { ShaderMaterial } from 'three';
        import vertexShader from './shared.vert';
        new ShaderMaterial({ vertexShader,
          fragmentShader: `varying vec4 v; void main() { gl_FragColor = v.xxxx; }` });
        new ShaderMaterial({ vertexShader,
          fragmentShader: `varying vec4 v; void main() { gl_FragColor = v.yyyy; }` });";
    let files = [
        ("package.json", r#"{"dependencies": {"three": "*"}}"#),
        ("shared.vert", "varying vec4 v; void main() { v = vec4(position, 1.0); }"),
        ("a.js", script),
    ];
    assert_eq!(unread(&files, "shared.vert"), "a.js:4 or a.js:6: v.zw");
    assert_eq!(lines(&files, "a.js", "  never read by "), ["a.js:4 or a.js:6: v.zw"; 2]);
}

#[test]
fn the_figures_of_a_patched_material_are_of_the_whole_shader() {
    let built_in = "export const vertex = `varying vec2 own;
        void main() { gl_Position = projectionMatrix * vec4(position, 1.0); /* end */ }`;
        export const fragment = `void main() { /* end */ }`;";
    let script = "import { MeshBasicMaterial } from 'three';
        new MeshBasicMaterial().onBeforeCompile = (it) => {
          it.vertexShader = 'varying vec3 v;' + it.vertexShader.replace('/* end */', 'v = -position;');
          it.fragmentShader = 'varying vec3 v;' + it.fragmentShader.replace('/* end */', 'gl_FragColor = v.yyyy;');
        };";
    let files = [
        ("package.json", r#"{"dependencies": {"three": "*"}}"#),
        ("node_modules/three/package.json", r#"{ "name": "three", "version": "0.188.0" }"#),
        (
            "node_modules/three/src/renderers/shaders/ShaderChunk/common.glsl.js",
            "export default ``;",
        ),
        ("node_modules/three/src/renderers/shaders/ShaderLib/meshbasic.glsl.js", built_in),
        ("a.js", script),
    ];
    assert!(lines(&files, "a.js", "  after -O, the whole shader: ")[0].starts_with("2 arithmetic"));
    assert_eq!(unread(&files, "a.js"), "a.js:4: v.xz");
}
