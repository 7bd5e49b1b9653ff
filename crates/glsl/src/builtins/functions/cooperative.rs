//! Cooperative matrices and vectors, and tensors. The checker holds their shapes against each other.
#![allow(non_upper_case_globals)]

use super::notation::*;
use crate::builtins::Shaped::*;

const KHR: Gate = COOPERATIVE_MATRICES;
const NV: Gate = COOPERATIVE_MATRICES_NV;
const LAYOUTS: Gate = COOPERATIVE_MATRICES_2;
const ADDRESSING: Gate = LAYOUTS.needs(Cap::CooperativeMatrixTensorAddressingNV);
const VECTORS: Gate = COOPERATIVE_VECTORS.needs(Cap::CooperativeVectorNV);
const TRAINING: Gate = VECTORS.needs(Cap::CooperativeVectorTrainingNV);
const QCOM: Gate =
    Gate::with(&[QCOM_cooperative_matrix_conversion]).needs(Cap::CooperativeMatrixConversionQCOM);

const matrix: Pattern = class(TypeClass::CooperativeMatrix);
const matrix_nv: Pattern = class(TypeClass::CooperativeMatrixNv);
const vector: Pattern = class(TypeClass::Vector);
const layout: Pattern = class(TypeClass::TensorLayout);
const view: Pattern = class(TypeClass::TensorView);
const tensor: Pattern = class(TypeClass::Tensor);
const any_array: Pattern = class(TypeClass::Array);
const source: Pattern = role(Role::Source, any_array);
const destination: Pattern = role(Role::Destination, any_array);
const offset: Pattern = class(TypeClass::Offset);
const function: Pattern = exact(Type::Function);
const choice: Pattern = constant(int);

functions! {
    /// Loads a matrix from an array, starting at `element`.
    coopMatLoad { KHR, ONE => void (m: out(matrix), array: source, element: offset, stride: uint, layout: choice) = Shaped(MatrixLoad); }
    /// Stores a matrix to an array, starting at `element`.
    coopMatStore { KHR, ONE => void (m: matrix, array: destination, element: offset, stride: uint, layout: choice) = Shaped(MatrixStore); }
    /// `a * b + c`.
    coopMatMulAdd { KHR, ONE => matrix (a: matrix, b: matrix, c: matrix, operands: optional(choice)) = Shaped(MatrixMulAdd); }
    /// Loads a matrix from an array, starting at `element`.
    coopMatLoadNV { NV, ONE => void (m: out(matrix_nv), array: source, element: uint, stride: uint, columnMajor: constant(boolean)) = Shaped(MatrixLoad); }
    /// Stores a matrix to an array, starting at `element`.
    coopMatStoreNV { NV, ONE => void (m: matrix_nv, array: destination, element: uint, stride: uint, columnMajor: constant(boolean)) = Shaped(MatrixStore); }
    /// `a * b + c`.
    coopMatMulAddNV { NV, ONE => matrix_nv (a: matrix_nv, b: matrix_nv, c: matrix_nv) = Shaped(MatrixMulAdd); }

    /// Loads a matrix through a layout, and perhaps through a view and functions that decode it.
    coopMatLoadTensorNV {
        ADDRESSING, ONE => void (m: out(matrix), array: source, element: offset, layout: layout,
            decode: optional(function), decodeVector: optional(function)) = Shaped(TensorLoad);
        ADDRESSING, ONE => void (m: out(matrix), array: source, element: offset, layout: layout, view: view,
            decode: optional(function), decodeVector: optional(function)) = Shaped(TensorLoad);
    }
    /// Stores a matrix through a layout, and perhaps through a view.
    coopMatStoreTensorNV {
        ADDRESSING, ONE => void (m: matrix, array: destination, element: offset, layout: layout, view: optional(view)) = Shaped(TensorStore);
    }
    /// Combines the elements of each row, each column, each 2×2 block or the whole matrix.
    coopMatReduceNV { LAYOUTS.needs(Cap::CooperativeMatrixReductionsNV), ONE => void (result: out(matrix), m: matrix, mask: choice, combine: function) = Shaped(Reduce); }
    /// Combines the elements of each row, each column, each 2×2 block or the whole matrix.
    coopMatReduceEXT { MATRIX_MAINTENANCE.needs(Cap::CooperativeMatrixReductionsNV), ONE => void (result: out(matrix), m: matrix, mask: choice, combine: function) = Shaped(Reduce); }
    /// Calls a function with the row, the column and the value of each element, and any further arguments.
    coopMatPerElementNV {
        LAYOUTS.needs(Cap::CooperativeMatrixPerElementOperationsNV), ONE => void (result: out(matrix), m: matrix, operation: function, arguments: rest) = Shaped(PerElement);
    }
    /// Calls a function with the row, the column and the value of each element, and any further arguments.
    coopMatPerElementEXT {
        MATRIX_MAINTENANCE.needs(Cap::CooperativeMatrixPerElementOperationsNV), ONE => void (result: out(matrix), m: matrix, operation: function, arguments: rest) = Shaped(PerElement);
    }
    /// Swaps the rows and columns of an accumulator, for use as a right-hand factor.
    coopMatTransposeNV { LAYOUTS.needs(Cap::CooperativeMatrixConversionsNV), ONE => void (result: out(matrix), m: matrix) = Shaped(Transpose); }
    /// Swaps the rows and columns of an accumulator, for use as a factor.
    coopMatTransposeEXT {
        MATRIX_MAINTENANCE.needs_newer(newer::capability::COOPERATIVE_MATRIX_CONVERSIONS), ONE => void (result: out(matrix), m: matrix) = Shaped(ConvertTransposed);
    }
    /// The row and column of one of this invocation's elements.
    coopMatGetCoordinateEXT {
        MATRIX_MAINTENANCE.needs_newer(newer::capability::COOPERATIVE_MATRIX_GET_COORDINATE), ONE => uvec2 (m: matrix, index: uint) =
            Newer(newer::opcode::COOPERATIVE_MATRIX_GET_COORDINATE);
    }

    /// A layout with this many dimensions, and perhaps a clamp mode.
    createTensorLayoutNV { LAYOUTS, ONE => layout (dimensions: constant(uint), clampMode: optional(constant(uint))) = Shaped(Create(Op::CreateTensorLayoutNV)); }
    /// The layout with a block size for each dimension.
    setTensorLayoutBlockSizeNV { LAYOUTS, ONE => layout (layout: layout, sizes: rest) = Shaped(Change(Op::TensorLayoutSetBlockSizeNV)); }
    /// The layout with a size for each dimension.
    setTensorLayoutDimensionNV { LAYOUTS, ONE => layout (layout: layout, sizes: rest) = Shaped(Change(Op::TensorLayoutSetDimensionNV)); }
    /// The layout with a stride for each dimension.
    setTensorLayoutStrideNV { LAYOUTS, ONE => layout (layout: layout, strides: rest) = Shaped(Change(Op::TensorLayoutSetStrideNV)); }
    /// The part of a layout that an offset and a span for each dimension pick.
    sliceTensorLayoutNV { LAYOUTS, ONE => layout (layout: layout, ranges: rest) = Shaped(Change(Op::TensorLayoutSliceNV)); }
    /// The layout with the bits that a load outside it gives.
    setTensorLayoutClampValueNV { LAYOUTS, ONE => layout (layout: layout, bits: uint) = Shaped(Change(Op::TensorLayoutSetClampValueNV)); }
    /// A view with this many dimensions, perhaps with sizes of its own and a permutation.
    createTensorViewNV {
        LAYOUTS, ONE => view (dimensions: constant(uint), hasSizes: optional(constant(boolean)), permutation: rest) = Shaped(Create(Op::CreateTensorViewNV));
    }
    /// The view with a size for each dimension.
    setTensorViewDimensionsNV { LAYOUTS, ONE => view (view: view, sizes: rest) = Shaped(Change(Op::TensorViewSetDimensionNV)); }
    /// The view with a stride for each dimension.
    setTensorViewStrideNV { LAYOUTS, ONE => view (view: view, strides: rest) = Shaped(Change(Op::TensorViewSetStrideNV)); }
    /// The view with the part of the matrix that is loaded or stored.
    setTensorViewClipNV { LAYOUTS, ONE => view (view: view, row: uint, rows: uint, column: uint, columns: uint) = Shaped(Change(Op::TensorViewSetClipNV)); }

    /// Loads a vector from an array, at an offset in bytes.
    coopVecLoadNV { VECTORS, ONE => void (v: out(vector), array: source, offset: offset) = Shaped(VectorLoad); }
    /// Stores a vector to an array, at an offset in bytes.
    coopVecStoreNV { VECTORS, ONE => void (v: vector, array: destination, offset: offset) = Shaped(VectorStore); }
    /// Multiplies an `M` by `K` matrix in memory with a vector.
    coopVecMatMulNV {
        VECTORS, ONE => void (result: out(vector), input: vector, inputType: choice, matrix: source, matrixOffset: offset, matrixType: choice,
            M: constant(uint), K: constant(uint), layout: choice, transpose: constant(boolean), stride: uint) = Shaped(VectorProduct(Op::CooperativeVectorMatrixMulNV));
    }
    /// Multiplies an `M` by `K` matrix in memory with a vector, and adds a vector in memory.
    coopVecMatMulAddNV {
        VECTORS, ONE => void (result: out(vector), input: vector, inputType: choice, matrix: source, matrixOffset: offset, matrixType: choice,
            bias: source, biasOffset: offset, biasType: choice,
            M: constant(uint), K: constant(uint), layout: choice, transpose: constant(boolean), stride: uint) = Shaped(VectorProduct(Op::CooperativeVectorMatrixMulAddNV));
    }
    /// Adds the outer product of two vectors to a matrix in memory, atomically.
    coopVecOuterProductAccumulateNV {
        TRAINING, ONE => void (column: vector, row: vector, array: destination, offset: offset, stride: uint, layout: choice, matrixType: choice) = Shaped(AccumulateProduct);
    }
    /// Adds a vector to one in memory, atomically.
    coopVecReduceSumAccumulateNV { TRAINING, ONE => void (v: vector, array: destination, offset: offset) = Shaped(AccumulateSum); }

    /// Stores the bits of one array in another of the same size in bytes.
    bitcastQCOM { QCOM, ONE => void (from: any_array, to: out(any_array)) = Core(Op::BitCastArrayQCOM); }
    /// Stores the elements of an array from `start` on.
    extractSubArrayQCOM { QCOM, ONE => void (from: any_array, start: uint, to: out(any_array)) = Core(Op::ExtractSubArrayQCOM); }
    /// Makes a matrix of one array from each invocation.
    vectorToCoopmatQCOM { QCOM, ONE => void (from: any_array, to: out(matrix)) = Core(Op::CompositeConstructCoopMatQCOM); }
    /// Gives each invocation one row or column of a matrix.
    coopmatToVectorQCOM { QCOM, ONE => void (from: matrix, to: out(any_array)) = Core(Op::CompositeExtractCoopMatQCOM); }

    /// Reads one element of a tensor, or an array of neighbours.
    tensorReadARM {
        TENSORS, ONE => void (tensor: role(Role::ImageRead, tensor), coordinates: any_array, data: out(class(TypeClass::Value)),
            operands: optional(constant(uint)), outOfBounds: optional(class(TypeClass::Value))) = Shaped(TensorRead);
    }
    /// Writes one element of a tensor, or an array of neighbours.
    tensorWriteARM {
        TENSORS, ONE => void (tensor: role(Role::ImageWrite, tensor), coordinates: any_array, data: class(TypeClass::Value),
            operands: optional(constant(uint))) = Shaped(TensorWrite);
    }
    /// The size of a tensor in one dimension.
    tensorSizeARM { TENSORS, ONE => uint (tensor: tensor, dimension: constant(uint)) = Core(Op::TensorQuerySizeARM); }
}
