//! Seeded random vertex and fragment shaders, with something for each lint and for `pack` to change.

use fastrand::Rng;
use swizzle_core::{LetterSet, Swizzle};

pub struct Pair {
    pub vertex: String,
    pub fragment: String,
    /// The members of the block `Data`, each with its width.
    pub members: Vec<(String, u8)>,
}

struct Varying {
    name: String,
    width: u8,
    interpolation: &'static str,
    is_integer: bool,
}

fn float_type(width: u8) -> String {
    if width == 1 { "float".into() } else { format!("vec{width}") }
}

impl Varying {
    fn ty(&self) -> String {
        match (self.is_integer, self.width) {
            (true, 1) => "int".into(),
            (true, width) => format!("ivec{width}"),
            (false, width) => float_type(width),
        }
    }
}

struct Generator {
    random: Rng,
    /// The floats and vectors that can be read, with their widths.
    values: Vec<(String, u8)>,
}

impl Generator {
    fn swizzle(&mut self, from: u8, to: u8) -> String {
        let set = [LetterSet::Xyzw, LetterSet::Rgba, LetterSet::Stpq][self.random.usize(..3)];
        let swizzle =
            Swizzle::from_lanes((0..to).map(|_| self.random.u8(..from)).collect::<Vec<_>>());
        swizzle.map_or(String::new(), |it| format!(".{}", it.spelled(set)))
    }

    /// A value of `width` lanes, read in one of the many ways that there are.
    fn read(&mut self, width: u8) -> String {
        let (name, own) = self.values[self.random.usize(..self.values.len())].clone();
        match self.random.u8(..6) {
            0 if own == width => name,
            1 if own > 1 => format!("{name}{}{}", self.swizzle(own, 3), self.swizzle(3, width)),
            2 if own > 1 => format!(
                "{}({})",
                float_type(width),
                (0..width)
                    .map(|_| format!("{name}{}", self.swizzle(own, 1)))
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
            3 if own > 1 => format!("{}({name}[{}])", float_type(width), self.random.u8(..own)),
            4 => format!("({name}){}", self.swizzle(own, width)),
            _ => format!("{name}{}", self.swizzle(own, width)),
        }
    }

    fn sum(&mut self, width: u8) -> String {
        format!("{} * 0.{} + {}", self.read(width), self.random.u8(1..10), self.read(width))
    }

    fn write(&mut self, varying: &Varying) -> String {
        let (name, width, value) = (&varying.name, varying.width, self.sum(varying.width));
        match self.random.u8(..4) {
            _ if varying.is_integer => format!("{name} = {}(9.0 * ({value}));", varying.ty()),
            0 => format!("copy({value}, {name});"),
            1 if width > 1 => {
                format!("{name} = {value}; {name}.yx += {}; // swapped", self.read(2))
            }
            2 => format!(
                "{name} = {value}; {{ {} {name} = {}; gl_Position.z += 1e-6 * length({name}); }}",
                float_type(width),
                self.read(width)
            ),
            _ => format!("{name} = {value};"),
        }
    }
}

pub fn generate(seed: u64) -> Pair {
    let mut random = Rng::with_seed(seed);
    let members: Vec<_> = (0..random.usize(2..8))
        .map(|at| (format!("m{at}"), [1, 1, 2, 3, 3, 4][random.usize(..6)]))
        .collect();
    let varying = |at| {
        let interpolation = ["", "", "", "flat ", "flat ", "noperspective "][random.usize(..6)];
        Varying {
            name: format!("v{at}{}", ["", "Color", "_uv"][random.usize(..3)]),
            width: random.u8(1..5),
            interpolation,
            is_integer: interpolation == "flat " && random.bool(),
        }
    };
    let varyings: Vec<_> = (0..3 + seed as usize % 7).map(varying).collect();
    let (is_placed, prefix) = (random.bool(), if random.bool() { "data." } else { "" });
    let head = |direction: &str| {
        let fields: String = members
            .iter()
            .map(|(name, width)| format!("    {} {name}; // {name}\n", float_type(*width)))
            .collect();
        let declaration = |(at, it): (usize, &Varying)| {
            let location =
                if is_placed { format!("layout(location = {at}) ") } else { String::new() };
            format!("{location}{}{direction} {} {};\n", it.interpolation, it.ty(), it.name)
        };
        let declarations: String = varyings.iter().enumerate().map(declaration).collect();
        format!(
            "#version 430\nlayout(std140, binding = 0) readonly buffer Data {{\n{fields}}} {};\n{declarations}",
            prefix.trim_end_matches('.')
        )
    };
    let data = || members.iter().map(|(name, width)| (format!("{prefix}{name}"), *width));
    let mut generator = Generator {
        random,
        values: data().chain(vec![("piglit_vertex".to_owned(), 4); members.len()]).collect(),
    };
    let copies: String = (1..5)
        .map(float_type)
        .map(|ty| format!("void copy({ty} from, out {ty} to) {{ to = from; }}\n"))
        .collect();
    let writes: String =
        varyings.iter().map(|it| format!("    {}\n", generator.write(it))).collect();
    // A `w` that varies makes the kinds of interpolation differ.
    let position = "piglit_vertex * (2.0 + piglit_vertex.x)";
    let vertex = format!(
        "{}in vec4 piglit_vertex;\n{copies}void main() {{\n    gl_Position = {position};\n{writes}}}\n",
        head("out")
    );
    let as_floats = |it: &Varying| {
        (
            if it.is_integer {
                format!("{}({})", float_type(it.width), it.name)
            } else {
                it.name.clone()
            },
            it.width,
        )
    };
    let mut terms = String::new();
    for value in data().chain(varyings.iter().map(as_floats)) {
        generator.values = vec![value];
        terms += &format!("    sum += {};\n", generator.sum(4));
    }
    let fragment = format!(
        "{}out vec4 result;\nvoid main() {{\n    vec4 sum = vec4(0.0);\n{terms}    result = 0.5 + 0.5 * sin(sum);\n}}\n",
        head("in")
    );
    Pair { vertex, fragment, members }
}
