//! Call frame information (DWARF 6.4): how to find the caller's frame from any instruction.
//!
//! The canonical frame address, or CFA, is the value that `%rsp` had before the call.

use crate::x86_64::dwarf::push_unsigned;
use crate::x86_64::machine::Reg;
use gimli::constants as dw;

#[derive(Clone, Copy, Debug)]
pub enum Unwind {
    /// The CFA is now this far above a register.
    Frame(Reg, u32),
    /// The caller's value of a register is saved this far below the CFA.
    Saved(Reg, u32),
    /// These bracket an epilogue, so that the code after it has the frame again.
    Remember,
    Restore,
}

/// The entry of `.eh_frame` that every function's entry refers to.
#[rustfmt::skip]
pub const COMMON_ENTRY: [u8; 24] = [
    20, 0, 0, 0,                        // the length of the rest
    0, 0, 0, 0,                         // this is a common entry
    1, b'z', b'R', 0,                   // version 1, with the encoding of addresses given below
    1, 0x78, 16,                        // code counts in bytes and data in -8s; register 16 is the return address
    1, 0x1b,                            // addresses are signed, 32 bits and relative to themselves
    dw::DW_CFA_def_cfa.0, 7, 8,         // on entry the CFA is %rsp + 8
    dw::DW_CFA_offset.0 | 16, 1,        // and the return address is just below it
    dw::DW_CFA_nop.0, dw::DW_CFA_nop.0,
];

/// Encodes steps, each given with the offset from which it holds.
pub fn encode(steps: impl Iterator<Item = (Unwind, u32)>) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(32);
    let mut reached = 0;
    for (step, offset) in steps {
        match offset - std::mem::replace(&mut reached, offset) {
            0 => {}
            advance @ 1..64 => bytes.push(dw::DW_CFA_advance_loc.0 | advance as u8),
            advance @ 64..256 => bytes.extend([dw::DW_CFA_advance_loc1.0, advance as u8]),
            advance => {
                bytes.push(dw::DW_CFA_advance_loc4.0);
                bytes.extend(advance.to_le_bytes());
            }
        }
        match step {
            Unwind::Frame(reg, distance) => {
                bytes.extend([dw::DW_CFA_def_cfa.0, reg.dwarf_number()]);
                push_unsigned(&mut bytes, distance.into());
            }
            Unwind::Saved(reg, distance) => {
                bytes.push(dw::DW_CFA_offset.0 | reg.dwarf_number());
                push_unsigned(&mut bytes, u64::from(distance / 8));
            }
            Unwind::Remember => bytes.push(dw::DW_CFA_remember_state.0),
            Unwind::Restore => bytes.push(dw::DW_CFA_restore_state.0),
        }
    }
    bytes
}
