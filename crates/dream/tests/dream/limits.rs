//! Input that is huge, deep or broken gets a verdict, on a thread's ordinary stack.

use fastrand::Rng;
use swizzle_dream::{FileKind, Options};

use crate::{asset, compile_with, complaints, formats, material};

#[test]
fn flat_chains_are_not_nesting() {
    let sum = asset(&material(&format!("m.Opacity = S{};", " + S".repeat(20_000))));
    assert_eq!(sum.graph.nodes.len(), 20_001);
    let arms: String = (0..5_000).map(|i| format!("if (S > {i}) return {i}; else ")).collect();
    let chain = asset(&format!("export float F(float S) {{ {arms}return S; }}"));
    assert_eq!(chain.graph.nodes.len(), 10_002);
    let constants: String =
        (1..5_000).map(|i| format!("static const float c{i} = c{} + 1;", i - 1)).collect();
    asset(&format!("static const float c0 = 0; {constants} export float F() {{ return c4999; }}"));
}

#[test]
fn nesting_is_refused_only_past_the_limit() {
    for (open, middle, close) in [
        ("(", "S", ")"),
        ("abs(", "S", ")"),
        ("- ", "S", ""),
        ("", "S", ".x"),
        ("UE.Abs(Input = ", "S", ")"),
        ("S > 0 ? S : ", "1", ""),
    ] {
        let nest = |depth| {
            material(&format!("m.Opacity = {}{middle}{};", open.repeat(depth), close.repeat(depth)))
        };
        assert_eq!(complaints(&nest(250)), "", "{open}");
        assert_eq!(complaints(&nest(5_000)), "dream-limit", "{open}");
    }
    for (open, close) in [
        ("{", "}"),
        ("if (S > 0) {", "}"),
        ("if (S > 0) ", ""),
        ("\n#pragma region\n", "\n#pragma endregion\n"),
    ] {
        let nest = |depth| material(&format!("{};{}", open.repeat(depth), close.repeat(depth)));
        assert_eq!(complaints(&nest(250)), "", "{open}");
        assert_eq!(complaints(&nest(5_000)), "dream-limit", "{open}");
    }
}

#[test]
fn deep_calls_of_deep_helpers_fit_the_stack() {
    let (open, close) = ("f0(".repeat(100), ")".repeat(100));
    let helpers: String = (1..60)
        .map(|i| format!("float f{i}(float x) {{ return {open}f{}(x){close}; }}", i - 1))
        .collect();
    assert_eq!(
        complaints(&format!(
            "float f0(float x) {{ return x; }} {helpers} export float F() {{ return f59(1); }}"
        )),
        "dream-limit"
    );
}

#[test]
fn what_doubles_at_each_level_is_refused() {
    let levels =
        |level: fn(usize, usize) -> String| (1..40).map(|i| level(i, i - 1)).collect::<String>();
    let helpers = levels(|i, below| {
        format!("float f{i}(float x) {{ return f{below}(x) + f{below}(x + 1); }}")
    });
    assert_eq!(
        complaints(&format!(
            "float f0(float x) {{ return x; }} {helpers} export float F() {{ return f39(1); }}"
        )),
        "dream-limit"
    );
    let structs = levels(|i, below| format!("struct s{i} {{ s{below} a, b; }};"));
    assert_eq!(
        complaints(&format!(
            "struct s0 {{ float x; }}; {structs} export float F() {{ s39 v; return 1; }}"
        )),
        "dream-limit"
    );
}

#[test]
fn what_grows_with_the_square_of_the_source_is_refused() {
    let list = |item: fn(usize) -> String| (0..2_000).map(item).collect::<String>();
    for text in [
        format!("struct S {{ {} }};", list(|i| format!("float f{i};"))),
        format!("float f({} float last) {{ return 1; }}", list(|i| format!("float p{i},"))),
        material(&format!(
            "m.Opacity = UE.Custom({} Code = \"\");",
            list(|i| format!("I{i} = S,"))
        )),
        material(
            &(list(|i| format!("float v{i} = 0;"))
                + &list(|i| format!("if (S > {i}) v{i} = S; else "))
                + ";"),
        ),
    ] {
        assert_eq!(complaints(&text), "dream-limit", "{}", &text[..99]);
    }
}

#[test]
fn too_many_tokens_are_refused_before_they_are_parsed() {
    assert_eq!(complaints(&material(&";".repeat(8_000_001))), "dream-limit");
}

#[test]
fn damaged_examples_get_a_verdict() {
    let header = include_str!("../../../../examples/dreamshader/Shared/Noise.dsh");
    let examples = [
        (FileKind::Source, include_str!("../../../../examples/dreamshader/M_Hologram.dss")),
        (FileKind::Source, include_str!("../../../../examples/dreamshader/MF_Clouds.dss")),
        (FileKind::Legacy, include_str!("../../../../examples/dreamshader/M_Faded.dsm")),
        (FileKind::Header, header),
    ];
    let mut rng = Rng::with_seed(3);
    for (kind, text) in examples.into_iter().cycle().take(4_000) {
        let mut pieces: Vec<_> =
            text.split_inclusive(|letter: char| !letter.is_alphanumeric()).collect();
        for _ in 0..rng.u8(1..4) {
            let (at, other) = (rng.usize(..pieces.len()), pieces[rng.usize(..pieces.len())]);
            pieces[at] = rng.choice(["", other, "颜", "\"", "{", "}", "(", ".", "\n#"]).unwrap();
        }
        let text = pieces.concat();
        let options =
            Options { kind, cursor: Some(rng.u32(1..text.len() as u32)), ..Options::default() };
        let (output, sources) = compile_with(&text, &options, &[("Shared/Noise.dsh", header)]);
        assert!(
            output.diagnostics.iter().all(|found| sources.location(found.span).is_some()),
            "{text}"
        );
        output.assets.iter().for_each(|asset| _ = asset.emit(rng.choice(formats::ALL).unwrap()));
    }
}

#[test]
fn endless_errors_are_cut_off() {
    let found = complaints(&material(&"m.Opacity = ;\n".repeat(150_000)));
    assert_eq!(found.matches("DSH").count(), 100_001);
    assert!(found.contains("dream-limit"));
}
