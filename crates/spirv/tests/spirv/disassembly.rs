//! Assembly text. `cargo xtask conformance` gives it to `spirv-as`.

use spirv::Op;

/// The lines after the header, for instructions given as an opcode and operands.
fn lines(instructions: &[(u32, &[u32])]) -> Vec<String> {
    let mut words = vec![spirv::MAGIC_NUMBER, 0x0001_0300, 0, 100, 0];
    for (opcode, operands) in instructions {
        words.push((1 + operands.len() as u32) << 16 | opcode);
        words.extend(*operands);
    }
    let text = swizzle_spirv::disassemble(&words);
    assert!(text.starts_with("; SPIR-V\n; Version: 1.3\n"), "{text}");
    text.lines().skip(5).map(|line| line.trim().to_owned()).collect()
}

#[test]
fn ids_are_named_after_their_names_types_and_values() {
    let name = u32::from_le_bytes(*b"a\"\\\0");
    let text = lines(&[
        (Op::Name as u32, &[4, name]),
        (Op::Name as u32, &[5, name]),
        (Op::TypeInt as u32, &[1, 32, 1]),
        (Op::Constant as u32, &[1, 2, -7i32 as u32]),
        (Op::TypePointer as u32, &[3, 7, 1]),
        (Op::Variable as u32, &[3, 4, 7]),
        (Op::Load as u32, &[1, 5, 4, 3, 16]),
        (Op::Switch as u32, &[5, 6, u32::MAX, 7]),
    ]);
    let expected = [
        r#"OpName %a__ "a\"\\""#,
        r#"OpName %a___0 "a\"\\""#,
        "%int = OpTypeInt 32 1",
        "%int_n7 = OpConstant %int -7",
        "%_ptr_Function_int = OpTypePointer Function %int",
        "%a__ = OpVariable %_ptr_Function_int Function",
        "%a___0 = OpLoad %int %a__ Volatile|Aligned 16",
        "OpSwitch %a___0 %6 -1 %7",
    ];
    assert_eq!(text, expected);
}

#[test]
fn floats_keep_every_bit() {
    for (ty, words, expected) in [
        (&[1, 32][..], &[0.1f32.to_bits()][..], "0.100000001"),
        (&[1, 32], &[1e20f32.to_bits()], "1.00000002e+20"),
        (&[1, 32], &[0x8000_0000], "-0"),
        (&[1, 32], &[0x7fc0_0000], "0x1.8p+128"),
        (&[1, 32], &[1], "0x1p-149"),
        (&[1, 64], &[0, 0x4004_0000], "2.5"),
        (&[1, 16], &[0xbe00], "-0x1.8p+0"),
        (&[1, 16, 0], &[0x4040], "0x1.8p+1"),
        (&[1, 16], &[0x1_3c00], "!0x00013c00"),
    ] {
        let constant = [&[1, 2], words].concat();
        let text = lines(&[(Op::TypeFloat as u32, ty), (Op::Constant as u32, &constant)]);
        assert_eq!(text[1].rsplit(' ').next(), Some(expected));
    }
}

#[test]
fn unknown_enumerants_are_raw_words_and_leave_the_names() {
    let text = lines(&[(Op::Decorate as u32, &[1, 60000, 9]), (Op::TypeBool as u32, &[1])]);
    assert_eq!(text, ["OpDecorate %bool !0x0000ea60 !0x00000009", "%bool = OpTypeBool"]);
}

#[test]
fn words_that_may_be_ids_keep_all_ids_numeric() {
    let text = lines(&[(Op::TypeBool as u32, &[1]), (60000, &[1]), (Op::Load as u32, &[1])]);
    assert!(text[0].contains("--preserve-numeric-ids"));
    let expected =
        ["%1 = OpTypeBool", "OpUnknown(60000, 2) !0x00000001", "OpUnknown(61, 2) !0x00000001"];
    assert_eq!(text[1..], expected);
}

#[test]
fn broken_modules_are_described() {
    assert!(swizzle_spirv::disassemble(&[1, 2]).contains("not SPIR-V"));
    for first in [0, 9 << 16] {
        let text = swizzle_spirv::disassemble(&[spirv::MAGIC_NUMBER, 0, 0, 1, 0, first, 0]);
        assert!(text.ends_with("The last 2 words are not a whole instruction.\n"), "{text}");
    }
}
