//! The stage, the version and the target follow from evidence.

use swizzle_compiler::{Settings, Stage, Target, Version};

use crate::{Folder, NOTHING, errors, has};

const VULKAN: Target = Target::Vulkan { minor: 4 };

fn chosen(folder: &Folder, path: &str) -> (Option<Stage>, Target) {
    let language = folder.compiler().analyze(&[path]).unwrap().shaders[0].module.language;
    (language.stage, language.target)
}

#[test]
fn comments_and_inactive_text_are_no_evidence() {
    let text = "#version 450\n// gl_Position, push_constant\n#if 0\n#pragma shader_stage(vertex)\n\
                layout(set = 1) uniform sampler s;\n#endif\nvoid main() { discard; }\n";
    let folder = Folder::new(&[("a.glsl", text)]);
    assert_eq!(chosen(&folder, "a.glsl"), (Some(Stage::Fragment), Target::OpenGl));
}

#[test]
fn the_active_half_of_a_file_gives_its_stage() {
    let text = "#version 450\n#ifdef VERTEX\nvoid main() { gl_Position = vec4(0); }\n#else\n\
                layout(location = 0) out vec4 color;\nvoid main() { color = gl_FragCoord; }\n#endif\n";
    let folder = Folder::new(&[("a.glsl", text)]);
    assert_eq!(chosen(&folder, "a.glsl").0, Some(Stage::Fragment));
    folder.write("swizzle.toml", "define.VERTEX = true");
    assert_eq!(chosen(&folder, "a.glsl").0, Some(Stage::Vertex));
}

#[test]
fn a_stage_that_nothing_shows_is_not_guessed() {
    let folder = Folder::new(&[("a.glsl", "#version 450\nvoid main() {}\n")]);
    assert_eq!(errors(&folder.check("a.glsl")), NOTHING);
    let build = folder.compiler().build("a.glsl", None).unwrap();
    assert_eq!(build.analysis.findings().map(|it| it.code).collect::<Vec<_>>(), ["unknown-stage"]);
    assert!(build.products.is_empty());
}

#[test]
fn a_pragma_beats_the_name_and_has_to_make_sense() {
    let with = |pragmas: &str| format!("#version 450\n{pragmas}\nvoid main() {{}}\n");
    let folder = Folder::new(&[
        ("a.frag", &with("#pragma shader_stage(vertex)")),
        ("b.frag", &with("#pragma shader_stage(vortex)")),
        ("c.frag", &with("#pragma shader_stage(vertex)\n#pragma shader_stage(compute)")),
    ]);
    assert_eq!(chosen(&folder, "a.frag").0, Some(Stage::Vertex));
    assert_eq!(errors(&folder.check(".")), ["b.frag:2", "c.frag:3"]);
}

#[test]
fn one_name_of_the_other_target_is_the_mistake() {
    let folder = Folder::new(&[
        (
            "gl/a.vert",
            "#version 330\nuniform mat4 a;\nuniform mat4 b;\nin vec4 p;\nvoid main() {\n\
             gl_Position = a * b * p * float(gl_VertexIndex);\n}\n",
        ),
        (
            "vk/a.vert",
            "#version 450\nlayout(push_constant) uniform P { vec4 p; };\nvoid main() {\n\
             gl_Position = p * float(gl_VertexID);\n}\n",
        ),
    ]);
    assert_eq!(errors(&folder.check(".")), ["gl/a.vert:6", "vk/a.vert:4"]);
}

#[test]
fn a_shader_that_shows_no_target_takes_that_of_its_neighbours() {
    let plain = "#version 450\nvoid main() {}\n";
    let vulkan = "#version 450\nlayout(push_constant) uniform P { vec4 p; };\nvoid main() {}\n";
    let opengl = "#version 450\nuniform vec4 p;\nvoid main() {}\n";
    let folder = Folder::new(&[
        ("mixed/a.frag", plain),
        ("mixed/a.vert", vulkan),
        ("mixed/b.frag", plain),
        ("mixed/c.frag", opengl),
        ("pure/a.vert", vulkan),
        ("pure/b.frag", plain),
    ]);
    let targets = ["mixed/a.frag", "mixed/b.frag", "pure/b.frag"].map(|it| chosen(&folder, it).1);
    assert_eq!(targets, [VULKAN, Target::OpenGl, VULKAN]);
}

#[test]
fn the_default_version_yields_to_a_stated_one() {
    let folder = Folder::new(&[
        ("swizzle.toml", "default-std = 450"),
        ("a.frag", "void main() {}\n"),
        ("b.frag", "#version 330\nvoid main() {}\n"),
    ]);
    let version = |settings: Settings, path: &str| {
        let analysis = folder.compiler_with(settings).analyze(&[path]).unwrap();
        analysis.shaders[0].module.language.version.number
    };
    assert_eq!(["a.frag", "b.frag"].map(|it| version(Settings::default(), it)), [450, 330]);
    let forced = Settings { version: Some(Version::DESKTOP_460), ..Settings::default() };
    assert_eq!(version(forced, "b.frag"), 460);
}

#[test]
fn each_choice_is_explained_with_its_place() {
    let folder = Folder::new(&[
        ("a.frag", "#version 450\n#include \"p.glsl\"\n#ifdef X\nint x;\n#endif\nvoid main() {}\n"),
        ("p.glsl", "\nlayout(push_constant) uniform P { vec4 p; };\n"),
    ]);
    has(
        &folder.check(".").explanation,
        &[
            "fragment shader, because the file's name says so",
            "GLSL 4.50, because a.frag:1 has `#version 450`",
            "Vulkan 1.4, because p.glsl:2 has `push_constant`",
            "not checked: the branch `#ifdef X` at a.frag:3",
            "p.glsl: checked as a part of a.frag",
        ],
    );
}

#[test]
fn a_vulkan_shader_can_ask_for_its_stage() {
    let text = "#version 450\nlayout(push_constant) uniform P { vec4 p; };\n\
                #ifndef GL_VERTEX_SHADER\n#error\n#endif\nvoid main() {}\n";
    let folder = Folder::new(&[("a.vert", text), ("b.frag", text)]);
    assert_eq!(errors(&folder.check(".")), ["b.frag:4"]);
}

#[test]
fn the_line_after_a_comment_in_a_legacy_encoding_is_kept() {
    // In Shift-JIS, GBK and Big5, the last byte of a character may be that of a backslash.
    for character in [b"\x95\x5c", b"\xd5\x5c", b"\xb3\x5c"] {
        let folder = Folder::new(&[]);
        let (before, after) =
            (b"#version 450\n// ", b"\nfloat kept;\nvoid main() { kept = 1.; }\n");
        folder.write("a.frag", [&before[..], character, after].concat());
        assert_eq!(errors(&folder.check(".")), NOTHING);
    }
    let continued = "#version 450\n// \\\nfloat lost;\nvoid main() { lost = 1.; }\n";
    assert_eq!(errors(&Folder::new(&[("a.frag", continued)]).check(".")), ["a.frag:4"]);
}
