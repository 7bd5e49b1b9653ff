//! Writes `rspirv`'s grammar as the tables of `src/grammar.rs`.
//!
//! Its own tables hold thousands of pointers, which the loader would relocate in every run of the
//! compiler. These hold offsets.

use std::collections::BTreeMap;
use std::path::Path;

use rspirv::binary::Disassemble;
use rspirv::dr::Operand;
use rspirv::grammar::{self, LogicalOperand, OperandKind, OperandQuantifier};
use rspirv::spirv;

/// The name and the operands of each number of each table. Operands are written as Rust.
#[derive(Default)]
struct Grammar {
    tables: BTreeMap<String, BTreeMap<u32, (String, Vec<String>)>>,
    masks: Vec<&'static str>,
}

macro_rules! add_enumerations {
    ($grammar:ident: $($table:ident)*) => {$(
        for value in (0..=0xffff).filter_map(spirv::$table::from_u32) {
            let operand = Operand::$table(value);
            let (name, operands) = (operand.disassemble(), operand.additional_operands());
            $grammar.add(stringify!($table), value as u32, &name, &operands);
        }
    )*};
}

macro_rules! add_masks {
    ($grammar:ident: $($table:ident)*) => {$(
        $grammar.masks.push(stringify!($table));
        for value in spirv::$table::all().iter().chain([spirv::$table::empty()]) {
            let operands = Operand::$table(value).additional_operands();
            $grammar.add(stringify!($table), value.bits(), &value.disassemble(), &operands);
        }
    )*};
}

fn main() {
    let mut grammar = Grammar::default();
    add_masks!(grammar: ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl
        MemoryAccess RawAccessChainOperands CooperativeMatrixOperands CooperativeMatrixReduce
        TensorAddressingOperands MatrixMultiplyAccumulateOperands TensorOperands);
    add_enumerations!(grammar: SourceLanguage ExecutionModel AddressingModel MemoryModel
        ExecutionMode StorageClass Dim SamplerAddressingMode SamplerFilterMode ImageFormat
        FPRoundingMode FPDenormMode QuantizationModes FPOperationMode OverflowModes LinkageType
        AccessQualifier HostAccessQualifier FunctionParameterAttribute Decoration BuiltIn
        GroupOperation Capability PackedVectorFormat InitializationModeQualifier LoadCacheControl
        StoreCacheControl NamedMaximumNumberOfRegisters FPEncoding);
    for instruction in grammar::INSTRUCTION_TABLE.iter() {
        grammar.add("Opcode", instruction.opcode as u32, instruction.opname, instruction.operands);
    }
    for (table, instructions) in [
        ("Glsl", &grammar::GLSL_STD_450_INSTRUCTION_TABLE),
        ("DebugInfo", &grammar::NONSEMANTIC_SHADER_DEBUGINFO_100_INSTRUCTION_TABLE),
        ("DebugPrintf", &grammar::NONSEMANTIC_DEBUGPRINTF_INSTRUCTION_TABLE),
        ("AmdGcn", &grammar::SPV_AMD_GCN_SHADER_INSTRUCTION_TABLE),
        ("AmdBallot", &grammar::SPV_AMD_SHADER_BALLOT_INSTRUCTION_TABLE),
        ("AmdVertex", &grammar::SPV_AMD_SHADER_EXPLICIT_VERTEX_PARAMETER_INSTRUCTION_TABLE),
        ("AmdMinMax", &grammar::SPV_AMD_SHADER_TRINARY_MINMAX_INSTRUCTION_TABLE),
    ] {
        for instruction in instructions.iter() {
            grammar.add(table, instruction.opcode.into(), instruction.opname, instruction.operands);
        }
    }
    add_what_rspirv_lacks(&mut grammar);
    let folder = std::env::var_os("OUT_DIR").expect("Cargo names the output folder");
    std::fs::write(Path::new(&folder).join("grammar.rs"), grammar.to_rust())
        .expect("the output folder can be written");
    println!("cargo::rerun-if-changed=build.rs");
}

/// What glslang can write and is newer than `rspirv`.
fn add_what_rspirv_lacks(grammar: &mut Grammar) {
    use OperandQuantifier::{One, ZeroOrMore, ZeroOrOne};
    let operand = |kind, quantifier| LogicalOperand { kind, quantifier };
    let ids = |count| vec![operand(OperandKind::IdRef, One); count];
    let value = |count| {
        let head = [OperandKind::IdResultType, OperandKind::IdResult].map(|it| operand(it, One));
        [head.into(), ids(count)].concat()
    };
    let then = |head: Vec<_>, kind, quantifier| [head, vec![operand(kind, quantifier)]].concat();
    let data = then(value(0), OperandKind::LiteralInteger, ZeroOrMore);
    let integer = then(ids(0), OperandKind::LiteralInteger, One);
    for (number, name, operands) in [
        (4195, "BitcastExtractEXT", value(2)),
        (4545, "ImageGatherQCOM", then(value(4), OperandKind::ImageOperands, ZeroOrOne)),
        (5121, "AbortKHR", ids(2)),
        (5147, "ConstantDataKHR", data.clone()),
        (5148, "SpecConstantDataKHR", data),
        (5304, "HitObjectRecordFromQueryEXT", then(ids(4), OperandKind::IdRef, ZeroOrOne)),
        (5363, "CooperativeMatrixGetCoordinateEXT", value(2)),
        (6916, "FDot2MixAcc32VALVE", value(3)),
        (6917, "FDot2MixAcc16VALVE", value(3)),
        (6918, "FDot4MixAcc32VALVE", value(3)),
    ] {
        grammar.add("Opcode", number, name, &operands);
    }
    grammar.add("ExecutionMode", 6031, "OpacityMicromapIdKHR", &ids(1));
    grammar.add("LoopControl", 1 << 28, "MultipleWaitQueuesQCOM", &integer);
    grammar.add("TensorAddressingOperands", 4, "DecodeVectorFunc", &ids(1));
    for (table, number, name) in [
        ("Decoration", 5145, "UTFEncodedKHR"),
        ("Decoration", 5440, "CooperativeMatrixTransposeEXT"),
        ("FPEncoding", 4223, "Float6E2M3EXT"),
        ("FPEncoding", 4224, "Float6E3M2EXT"),
        ("FPEncoding", 4225, "Float4E2M1EXT"),
        ("FPEncoding", 4226, "Float8UnsignedE8M0EXT"),
        ("FPEncoding", 4227, "MXInt8EXT"),
        ("Capability", 4228, "Float6EXT"),
        ("Capability", 4229, "Float4EXT"),
        ("Capability", 4230, "Float8UnsignedE8M0EXT"),
        ("Capability", 4231, "MXInt8EXT"),
        ("Capability", 4232, "BitcastExtractEXT"),
        ("Capability", 4539, "MultipleWaitQueuesQCOM"),
        ("Capability", 4543, "ImageGatherLinearQCOM"),
        ("Capability", 4544, "ImageGatherExtendedModesQCOM"),
        ("Capability", 5120, "AbortKHR"),
        ("Capability", 5146, "ConstantDataKHR"),
        ("Capability", 5429, "CooperativeMatrixConversionsEXT"),
        ("Capability", 5438, "CooperativeMatrixGetCoordinateEXT"),
        ("Capability", 5447, "CooperativeMatrixDecodeVectorNV"),
        ("Capability", 6032, "RayTracingOpacityMicromapExecutionModeKHR"),
        ("Capability", 6912, "DotProductFloat16AccFloat32VALVE"),
        ("Capability", 6913, "DotProductFloat16AccFloat16VALVE"),
        ("Capability", 6914, "DotProductBFloat16AccVALVE"),
        ("Capability", 6915, "DotProductFloat8AccFloat32VALVE"),
    ] {
        grammar.add(table, number, name, &[]);
    }
}

impl Grammar {
    fn add(&mut self, table: &str, number: u32, name: &str, operands: &[LogicalOperand]) {
        let operands = operands.iter().map(|operand| self.operand_to_rust(operand)).collect();
        self.tables.entry(table.into()).or_default().insert(number, (name.into(), operands));
    }

    fn operand_to_rust(&self, operand: &LogicalOperand) -> String {
        let table = format!("{:?}", operand.kind);
        let kind = match operand.kind {
            OperandKind::IdResultType => "ResultType",
            OperandKind::IdResult => "Result",
            OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics => "Id",
            OperandKind::LiteralInteger => "Integer",
            OperandKind::LiteralFloat => "Float",
            OperandKind::LiteralString => "String",
            OperandKind::LiteralContextDependentNumber => "Number",
            OperandKind::LiteralExtInstInteger => "ExtendedInstruction",
            OperandKind::LiteralSpecConstantOpInteger => "Operation",
            OperandKind::PairLiteralIntegerIdRef => "SwitchCase",
            OperandKind::PairIdRefLiteralInteger => "IdAndInteger",
            OperandKind::PairIdRefIdRef | OperandKind::NonsemanticShaderDebuginfo100(_) => "Id",
            _ if self.masks.contains(&table.as_str()) => &format!("Mask(Table::{table})"),
            _ => &format!("Enumerant(Table::{table})"),
        };
        let count = match operand.quantifier {
            OperandQuantifier::One => "One",
            OperandQuantifier::ZeroOrOne => "Optional",
            OperandQuantifier::ZeroOrMore => "Any",
        };
        format!("(Kind::{kind}, Count::{count})")
    }

    fn to_rust(&self) -> String {
        let (mut rows, mut names, mut all_operands) = (String::new(), String::new(), Vec::new());
        for (table, entries) in &self.tables {
            for (number, (name, operands)) in entries {
                let name_range = names.len()..names.len() + name.len();
                let operand_range = all_operands.len()..all_operands.len() + operands.len();
                rows += &format!(
                    "Row {{ table: Table::{table}, number: {number}, name: {name_range:?}, \
                     operands: {operand_range:?} }},\n"
                );
                names += name;
                all_operands.extend_from_slice(operands);
            }
        }
        let tables = Vec::from_iter(self.tables.keys().cloned()).join(", ");
        format!(
            "#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]\n\
             pub enum Table {{ {tables} }}\n\
             static ROWS: &[Row] = &[{rows}];\n\
             static NAMES: &str = {names:?};\n\
             static OPERANDS: &[(Kind, Count)] = &[{}];\n",
            all_operands.join(",\n")
        )
    }
}
