//! What has to come through the optimizer with its meaning.

use super::*;

fn build_with(declarations: &str, body: &str, options: Options) -> Program {
    try_build(&source(declarations, body), Stage::Fragment, Target::Vulkan { minor: 2 }, options)
        .unwrap()
}

#[test]
fn the_interface_stays_as_declared_and_unused_private_things_go() {
    let declarations = "layout(binding = 3) uniform U { float unused; };
        layout(constant_id = 7) const int K = 1; float table[9]; void dead() { table[n] = 1.0; }";
    let body = "bool b = true; b = !b; if (b) dead();";
    let (plain, optimized) = (
        build_with(declarations, body, Options::default()),
        build_with(declarations, body, OPTIMIZED),
    );
    for decoration in [
        Decoration::Location,
        Decoration::Binding,
        Decoration::Offset,
        Decoration::SpecId,
        Decoration::Flat,
    ] {
        let [mut before, mut after] = [&plain, &optimized].map(|it| it.decorations(decoration));
        before.sort();
        after.sort();
        assert!(!before.is_empty() && before == after, "{decoration:?}");
    }
    assert_eq!(
        [Op::Function, Op::TypeArray, Op::TypeBool].map(|op| optimized.count(op)),
        [1, 0, 0]
    );
}

#[test]
fn specialization_constants_are_not_folded() {
    assert_counts(
        "layout(constant_id = 0) const int K = 2;",
        &[
            ("int a = K; a += 1; i = a;", "IAdd", 1),
            ("if (K > 1) i = 1; else f = 2.0;", "Store", 2),
            ("[[unroll]] for (int k = 0; k < K; k++) f += 1.0;", "LoopMerge", 1),
        ],
    );
}

#[test]
fn precise_and_relaxed_operations_keep_their_marks_and_are_not_merged_with_others() {
    let precise = dump(
        "float mul(float a, float b) { precise float c = a * b * 1.0; return c; }",
        "f = mul(v.x, v.y); o.x = v.x * v.y;",
    );
    assert_eq!([count_in(&precise, "FMul"), precise.matches("[PRECISE]").count()], [3, 2]);
    let relaxed = dump("", "mediump float a = v.x, b = a * a; o.x = b; f = v.x * v.x;");
    assert_eq!(count_in(&relaxed, "FMul"), 2, "{relaxed}");
    assert!(instructions(&relaxed).any(|it| it.contains("FMul") && !it.contains("RELAXED")));
}

#[test]
fn with_an_invariant_output_floats_are_left_to_the_driver() {
    let text = "#version 450\ninvariant gl_Position;
        void main() { float a = 0.1; a *= 3.0; gl_Position = vec4(a); }";
    assert_eq!(count_in(&dump_with(text, Stage::Vertex, OPTIMIZED), "FMul"), 1);
}

#[test]
fn a_non_uniform_index_stays_marked_through_inlining() {
    let declarations = "layout(binding = 0) uniform sampler2D maps[];
        vec4 look(int k) { return texture(maps[nonuniformEXT(k)], v.xy); }";
    let dump = dump(declarations, "o = texture(maps[n], v.xy) + look(n);");
    let marked = |name| {
        instructions(&dump).filter(|it| it.contains(name) && it.contains("NON_UNIFORM")).count()
    };
    assert_eq!([marked("CopyObject"), marked("AccessChain"), marked("Load")], [1, 1, 1], "{dump}");
}

#[test]
fn derivatives_and_subgroup_operations_stay_in_their_control_flow() {
    assert_counts(
        "layout(binding = 0) uniform sampler2D map;",
        &[
            ("f = dFdx(v.x) + dFdx(v.x);", "DPdx", 1),
            ("float a; do a = dFdx(v.x); while (a > f); f = a + dFdx(v.x);", "DPdx", 2),
            ("vec4 a = v; if (n > 0) a = texture(map, v.xy); o = a;", "SelectionMerge", 1),
            ("i = subgroupAdd(n); if (n > 0) f = subgroupAdd(n);", "GroupNonUniformIAdd", 2),
            ("int a = 0; if (n > 0) a = subgroupAdd(n); i = a;", "SelectionMerge", 1),
        ],
    );
}

#[test]
fn unknown_instructions_go_through_untouched() {
    let declarations = "spirv_instruction(id = 6999) int odd(int a, spirv_literal int b, spirv_by_reference int c);
        spirv_instruction(id = 128) int add(int a, int b);";
    let expected = [
        "%1: pointer = Variable 7",
        "Store %1 4",
        "%3: i32 = Foreign 6999 3 4294967295 %1",
        "%4: i32 = Foreign 128 1 2",
        "%5: i32 = Load %1",
        "Store @i %5",
    ];
    assert_code(declarations, "int a = 2, c = 4; a++; odd(a, -1, c); add(1, 2); i = c;", &expected);
}

#[test]
fn types_and_decorations_that_fit_no_grammar_go_through_too() {
    let declarations = "#define ODD spirv_type(id = 23, 99999999, 4)
        layout(binding = 0) uniform ODD odd; layout(binding = 1) uniform spirv_type(id = 28) bare;
        layout(location = 3) spirv_decorate(46, 88888888) in float marked;";
    let program = build_with(declarations, "f = marked;", OPTIMIZED);
    assert!(program.all(Op::TypeVector).any(|it| it[1..] == [99_999_999, 4]));
    assert!(program.all(Op::TypeArray).any(|it| it.len() == 1));
    assert_eq!(program.decorations(Decoration::AlignmentId), [88_888_888]);
}

#[test]
fn lines_stay_with_their_instructions() {
    let text = "#version 450\nlayout(location = 0) in float x;\nlayout(location = 0) out float y;
        float wave(float a) {
            return sin(a);
        }
        void main() {
            float a = wave(x);
            y = cos(a);
        }";
    let options = Options { debug: DebugInformation::Source, ..OPTIMIZED };
    let program = try_build(text, Stage::Fragment, VULKAN, options).unwrap();
    let mut line = 0;
    let mut lines = Vec::new();
    for (op, operands) in &program.0 {
        match op {
            Op::Line => line = operands[1],
            Op::Load | Op::ExtInst | Op::Store => lines.push(line),
            _ => {}
        }
    }
    assert_eq!((lines, program.count(Op::Function)), (vec![8, 5, 9, 9], 1));
}
