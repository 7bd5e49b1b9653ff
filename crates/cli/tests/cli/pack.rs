//! `pack`, and `check --link`.

use serde_json::Value;

use super::*;

/// A pair in which `@` is `out` in the vertex shader and `in` in the fragment shader.
fn pair(declarations: &str, vertex: &str, fragment: &str) -> Project {
    let text = |direction, body| {
        format!(
            "#version 450\n{}\nvoid main() {{ {body} }}\n",
            declarations.replace('@', direction)
        )
    };
    Project::new(&[("a.vert", &text("out", vertex)), ("a.frag", &text("in", fragment))])
}

impl Project {
    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap().replace("#version 450\n", "")
    }

    /// Packs the folder, and sees that packing again changes nothing.
    #[track_caller]
    fn pack(&self, options: &str) -> Value {
        let [first, second] =
            [(); 2].map(|()| self.run(format!("pack --write --format json . {options}").trim()));
        assert_eq!(
            (first.status, &second.json()["diff"]),
            (0, &Value::from("")),
            "{}",
            first.stderr
        );
        first.json()
    }
}

#[test]
fn small_varyings_share_one_slot() {
    let project = pair(
        "@ vec2 uv; // where\n@ float seed, delay;\n@ vec4 colour;\nvoid set(out float to) {}",
        "uv.ts = vec2(seed); set(delay); { float seed; seed++; }",
        "uv[1] + (uv).y + seed * delay;",
    );
    assert_eq!(project.pack("")["varyings"][0]["after"]["locations"], 2);
    let head =
        "vec4 uv_seed_delay; // where\n@ vec4 colour;\nvoid set(out float to) {}\nvoid main() {";
    let expected =
        |direction, body| format!("{direction} {} {body} }}\n", head.replace('@', direction));
    assert_eq!(
        project.text("a.vert"),
        expected(
            "out",
            "uv_seed_delay.ts = vec2(uv_seed_delay.z); set(uv_seed_delay.w); { float seed; seed++; }"
        )
    );
    assert_eq!(
        project.text("a.frag"),
        expected(
            "in",
            "uv_seed_delay.xy[1] + (uv_seed_delay.xy).y + uv_seed_delay.z * uv_seed_delay.w;"
        )
    );
}

#[test]
fn only_like_is_mixed_with_like_and_locations_are_kept() {
    let project = pair(
        "layout(location = 1) @ float a;\nlayout(location = 2) flat @ float b;\nlayout(location = 3) flat @ int c;\nlayout(location = 0) @ vec2 d;\nfloat d_a;",
        "",
        "",
    );
    project.pack("");
    let expected = "layout(location = 0) in vec3 d_a2;\nlayout(location = 2) flat in float b;\nlayout(location = 3) flat in int c;\nfloat d_a;";
    assert!(project.text("a.frag").starts_with(expected), "{}", project.text("a.frag"));
}

#[test]
fn what_cannot_be_rewritten_safely_is_left_with_the_reason() {
    for (declarations, body, reason) in [
        ("@ float a, b;\n#define A a", "", "inside a macro"),
        ("@ float a, b;\n#define ID(x) x", "ID(a);", "inside a macro"),
        ("@ float a, b;\n#ifdef MORE\nfloat f() { return a; }\n#endif", "", "inactive `#if`"),
        ("#ifndef LESS\n@ float a;\n#endif\n@ float b;", "", "under an `#if`"),
        ("@ float a, b;\n#include \"use.inc\"", "", "include use.inc"),
        ("@ float a, b;\nprecise a, b;", "", "statement of its own"),
        ("@ float a, b;", "interpolateAtCentroid(a);", "interpolateAt"),
        (
            "layout(std140) uniform B { float a; vec4 b;\n#if 1\nfloat c;\n#endif\n};",
            "",
            "directives",
        ),
        (
            "layout(std140) uniform B { float a; layout(offset = 16) vec4 b; float c; };",
            "",
            "`offset`",
        ),
    ] {
        let project = pair(declarations, "", body);
        project.write("use.inc", "float f() { return a; }");
        let report = project.pack("");
        assert!(
            report["diff"] == "" && report["left_alone"].to_string().contains(reason),
            "{reason}: {report}"
        );
    }
}

const BLOCK: &str = "layout(std140, binding = 0) uniform Light {
    // Where it is.
    vec3 position;
    vec3 direction, colour; /* linear */
    float radius; // metres
    float angle;
    float power;
} light;";

#[test]
fn members_move_with_their_comments_in_every_file() {
    let project = pair(BLOCK, "", "");
    project.write(
        "other/b.comp",
        format!("#version 450\n{BLOCK}\nvoid main() {{}}").replace('\n', "\r\n"),
    );
    let block = &project.pack("")["blocks"][0];
    assert_eq!(
        [
            &block["old_size"],
            &block["new_size"],
            &block["members"][1]["old_offset"],
            &block["members"][1]["new_offset"]
        ],
        [64, 48, 44, 12]
    );
    let packed = "{\n    // Where it is.\n    vec3 position;\n    float radius; // metres\n    vec3 direction;\n    float angle;\n    vec3 colour; /* linear */\n    float power;\n}";
    assert!(
        project.text("a.vert").contains(packed) && project.text("a.frag").contains(packed),
        "{}",
        project.text("a.vert")
    );
    assert!(project.text("other/b.comp").contains(&packed.replace('\n', "\r\n")));
}

#[test]
fn fusing_leaves_three_vec4_and_no_padding() {
    let project = pair(BLOCK, "light.position.zx * light.angle;", "light.colour * light.radius;");
    project.pack("--fuse");
    let block = &project.run("layout --format json a.frag").json()[0];
    assert_eq!(
        (&block["size"], &block["padding"], block["members"].as_array().unwrap().len()),
        (&48.into(), &0.into(), 3)
    );
    assert!(project.text("a.vert").contains("light.position_angle.zx * light.position_angle.w;"));
    assert!(project.text("a.frag").contains("light.colour_radius.xyz * light.colour_radius.w;"));
}

#[test]
fn a_buffer_or_an_interface_that_others_may_share_stays() {
    let project = pair(&format!("{BLOCK}\n@ float a, b;"), "", "");
    project.write("shadow.vert", "#version 450\nlayout(std140, binding = 0) uniform Light { vec3 position; };\nvoid main() {}");
    project.write("toon.frag", "#version 450\nin float a;\nvoid main() { a; }");
    let report = project.pack("");
    assert_eq!(
        (&report["diff"], report["left_alone"].as_array().unwrap().len()),
        (&"".into(), 2),
        "{report}"
    );
}

#[test]
fn nothing_is_written_unasked_or_beside_a_file_that_cannot_be() {
    let project = pair("@ float a, b;", "", "");
    let before = project.read("a.frag");
    assert!(project.run("pack a.vert a.frag").text().contains("+in vec2 a_b;"));
    project.write("a.vert", [&project.read("a.vert")[..], b"// caf\xe9"].concat());
    assert_eq!(project.run("pack --write a.vert a.frag").status, 2);
    assert_eq!(project.read("a.frag"), before);
}

#[test]
fn shaders_in_a_script_are_packed_where_they_stand() {
    let script = |varyings: &str, a: &str, b: &str| {
        format!(
            "new THREE.ShaderMaterial({{\n  vertexShader: `\n    {varyings}\n    void main() {{ {a} = uv; {b} = 1.0; }}`,\n  fragmentShader: '{varyings} void main() {{ gl_FragColor = vec4({a}, {b}, 1.0); }}',\n}});"
        )
    };
    let project = Project::new(&[(
        "a.js",
        &script("varying vec2 vUv; varying float vFade;", "vUv", "vFade"),
    )]);
    project.pack("");
    assert_eq!(
        project.text("a.js").replace(";  ", "; ").replace("; \n", ";\n"),
        script("varying vec3 vUv_vFade;", "vUv_vFade.xy", "vUv_vFade.z")
    );
}

#[test]
fn stages_are_linked_only_when_asked() {
    let project = pair("", "", "");
    project.write("a.frag", "#version 450\nin float gone;\nvoid main() { gone; }");
    assert_eq!(project.check("."), NOTHING);
    assert_eq!(project.check("--link ."), ["a.frag:2 error missing-varying"]);
}

#[test]
fn one_block_name_at_two_bindings_shows_a_vulkan_program() {
    let project = pair("layout(binding = 0) uniform UBO { mat4 m; };", "", "");
    project.write(
        "a.frag",
        "#version 450\nlayout(binding = 1) uniform UBO { float x; };\nvoid main() {}",
    );
    assert_eq!(project.check("--link ."), NOTHING);
    assert_eq!(project.check("--link --target-env opengl ."), ["a.frag:2 error uniform-mismatch"]);
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_all_the_files_changed_or_none_and_no_stray() {
    const FILES: usize = 600;
    let project = Project::new(&[]);
    let old =
        "#version 450\nlayout(std140) uniform B { float a; vec4 b; float c; };\nvoid main() {}";
    let names: Vec<_> = (0..FILES).map(|number| format!("s{number}.comp")).collect();
    let entries = || std::fs::read_dir(project.path("")).unwrap().count();
    // The signal may come too late to matter, and then proves nothing.
    for _ in 0..20 {
        for name in &names {
            project.write(name, old);
        }
        // Started beforehand, it needs no time to send the signal.
        let mut sender = Command::new("sh");
        sender.args(["-c", "read process && kill -INT $process"]).stdin(Stdio::piped());
        let mut sender = sender.spawn().unwrap();
        let mut pack = project.command("pack --write .").stdout(Stdio::null()).spawn().unwrap();
        // New texts are put beside the old ones first.
        while entries() == FILES && pack.try_wait().unwrap().is_none() {}
        if pack.try_wait().unwrap().is_none() {
            use std::io::Write;
            writeln!(sender.stdin.as_ref().unwrap(), "{}", pack.id()).unwrap();
        }
        sender.wait().unwrap();
        let status = pack.wait().unwrap();
        let changed = names.iter().filter(|name| project.read(name) != old.as_bytes()).count();
        assert!(changed == 0 || changed == FILES, "{changed} files are changed");
        assert_eq!(entries(), FILES);
        if std::os::unix::process::ExitStatusExt::signal(&status).is_some() {
            return;
        }
    }
    panic!("no signal came while the files were being written");
}
