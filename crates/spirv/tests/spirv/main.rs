//! What the writer emits, read back from its words. `cargo xtask conformance` validates and runs it.

mod auto_map;
mod capabilities;
mod debug;
mod disassembly;
mod extensions;
mod interface;
mod limits;
mod memory;
mod non_uniform;
mod optimizer;
mod options;
mod precise;
mod precision;
mod speculation;
mod swizzles;

use spirv::{Capability, Decoration, Op};
use swizzle_core::{MemoryIncluder, Origin, SourceMap};
use swizzle_glsl::{Module, Purpose, Stage, Target};
use swizzle_spirv::{DebugInformation, Options};

const VULKAN: Target = Target::Vulkan { minor: 0 };

/// Each instruction's opcode and operands.
#[derive(Debug, PartialEq)]
struct Program(Vec<(Op, Vec<u32>)>);

/// The front end has to accept the text.
fn check(text: &str, stage: Stage, target: Target) -> (Module, SourceMap) {
    let settings = swizzle_glsl::Options::new(Some(stage), target);
    check_with(text, &swizzle_glsl::Options { purpose: Purpose::SpirV, ..settings })
}

fn check_with(text: &str, settings: &swizzle_glsl::Options) -> (Module, SourceMap) {
    check_with_includes(text, settings, &[])
}

fn check_with_includes(
    text: &str,
    settings: &swizzle_glsl::Options,
    includes: &[(&str, &str)],
) -> (Module, SourceMap) {
    let mut sources = SourceMap::default();
    let root = sources.add("test", text, Origin::Root);
    let (module, diagnostics) =
        swizzle_glsl::compile(&mut sources, &[root], settings, &MemoryIncluder(includes));
    assert!(!diagnostics.iter().any(|it| it.is_error()), "{diagnostics:#?}");
    (module, sources)
}

/// The program, or the codes of the back end's errors.
fn try_build(
    text: &str,
    stage: Stage,
    target: Target,
    options: Options,
) -> Result<Program, Vec<&'static str>> {
    let (module, sources) = check(text, stage, target);
    write(&module, &sources, options)
}

fn write(
    module: &Module,
    sources: &SourceMap,
    options: Options,
) -> Result<Program, Vec<&'static str>> {
    let bytes = swizzle_spirv::write(module, sources, options)
        .map_err(|all| all.iter().map(|it| it.code.id).collect::<Vec<_>>())?;
    let words: Vec<u32> =
        bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect();
    assert_eq!(words[0], spirv::MAGIC_NUMBER);
    let mut rest = &words[5..];
    let next = || {
        let instruction = rest.split_off(..(*rest.first()? >> 16) as usize)?;
        Some((Op::from_u32(instruction[0] & 0xffff).unwrap(), instruction[1..].to_vec()))
    };
    Ok(Program(std::iter::from_fn(next).collect()))
}

fn build(text: &str, stage: Stage) -> Program {
    try_build(text, stage, VULKAN, Options::default()).unwrap()
}

/// A fragment shader with an input `v` and an output `o`, both `vec4`.
fn fragment(declarations: &str, body: &str) -> Program {
    let head = "#version 450\nlayout(location = 0) in vec4 v;\nlayout(location = 0) out vec4 o;";
    build(&format!("{head}\n{declarations}\nvoid main() {{ {body} }}"), Stage::Fragment)
}

impl Program {
    fn all(&self, op: Op) -> impl Iterator<Item = &[u32]> {
        self.0
            .iter()
            .filter(move |instruction| instruction.0 == op)
            .map(|instruction| &instruction.1[..])
    }

    fn count(&self, op: Op) -> usize {
        self.all(op).count()
    }

    /// The value of each such decoration, on anything, in order.
    fn decorations(&self, decoration: Decoration) -> Vec<u32> {
        let all = self
            .all(Op::Decorate)
            .map(|it| &it[1..])
            .chain(self.all(Op::MemberDecorate).map(|it| &it[2..]));
        all.filter(|it| it[0] == decoration as u32)
            .map(|it| it.get(1).copied().unwrap_or(0))
            .collect()
    }

    fn is_decorated(&self, id: u32, decoration: Decoration) -> bool {
        self.all(Op::Decorate).any(|it| it[..2] == [id, decoration as u32])
    }

    /// For each such instruction in order, whether its result has the decoration.
    fn marked(&self, op: Op, decoration: Decoration) -> Vec<bool> {
        self.all(op).map(|it| self.is_decorated(it[1], decoration)).collect()
    }

    /// The value of the decoration on the variable called `name`; 0 for one that has no value.
    fn decoration_of(&self, name: &str, decoration: Decoration) -> Option<u32> {
        let is_name = |words: &[u32]| {
            let bytes = words.iter().flat_map(|word| word.to_le_bytes());
            bytes.take_while(|&byte| byte != 0).eq(name.bytes())
        };
        let id = self.all(Op::Name).find(|it| is_name(&it[1..])).expect(name)[0];
        let found = self.all(Op::Decorate).find(|it| it[..2] == [id, decoration as u32])?;
        Some(found.get(2).copied().unwrap_or(0))
    }

    fn has(&self, capability: Capability) -> bool {
        self.all(Op::Capability).any(|it| it[0] == capability as u32)
    }
}

#[test]
fn every_sample_builds_with_and_without_debugging_information() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/shaders");
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let stage = Stage::all().find(|stage| path.extension().unwrap() == stage.suffix()).unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        for debug in [
            DebugInformation::None,
            DebugInformation::Source,
            DebugInformation::NonSemantic,
            DebugInformation::NonSemanticWithSource,
        ] {
            let program = try_build(
                &text,
                stage,
                Target::Vulkan { minor: 2 },
                Options { debug, ..Options::default() },
            )
            .unwrap();
            assert_eq!(program.count(Op::Line) > 0, debug == DebugInformation::Source, "{path:?}");
            assert_eq!(program.count(Op::Function), program.count(Op::FunctionEnd));
        }
    }
}

#[test]
fn the_high_half_of_a_product_goes_to_the_first_output() {
    let program = fragment(
        "layout(location = 1) out uint high;",
        "uint low; umulExtended(uint(v.x), 3u, high, low);",
    );
    let high =
        program.all(Op::Decorate).find(|it| it[1..] == [Decoration::Location as u32, 1]).unwrap()
            [0];
    let stored = program.all(Op::Store).find(|it| it[0] == high).unwrap()[1];
    assert_eq!(program.all(Op::CompositeExtract).find(|it| it[1] == stored).unwrap()[3], 1);
}
