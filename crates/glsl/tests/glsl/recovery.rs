use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

#[test]
fn each_slip_is_reported_once_and_checking_goes_on() {
    check(
        Fragment,
        "#version 330
        struct Light { vec3 at; float ; float power; }; //~ bad-member
        uniform Lihgt sun; //~ undeclared
        uniform Light lamp;
        out vec4 colour //~ missing-semicolon
        float input; //~ reserved-word
        float broken(float a float b) { return a + b; } //~ unexpected-token
        void main() {
            float x = 1.0 +; //~ unexpected-token
            float y = x //~ missing-semicolon
            vec3 v = vec3(1.0, (2.0; //~ unexpected-token
            if (x > ) { y = v.q; } //~ unexpected-token swizzle-out-of-range
            for (int i = 0; i < 3 i++) y += float(i); //~ unexpected-token
            x = 1.0 – y; //~ stray-character
            x = 09 + 1f; //~ bad-number bad-number
            colour = vec4(sun.at * lamp.power * broken(x, y), nope + nope); //~ undeclared
            x = v; //~ assignment-type
        }",
    );
}

#[test]
fn a_missing_brace_does_not_swallow_the_next_function() {
    check(
        Vertex,
        "#version 330
        float f() { //~ unclosed-brace
            return 1.0;
        void main() { gl_Position = vec4(f()); }",
    );
    check(Vertex, "void main() { //~ unclosed-brace\n if (true) { }\n");
}

#[test]
fn a_slip_in_a_name_gets_the_near_one() {
    let compiled = compile(Vertex, "#version 330\nvec3 n; vec3 m = normalise(n);");
    assert_eq!(compiled.fixed(), "#version 330\nvec3 n; vec3 m = normalize(n);");
    assert!(
        compile(Vertex, "#version 100\nfloat f(float x) { return x * 2; }")
            .fixed()
            .contains("x * 2.0;")
    );
}

#[test]
fn unknown_text_causes_no_error_and_hides_no_other() {
    let text = "#version 300 es
        const int N = @; uniform vec2 taps[@];
        float light@(float x) { return x * @.0; }
        void main() {
            @
            vec4 v = vec4(@) * declaredThere;
            gl_Position.xg = taps[N]; //~ swizzle-mixed-sets
        }";
    let options = swizzle_glsl::Options { has_unknown_text: true, ..crate::options(Vertex) };
    crate::check_with(&text.replace('@', &swizzle_glsl::UNKNOWN.to_string()), &options);
}

const WORDS: &str = "void main ( ) { } [ ] ; , . = + - * ? : # define if endif ## \n \\ float vec3 mat2 int struct S uniform
    buffer in out const layout location binding 0 1 2.0 x y xy length for while switch case return gl_Position gl_in texture";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_tokens_get_diagnostics_with_places(
        words in prop::collection::vec(prop::sample::select(WORDS.split(' ').collect::<Vec<_>>()), 0..40),
        stage in prop::sample::select(Stage::all().collect::<Vec<_>>()),
    ) {
        let compiled = compile(stage, &format!("#version 460\n{}", words.join(" ")));
        prop_assert!(compiled.diagnostics.iter().all(|it| compiled.sources.location(it.span).is_some()));
    }
}

#[test]
fn a_macro_that_is_not_defined_is_one_error_and_its_statement_is_still_read() {
    crate::check(
        Vertex,
        "#version 450
        void main() {
            UNROLL for (int i = 0; i < 4; i++) { //~ undeclared
                gl_Position[i] = absent; //~ undeclared
            }
        }",
    );
}
