//! What is ours alone. `cargo xtask conformance c-library` compares the rest with shaderc, from C.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::{null, null_mut};

use crate::compile::*;
use crate::include::{IncludeResult, IncludeType};
use crate::options::*;
use crate::result::*;
use crate::stack::Stacks;

const COMPUTE: c_int = 2;
const EMPTY: &str = "#version 450\nvoid main() {}";

/// The status and the messages.
fn compile(source: &str, kind: c_int, options: Option<&Options>) -> (Status, String) {
    let (text, name) = (source.as_ptr().cast(), c"a".as_ptr());
    // SAFETY: the texts are valid, and the message is copied while the result lives.
    unsafe {
        let result =
            shaderc_compile_into_spv(None, text, source.len(), kind, name, null(), options);
        let message = CStr::from_ptr(shaderc_result_get_error_message(Some(&result)));
        (shaderc_result_get_compilation_status(Some(&result)), message.to_str().unwrap().into())
    }
}

#[test]
fn a_refused_option_fails_compilations_until_it_is_set_again() {
    type Setter = fn(Option<&mut Options>, bool);
    let cases: [(Setter, &str); 7] = [
        (|it, on| shaderc_compile_options_set_source_language(it, on.into()), "HLSL is not"),
        (|it, on| shaderc_compile_options_set_hlsl_offsets(it, on), "HLSL's rules is not"),
        (
            |it, on| shaderc_compile_options_set_auto_combined_image_sampler(it, on),
            "samplers is not",
        ),
        (
            |it, on| shaderc_compile_options_set_target_env(it, 3 * c_int::from(on), 0),
            "environment 3",
        ),
        (|it, on| shaderc_compile_options_set_optimization_level(it, -c_int::from(on)), "level -1"),
        (
            |it, on| shaderc_compile_options_set_target_spirv(it, 0x1_0000 + u32::from(on)),
            "0x10001",
        ),
        (|it, on| shaderc_compile_options_set_hlsl_io_mapping(it, on), "bindings by HLSL's"),
    ];
    for (set, expected) in cases {
        let mut options = Options::default();
        shaderc_compile_options_set_auto_bind_uniforms(Some(&mut options), true);
        set(Some(&mut options), true);
        let (status, message) = compile(EMPTY, COMPUTE, Some(&options));
        assert!(status == Status::CompilationError && message.contains(expected), "{message}");
        set(Some(&mut options), false);
        assert_eq!(compile(EMPTY, COMPUTE, Some(&options)), (Status::Success, String::new()));
    }
}

#[test]
fn every_limit_of_the_header_can_be_set_and_no_other() {
    let count = include_str!("../include/shaderc/shaderc.h").matches("shaderc_limit_").count();
    for limit in 0..=count {
        let mut options = Options::default();
        shaderc_compile_options_set_limit(Some(&mut options), limit as c_int, 1);
        let (status, message) = compile(EMPTY, COMPUTE, Some(&options));
        assert_eq!(status == Status::Success, limit < count, "{limit}: {message}");
    }
}

#[test]
fn a_missing_stage_and_assembling_are_explained() {
    let (status, message) = compile(EMPTY, 6, None);
    assert!(
        status == Status::InvalidStage && message.contains("#pragma shader_stage"),
        "{message}"
    );
    let result = shaderc_assemble_into_spv(None, null(), 0, None);
    assert_eq!(shaderc_result_get_compilation_status(Some(&result)), Status::CompilationError);
    assert_eq!(shaderc_result_get_num_errors(Some(&result)), 1);
}

#[test]
fn null_pointers_are_harmless() {
    extern "C" fn resolve(
        _: *mut c_void,
        _: *const c_char,
        _: IncludeType,
        _: *const c_char,
        _: usize,
    ) -> *mut IncludeResult {
        null_mut()
    }
    extern "C" fn release(_: *mut c_void, _: *mut IncludeResult) {
        panic!("there is nothing to release");
    }
    shaderc_compile_options_set_invert_y(None, true);
    shaderc_get_spv_version(None, None);
    assert_eq!(shaderc_result_get_compilation_status(None), Status::NullResultObject);
    let mut options = shaderc_compile_options_clone(None);
    let handle = Some(&mut *options);
    shaderc_compile_options_set_include_callbacks(handle, Some(resolve), Some(release), null_mut());
    let (_, message) = compile("#version 450\n#include \"b\"\n", COMPUTE, Some(&options));
    assert!(message.starts_with("a:2: error: ") && message.contains("`b`"), "{message}");
}

#[test]
fn deep_nesting_needs_no_stack_of_the_caller() {
    for (depth, expected) in [(250, Status::Success), (100_000, Status::CompilationError)] {
        let (open, close) = ("sin(".repeat(depth), ")".repeat(depth));
        let source =
            format!("#version 450\nshared float x;\nvoid main() {{ x = {open}x{close}; }}");
        let thread = std::thread::Builder::new().stack_size(32 << 10);
        let thread = thread.spawn(move || compile(&source, COMPUTE, None).0).unwrap();
        assert_eq!(thread.join().unwrap(), expected);
    }
}

#[test]
fn a_panic_becomes_an_error_and_leaves_the_compiler_usable() {
    let stacks = Stacks::default();
    let failed: Result<(), _> = stacks.run(None, |_| panic!("on purpose"));
    assert_eq!(failed.unwrap_err(), "the compiler has a bug: on purpose");
    assert_eq!(stacks.run(None, |_| 7), Ok(7));
}

#[test]
fn an_optimization_level_changes_the_code() {
    let source = "#version 450\nshared int s;\nvoid main() { int a = 1; a += 2; s = a; }";
    let has_addition = |level| {
        let mut options = Options::default();
        shaderc_compile_options_set_optimization_level(Some(&mut options), level);
        let (text, name) = (source.as_ptr().cast(), c"a".as_ptr());
        // SAFETY: the texts are valid, and the bytes are copied while the result lives.
        unsafe {
            let result = shaderc_compile_into_spv_assembly(
                None,
                text,
                source.len(),
                COMPUTE,
                name,
                null(),
                Some(&options),
            );
            CStr::from_ptr(shaderc_result_get_bytes(Some(&result)))
                .to_str()
                .unwrap()
                .contains("OpIAdd")
        }
    };
    assert_eq!([0, 1, 2].map(has_addition), [true, false, false]);
}
