//! A SPIR-V module as text: its assembly, or its words for a C program.

fn words(spirv: &[u8]) -> Vec<u32> {
    spirv.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// The text that `spirv-as` reads.
pub fn assembly(spirv: &[u8]) -> String {
    swizzle_spirv::disassemble(&words(spirv))
}

/// The words in hexadecimal with commas between them, in lines that start with `indent`.
/// The last line has no line break.
pub fn word_list(spirv: &[u8], words_in_line: usize, indent: &str) -> String {
    let line = |words: &[u32]| {
        let numbers: Vec<_> = words.iter().map(|word| format!("{word:#010x}")).collect();
        format!("{indent}{}", numbers.join(","))
    };
    words(spirv).chunks(words_in_line).map(line).collect::<Vec<_>>().join(",\n")
}

/// A header with one array, which is `blur_frag_spv` for the file `blur.frag`.
pub(crate) fn c_header(spirv: &[u8], file_name: &str) -> String {
    let name = file_name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let prefix = if name.starts_with(char::is_alphabetic) { "" } else { "shader_" };
    let words = word_list(spirv, 8, "    ");
    format!(
        "#pragma once\n#include <stdint.h>\n\nstatic const uint32_t {prefix}{name}_spv[] = {{\n{words}\n}};\n"
    )
}
