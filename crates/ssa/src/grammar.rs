//! What each opcode, enumerant, mask bit and extended instruction is called, and what follows it.
//! The build script writes the tables.

use std::ops::Range;

include!(concat!(env!("OUT_DIR"), "/grammar.rs"));

/// `ROWS` is sorted by table and then by number.
pub struct Row {
    table: Table,
    number: u32,
    name: Range<u16>,
    operands: Range<u16>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    ResultType,
    Result,
    Id,
    Integer,
    Float,
    String,
    /// A literal of the instruction's result type.
    Number,
    /// The number of an instruction in the set that the operand before it names.
    ExtendedInstruction,
    /// The opcode in an `OpSpecConstantOp`.
    Operation,
    SwitchCase,
    IdAndInteger,
    Enumerant(Table),
    Mask(Table),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Count {
    One,
    Optional,
    Any,
}

impl Table {
    pub fn row(self, number: u32) -> Option<&'static Row> {
        let index = ROWS.binary_search_by_key(&(self, number), |row| (row.table, row.number));
        Some(&ROWS[index.ok()?])
    }

    /// The table of the set that an `OpExtInstImport` names.
    pub fn of_instruction_set(name: &str) -> Option<Table> {
        Some(match name {
            "GLSL.std.450" => Table::Glsl,
            "NonSemantic.DebugPrintf" => Table::DebugPrintf,
            "SPV_AMD_gcn_shader" => Table::AmdGcn,
            "SPV_AMD_shader_ballot" => Table::AmdBallot,
            "SPV_AMD_shader_explicit_vertex_parameter" => Table::AmdVertex,
            "SPV_AMD_shader_trinary_minmax" => Table::AmdMinMax,
            _ if name.starts_with("NonSemantic.Shader.DebugInfo.") => Table::DebugInfo,
            _ => return None,
        })
    }
}

impl Row {
    pub fn name(&self) -> &'static str {
        &NAMES[self.name.start.into()..self.name.end.into()]
    }

    pub fn operands(&self) -> &'static [(Kind, Count)] {
        &OPERANDS[self.operands.start.into()..self.operands.end.into()]
    }
}
