//! `shaderc_compiler_t`, and the functions that compile.

use std::ffi::{c_char, c_int, c_uint};
use std::mem::MaybeUninit;

use swizzle_compiler::codes;
use swizzle_compiler::direct::{Message, Outcome, Output, source_text};

use crate::options::Options;
use crate::result::{CompilationResult, Status};
use crate::stack::Stacks;
use crate::{bytes, enumerations, string};

#[derive(Default)]
pub struct Compiler {
    stacks: Stacks,
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compiler_initialize() -> Box<Compiler> {
    Box::default()
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compiler_release(_: Option<Box<Compiler>>) {}

macro_rules! compile_into {
    ($function:ident, $output:expr) => {
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $function(
            compiler: Option<&Compiler>,
            source: *const c_char,
            source_length: usize,
            shader_kind: c_int,
            name: *const c_char,
            _hlsl_entry_point: *const c_char,
            options: Option<&Options>,
        ) -> Box<CompilationResult> {
            // SAFETY: the caller gives a text of that length, and a name that ends in a zero.
            let (source, name) = unsafe { (bytes(source, source_length), string(name)) };
            let (own_compiler, own_options) = Default::default();
            let (compiler, options) =
                (compiler.unwrap_or(&own_compiler), options.unwrap_or(&own_options));
            Box::new(match name {
                Some(name) => compiler.compile(source, &name, shader_kind, options, $output),
                None => refusal("shaderc", "the name of the source is null"),
            })
        }
    };
}

compile_into!(shaderc_compile_into_spv, Output::Spirv);
compile_into!(shaderc_compile_into_spv_assembly, Output::Assembly);
compile_into!(shaderc_compile_into_preprocessed_text, Output::Preprocessed);

impl Compiler {
    fn compile(
        &self,
        source: &[u8],
        name: &str,
        shader_kind: c_int,
        options: &Options,
        output: Output,
    ) -> CompilationResult {
        let mut compilation = match options.compilation() {
            Ok(compilation) => compilation,
            Err(reason) => return refusal(name, reason),
        };
        compilation.output = output;
        compilation.settings.stage = enumerations::forced_stage(shader_kind);
        compilation.fallback_stage = enumerations::default_stage(shader_kind);
        let source = source_text(name, source);
        match self.stacks.run(options.callbacks, move |includer| compilation.run(source, includer))
        {
            Ok(outcome) if output != Output::Preprocessed && lacks_stage(&outcome) => {
                let reason = "neither the shader kind nor a `#pragma shader_stage` names a stage";
                CompilationResult::failure(Status::InvalidStage, name, reason)
            }
            Ok(outcome) => CompilationResult::new(&outcome),
            Err(reason) => CompilationResult::failure(Status::InternalError, name, &reason),
        }
    }
}

fn lacks_stage(outcome: &Outcome) -> bool {
    // A pragma that names no stage is an error of the source, and is reported at that name.
    let is_at_pragma = |it: &Message| *it.code == codes::UNKNOWN_STAGE && it.place.column > 1;
    outcome.stage.is_none() && !outcome.messages.iter().any(is_at_pragma)
}

fn refusal(name: &str, reason: &str) -> CompilationResult {
    CompilationResult::failure(Status::CompilationError, name, reason)
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_assemble_into_spv(
    _: Option<&Compiler>,
    _source: *const c_char,
    _source_length: usize,
    _: Option<&Options>,
) -> Box<CompilationResult> {
    Box::new(refusal("shaderc", "assembling SPIR-V text is not supported; use `spirv-as`"))
}

/// A pointer to where the caller wants a value.
type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

fn write<T>(out: Out<T>, value: T) {
    if let Some(out) = out {
        out.write(value);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_get_spv_version(version: Out<c_uint>, revision: Out<c_uint>) {
    write(version, 0x0001_0600);
    write(revision, 1);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderc_parse_version_profile(
    text: *const c_char,
    version: Out<c_int>,
    profile: Out<c_int>,
) -> bool {
    // SAFETY: the caller gives a string that ends in a zero.
    let text = unsafe { string(text) }.unwrap_or_default();
    let Some(parsed) = enumerations::parse_version_profile(&text) else { return false };
    write(version, parsed.0);
    write(profile, parsed.1);
    true
}
