//! Each mistake gets its code, once.

use swizzle_dream::Options;

use crate::{compile_with, complaints, material, shader};

#[track_caller]
fn check(wrap: impl Fn(&str) -> String, cases: &[(&str, &str)]) {
    let wrong = cases
        .iter()
        .map(|&(code, text)| (code, complaints(&wrap(text)), text))
        .filter(|case| case.0 != case.1);
    assert_eq!(wrong.collect::<Vec<_>>(), []);
}

#[test]
fn mistakes_in_a_body() {
    check(
        material,
        &[
            ("DSH2101", "m.Opacity = S $ 2;"),
            ("DSH2105", "m.Opacity = 1x;"),
            ("DSH2105", "m.Opacity = 1.2.3;"),
            ("DSH2154", "float a = 1\nm.Opacity = a;"),
            ("DSH2151", "float a = ; m.Opacity = a;"),
            ("DSH2160", "switch (S) { case 0: break; }"),
            ("DSH4200", "m.Opacity = s;"),
            ("DSH4208", "m.Opacity = saturte(S);"),
            ("DSH4220", "float a = 1; float a = 2;"),
            ("DSH4222", "m.Normal = float3(V);"),
            ("DSH4224", "m.Opacity = lerp(S, S);"),
            ("DSH4226", "m.Normal = V.xyz * V.xy;"),
            ("DSH4227", "m.Opacity = int(S) & 1;"),
            ("DSH4228", "m.Opacity = V;"),
            ("DSH4229", "S = 1;"),
            ("DSH4233", "m.Opacity = V[S];"),
            ("DSH4243", "m.Opacity = 1 / 2;"),
            ("DSH4250 DSH4250", "vec3 c = mix(0, 1, S);"),
            ("DSH4251", "float S = 1;"),
            ("DSH4260", "if (V > 0) {}"),
            ("DSH4264", "break;"),
            ("DSH4360", "while (S > 0) {}"),
            ("DSH4360", "for (int i = 0; i < 65; i++) {}"),
            ("DSH4361", "float2x2 r;"),
            ("DSH4363", "for (int i = 0; i < 2; i++) { if (S > 0) break; }"),
            ("DSH4370", "m.Opacity = m.Roughness;"),
            ("DSH4372", "if (S > 0) m.Opacity = 1;"),
            ("DSH4376", "float a; m.Opacity = a;"),
            ("DSH5210", "m.Opacity = UE.Tme();"),
            ("DSH5213", "m.Opacity = UE.Time(Perod = 1);"),
            ("DSH5214", "m.Opacity = UE.Sine(Input = T);"),
            ("DSH5215", "m.Normal = UE.Transform(V.xyz, Source = Wrld);"),
            ("DSH5220", "m.Opacity = UE.Sine(S);"),
            ("DSH5224", "m.Opacity = UE.Time(Period = S);"),
            ("dream-not-supported", "m.FrontMaterial = Substrate.Slab() * S;"),
            ("dream-not-supported", "m.FrontMaterial = Substrate.Slab(Metallic = 1);"),
            ("dream-not-supported", "Substrate s = Substrate.Slab(); s.Roughness = 1;"),
        ],
    );
}

#[test]
fn code_that_never_runs_is_checked_and_independent_errors_all_show() {
    check(
        material,
        &[
            ("DSH4200", "if (false) m.Opacity = nowhere;"),
            ("DSH4200", "return; m.Opacity = nowhere;"),
            ("DSH4230", "for (int i = 0; i < 9; i++) m.Opacity = S.y;"),
            ("DSH2151 DSH4230 DSH5200", "m.Opacity = (1 + ); m.Roughness = V.q; m.Colour = 1;"),
            ("", "float a; m.Opacity = true ? 1 : a;"),
        ],
    );
}

#[test]
fn mistakes_at_file_scope() {
    check(
        str::to_owned,
        &[
            ("DSH1030", "#if 1"),
            ("DSH1035", "#iff 1"),
            ("DSH1039", "#define DS_X"),
            ("DSH1040", "#if DS_PLATFORM\n#endif"),
            ("DSH1042", "#if 1\n#endif X"),
            ("DSH2150", "void F() { if (true) {"),
            ("DSH3208", "float F();"),
            ("DSH4210", "uniform float A; uniform float A;"),
            ("DSH4230", "float F(float x) { return x.y; }"),
            ("DSH4236", "export float F(float x) { x = 1; return x; }"),
            ("DSH4261", "export float F(float x) { if (x > 0) return 1; }"),
            ("DSH6202", "extern float F();"),
            ("DSH6206", "float dot() { return 1; }"),
            ("DSH6211", "export void F(out float x) {}"),
            ("DSH6220", "float G(float x) { return G(x); } export float F() { return G(1); }"),
            ("DSH6220", "export float F() { return G(); } export float G() { return F(); }"),
            ("DSH6252", "/// @custom\nfloat F(material m) { return 1; }"),
            ("DSH7118", "#pragma material(TwoSidd = true)\nexport void M(inout material m) {}"),
            ("DSH7127", "#pragma material(BlendMode = Soft)\nexport void M(inout material m) {}"),
            ("DSH7210", "static const float A = B; static const float B = A;"),
            ("DSH7220", "/// @slider 1 0\nuniform float A;"),
            ("DSH8292", "#include \"nowhere.dsh\"\nexport float F() { return FromIt(); }"),
            ("", "#pragma once\n#pragma warning(disable : 1)"),
            ("", "ShaderFunction(Name=\"F\",) { Outputs { float X; } Graph { X = 1; } }"),
            ("DSH3254", "Shader(Name=\"M\") { Properties { float A = vec2(1, 2); } Graph { } }"),
            (
                "",
                "#pragma layout(Comment, Name = A, X = 0, Y = 0, W = 9, H = 9, Color = \"0 0 1 1\")",
            ),
            ("DSH6329", "/// @custom\nfloat F() { return UE.MakeMaterialAttributes(); }"),
            ("DSH6305", "Function F(float x) {}"),
            ("DSH6312", "VirtualFunction(Name=\"F\") { Outputs { float X; } }"),
        ],
    );
}

#[test]
fn what_1x_lacks_or_only_tolerates() {
    check(
        shader,
        &[
            ("DSH2200", "Color = S > 1;"),
            ("DSH2201", "Color = S % 2.0;"),
            ("DSH2205", "Color += S;"),
            ("DSH2208", "while (S > 0) { }"),
            ("DSH2209", "if (S) Color = 1;"),
            ("DSH2210", "if (S > 0 && S < 1) { }"),
            ("DSH2215", "Texture2D U;"),
            ("DSH4200", "if (S) { float a = 1; } Color = a;"),
            ("DSH4243", "Color = int(7) / int(2);"),
            ("", "int a = 7; int b = 2; Color = a / b + 7 / 2 + int(7) / 2;"),
            ("DSH5254", "Color = UE.TexCoord(Indx = 1).x;"),
            ("DSH5275", "Color = s;"),
            ("DSH5276", "Color = UE.time();"),
            ("DSH5277", "Color = fract(S);"),
            ("DSH5278", "Color = UE.TransformVector(V.xyz, Source = \"TRANSFORMSOURCE_World\");"),
            ("", "Fresh = V; Color = Fresh;"),
        ],
    );
}

#[test]
fn the_branches_that_are_skipped_are_listed_for_every_file() {
    let text = "import \"a.dsh\";\n#if 0\r\none\n#if 1\ntwo\n#else\n#endif\n  #elif 0\nthree\n#elif 1\n#else\n#endif";
    let header = ("a.dsh", "#ifdef NEVER // why\nfour\n#endif\n");
    let (output, sources) = compile_with(text, &Options::default(), &[header]);
    let skipped: Vec<_> = output.inactive.iter().map(|&span| sources.text(span)).collect();
    assert_eq!(skipped, ["one\n#if 1\ntwo\n#else\n#endif\n  ", "three\n", "", "four\n"]);
}
