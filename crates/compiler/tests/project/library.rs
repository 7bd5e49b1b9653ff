//! The calls that the manual of the library shows.

use std::path::Path;

use swizzle_compiler::{Colors, Error, FileSystem, Settings, Target, rewrite};

use crate::{Folder, has};

const DOUBTFUL: &str =
    "#version 450\nlayout(location = 0) out vec4 color;\nvoid main() { color = color.x.xxxx; }\n";

#[test]
fn a_build_gives_bytes_or_the_errors() {
    let folder = Folder::new(&[("a.frag", DOUBTFUL)]);
    let target = Some(Target::Vulkan { minor: 2 });
    let mut compiler = folder.compiler_with(Settings { target, ..Settings::default() });
    let products = compiler.build("a.frag", None).unwrap().into_products().unwrap();
    assert_eq!(products[0].bytes[..8], [3, 2, 0x23, 7, 0, 5, 1, 0]);
    compiler.set_text("a.frag", DOUBTFUL.replace("x.xxxx", "xg"));
    let error = compiler.build("a.frag", None).unwrap().into_products().unwrap_err();
    assert!(matches!(&error, Error::Input(text) if text.contains("a.frag:3")), "{error}");
    assert!(compiler.build("absent.frag", None).is_err());
}

#[test]
fn several_paths_are_linked_and_an_include_is_read_once_until_a_refresh() {
    let folder = Folder::new(&[
        ("a.vert", "#version 330\n#include \"out.glsl\"\nvoid main() { gl_Position = vec4(0); }"),
        ("b.frag", "#version 330\nin vec2 uv;\nout vec2 color;\nvoid main() { color = uv; }"),
        ("out.glsl", "out vec3 uv;"),
    ]);
    let mut compiler = folder.compiler();
    let analysis = compiler.analyze(&["b.frag", "a.vert"]).unwrap();
    assert_eq!(analysis.dependencies(), ["a.vert", "b.frag", "out.glsl"].map(Path::new));
    assert_eq!(analysis.findings().map(|it| it.place.line).collect::<Vec<_>>(), [2]);
    has(&analysis.render(Colors::Off), &["in vec2 uv;"]);
    folder.write("out.glsl", "out vec2 uv;");
    assert!(compiler.analyze(&["b.frag", "a.vert"]).unwrap().has_errors());
    compiler.refresh();
    assert!(!compiler.analyze(&["b.frag", "a.vert"]).unwrap().has_errors());
}

#[test]
fn the_inputs_of_a_folder_are_fixed_through_the_file_system() {
    let folder = Folder::new(&[("s/a.frag", DOUBTFUL), ("s/notes.txt", ""), ("s/.b.frag", "")]);
    let compiler = folder.compiler();
    let (inputs, failures) = compiler.find_inputs(&["s".into()]);
    assert_eq!((inputs.len(), failures.len()), (1, 0));
    rewrite::write_all(&compiler.fixes(&[&inputs[0].path]).unwrap()).unwrap();
    let fixed = DOUBTFUL.replace("color.x.xxxx", "vec4(color.x)");
    assert_eq!(String::from_utf8(folder.0.read("s/a.frag".as_ref()).unwrap()).unwrap(), fixed);
}

#[test]
fn reflection_is_typed_data() {
    use swizzle_compiler::reflection::{ArrayLength, ResourceKind};
    let text = "#version 450\nlayout(binding = 3) uniform U { vec4 a; } u[2];\nvoid main() {}";
    let folder = crate::Folder::new(&[("a.vert", text), ("b.vert", "void main() { oops; }")]);
    let resource = folder.compiler().reflect("a.vert").unwrap().resources.remove(0);
    assert_eq!((resource.kind, resource.binding), (ResourceKind::UniformBuffer, Some(3)));
    assert_eq!(resource.array, [ArrayLength::Fixed(2)]);
    assert_eq!(resource.block.unwrap().record.fields[0].name, "a");
    assert!(folder.compiler().reflect("b.vert").unwrap_err().to_string().contains("oops"));
}
