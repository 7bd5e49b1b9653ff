//! The lints on cost and style, and the reasons that `pack` gives.

swizzle_core::codes! {
    /// A swizzle changes nothing, or follows another.
    ///
    /// `v.xyzw` on a `vec4` is `v`, and `v.zyx.yx` is `v.yz`. Neither costs anything on a GPU; the
    /// shorter form shows which lanes are meant. `check --fix` rewrites it.
    REDUNDANT_SWIZZLE = Cost "redundant-swizzle";
    /// A constructor takes all its lanes from one vector.
    ///
    /// `vec3(v.z, v.y, v.x)` is `v.zyx`: one instruction in SPIR-V in place of four.
    /// `check --fix` rewrites it.
    CONSTRUCTOR_SWIZZLE = Cost "constructor-swizzle";
    /// A vector is indexed by a value that is known only at run time.
    ///
    /// Registers have no addresses, so the driver turns `v[i]` into a chain of selects or moves the
    /// vector to memory. `v[0]` is free, and so is a loop that the driver unrolls.
    RUNTIME_VECTOR_INDEX = Cost "runtime-vector-index";
    /// A swizzle reorders 64-bit lanes.
    ///
    /// A 32-bit swizzle is part of the instruction that reads it. A `dvec4` is 256 bits, or two
    /// `vec4` registers, so moving its lanes can take moves and temporaries. The figures come from
    /// that model, not from any one GPU.
    WIDE_SHUFFLE = Cost "wide-shuffle";
    /// Another order of its members would make a block smaller.
    ///
    /// A `vec3` aligns to 16 bytes and leaves a hole that a scalar can fill. `swizzle layout` shows
    /// the holes and `swizzle pack` closes them. `check --fix` does not, because the host's code has
    /// to move with the members.
    BLOCK_PADDING = Cost "block-padding";
    /// An array of three-lane vectors wastes a quarter of its bytes.
    ///
    /// In `std140` and `std430` each element takes the room of four lanes. Use the fourth for
    /// something, or use scalar layout.
    VEC3_ARRAY = Cost "vec3-array";
    /// Small varyings could share locations.
    ///
    /// On the desktop and in Vulkan a `float` takes a whole location, as a `vec4` does.
    /// `swizzle pack` joins them in both stages.
    PACKABLE_VARYINGS = Cost "packable-varyings";
    /// A swizzle's letters hide what the vector is.
    ///
    /// `rgba` tells the reader that it is a colour, and `stpq` that it is a texture coordinate.
    /// The lint goes by the variable's name. `check --fix` respells the swizzle.
    SWIZZLE_LETTERS = Style "swizzle-letters";
}
