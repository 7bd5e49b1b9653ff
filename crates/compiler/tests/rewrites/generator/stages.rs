//! The text of each stage, and of the includes that they share.

use super::buffers::View;
use super::values::{Guard, Value, float_type, guarded};
use super::{Api, Generator};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Vertex,
    Geometry,
    Fragment,
}

fn with_include_guard(name: &str, text: &str) -> String {
    format!("#ifndef {name}_GLSL\n#define {name}_GLSL\n{text}#endif\n")
}

/// The line with which the shader at `path` includes one of the shared files.
fn include(path: &str, name: &str) -> String {
    format!("#include \"{}include/{name}.glsl\"\n", "../".repeat(path.matches('/').count() - 1))
}

impl Generator {
    pub fn add_shared_includes(&mut self) {
        let mut common = String::new();
        for width in 1..=4 {
            let ty = float_type(width);
            let lanes = ["v.x", "v.y * 2.0", "v.z * 3.0", "v.w * 5.0"][..width].join(" + ");
            let lanes = if width == 1 { "v" } else { &lanes };
            common += &format!(
                "#ifdef WIDE\n#define Lanes{width} vec4\n#else\n#define Lanes{width} {ty}\n#endif\n\
                 float total({ty} v) {{ return {lanes}; }}\n"
            );
        }
        self.add_file("shaders/include/common.glsl", with_include_guard("COMMON", &common));
        // Each includer declares `tone`, as a `vec3` or as a `vec4`.
        let tone = "float toned(vec2 own) { return total(tone.xyz) + total(own.xy); }\n";
        self.add_file("shaders/include/tone.glsl", tone.into());
    }

    /// Returns its path.
    pub fn add_stage(
        &mut self,
        stage: Stage,
        stem: &str,
        inputs: &[Value],
        outputs: &[Value],
        views: &[View],
    ) -> String {
        let (extension, own_declarations, ending) = match stage {
            Stage::Vertex => (
                "vert",
                "layout(location = 0) in vec4 piglit_vertex;\n",
                "    gl_Position = piglit_vertex;\n".to_owned(),
            ),
            Stage::Geometry => (
                "geom",
                "layout(triangles) in;\nlayout(triangle_strip, max_vertices = 3) out;\n",
                "    gl_Position = gl_in[corner].gl_Position;\n    EmitVertex();\n".to_owned(),
            ),
            Stage::Fragment => (
                "frag",
                "layout(location = 0) out vec4 result;\n",
                "    result = sin(vec4(1.0, 0.5, 0.25, 0.125) * sum) * 0.5 + 0.5;\n".to_owned(),
            ),
        };
        let path = format!("{stem}.{extension}");
        let mut head = "#version 450\n#extension GL_GOOGLE_include_directive : require\n"
            .to_owned()
            + &include(&path, "common")
            + own_declarations;
        let mut body = String::from("    float sum = 0.0;\n");
        if stage == Stage::Vertex {
            body += "    sum += total(piglit_vertex.xy);\n";
        }
        for view in views {
            head += &self.view_declaration(&path, view);
            let prefix = view.instance_name.as_ref().map_or(String::new(), |it| format!("{it}."));
            let reads = view.members.iter().map(|it| self.add_to_sum(it, &prefix, ""));
            body += &guarded(view.guard, reads.collect());
        }
        let (dimension, index) =
            if stage == Stage::Geometry { ("[]", "[corner]") } else { ("", "") };
        for input in inputs {
            head += &self.varying_declaration(input, "in", dimension);
            body += &self.add_to_sum(input, "", index);
        }
        if self.random.u8(..3) == 0 {
            let (ty, guard) =
                (float_type(3 + usize::from(self.random.u8(..4) == 0)), self.rare_guard());
            let tone = format!("{ty} tone = {ty}(0.5);\n{}", include(&path, "tone"));
            head += &guarded(guard, tone);
            body += &guarded(guard, "    sum += toned(vec2(0.25, 0.125));\n".into());
        }
        for output in outputs {
            head += &self.varying_declaration(output, "out", "");
            let (name, position) = (&output.name, output.position);
            let value = format!("vec4(0.1, 0.2, 0.3, 0.4) * sum * 0.{position}5");
            body += &output.lines(|ty| format!("    {name} = {ty}({value});\n"));
        }
        let main = match stage {
            Stage::Geometry => format!(
                "void emit(int corner) {{\n{body}{ending}}}\n\
                 void main() {{ emit(0); emit(1); emit(2); }}\n"
            ),
            _ => format!("void main() {{\n{body}{ending}}}\n"),
        };
        self.add_file(&path, head + &main);
        path
    }

    fn rare_guard(&mut self) -> Option<Guard> {
        (self.random.u8(..10) == 0).then(|| Guard::random(&mut self.random))
    }

    fn view_declaration(&mut self, path: &str, view: &View) -> String {
        let declaration = view.declaration(self.project.api);
        if !view.is_in_include {
            return declaration;
        }
        let name = &view.block_name;
        let text = with_include_guard(name, &declaration);
        self.add_file(&format!("shaders/include/{name}.glsl"), text);
        include(path, name)
    }

    fn varying_declaration(&self, varying: &Value, direction: &str, dimension: &str) -> String {
        let location = match self.project.api {
            Api::Vulkan => format!("layout(location = {}) ", varying.position),
            Api::OpenGl => String::new(),
        };
        varying.lines(|ty| format!("{location}{direction} {ty} {}{dimension};\n", varying.name))
    }

    /// A statement that reads `value`, which is written between `prefix` and `suffix`.
    fn add_to_sum(&mut self, value: &Value, prefix: &str, suffix: &str) -> String {
        let read = value.read(&mut self.random, &format!("{prefix}{}{suffix}", value.name));
        let guard = value.guard.or(self.rare_guard());
        guarded(guard, format!("    sum += {read};\n"))
    }
}
