//! The numbers of SPIR-V that are newer than the `spirv` crate.

pub mod capability {
    pub const FLOAT6: u16 = 4228;
    pub const FLOAT4: u16 = 4229;
    pub const FLOAT8_UNSIGNED_E8M0: u16 = 4230;
    pub const MX_INT8: u16 = 4231;
    pub const BITCAST_EXTRACT: u16 = 4232;
    pub const MULTIPLE_WAIT_QUEUES: u16 = 4539;
    pub const IMAGE_GATHER_LINEAR: u16 = 4543;
    pub const IMAGE_GATHER_EXTENDED_MODES: u16 = 4544;
    pub const ABORT: u16 = 5120;
    pub const CONSTANT_DATA: u16 = 5146;
    pub const COOPERATIVE_MATRIX_CONVERSIONS: u16 = 5429;
    pub const COOPERATIVE_MATRIX_GET_COORDINATE: u16 = 5438;
    pub const COOPERATIVE_MATRIX_DECODE_VECTOR: u16 = 5447;
    pub const OPACITY_MICROMAP_EXECUTION_MODE: u16 = 6032;
}

pub mod opcode {
    pub const BITCAST_EXTRACT: u16 = 4195;
    pub const IMAGE_GATHER_MODE: u16 = 4545;
    pub const ABORT: u16 = 5121;
    pub const CONSTANT_DATA: u16 = 5147;
    pub const COOPERATIVE_MATRIX_GET_COORDINATE: u16 = 5363;
}

pub mod decoration {
    pub const UTF_ENCODED: u32 = 5145;
    pub const COOPERATIVE_MATRIX_TRANSPOSE: u32 = 5440;
}

pub mod float_encoding {
    pub const E2M3: u32 = 4223;
    pub const E3M2: u32 = 4224;
    pub const E2M1: u32 = 4225;
    pub const UNSIGNED_E8M0: u32 = 4226;
    pub const MX_INT8: u32 = 4227;
}

pub const OPACITY_MICROMAP_MODE: u32 = 6031;
pub const MULTIPLE_WAIT_QUEUES_CONTROL: u32 = 0x1000_0000;
pub const DECODE_VECTOR_OPERAND: u32 = 4;
