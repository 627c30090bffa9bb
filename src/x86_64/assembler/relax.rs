//! Lays a function out: gives each jump its short form if the target is near enough, and fills the gaps.
//!
//! Every gap starts at its largest size and only shrinks, so a jump that is found to fit stays in reach, and the
//! search can stop after a fixed number of rounds.

use super::encode::{Encoder, Filling, Position, Relocation};
use super::literals::Literals;
use super::unwind;
use crate::ir::BlockId;
use crate::x86_64::machine::{Condition, Label};

const ROUNDS: usize = 2;
const SHORT_JUMP: u8 = 2;

/// The no-op that the manuals recommend for each length.
const NO_OPS: [&[u8]; 8] = [
    &[0x90],
    &[0x66, 0x90],
    &[0x0f, 0x1f, 0x00],
    &[0x0f, 0x1f, 0x40, 0x00],
    &[0x0f, 0x1f, 0x44, 0x00, 0x00],
    &[0x66, 0x0f, 0x1f, 0x44, 0x00, 0x00],
    &[0x0f, 0x1f, 0x80, 0x00, 0x00, 0x00, 0x00],
    &[0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00],
];

/// A finished function. Offsets count from its first byte, which must be placed at a multiple of 16.
#[derive(Debug, Default)]
pub struct MachineCode {
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
    pub routines: Vec<String>,
    pub literals: Vec<u8>,
    /// For each jump table, its offset among the literals and the offsets of its targets.
    pub jump_tables: Vec<(u32, Vec<u32>)>,
    pub block_addresses: Vec<(BlockId, u32)>,
    /// The instructions of its entry in `.eh_frame`.
    pub unwind: Vec<u8>,
    /// Where each debug mark is.
    pub marks: Vec<u32>,
}

/// For each number of gaps, the total size of that many.
struct Shifts(Vec<u32>);

impl Shifts {
    fn offset(&self, position: Position) -> u32 {
        position.bytes + self.0[position.gaps as usize]
    }
}

impl Encoder {
    pub fn finish(&mut self, literals: &Literals) -> MachineCode {
        let mut shifts = Shifts(vec![0; self.gaps.len() + 1]);
        for _ in 0..ROUNDS {
            self.measure(&mut shifts, false);
            self.shorten_jumps(&shifts);
        }
        self.measure(&mut shifts, true);

        let relocate = |&(relocation, gaps): &(Relocation, u32)| Relocation {
            offset: shifts.offset(Position { bytes: relocation.offset, gaps }),
            ..relocation
        };
        let targets = |labels: &[Label]| labels.iter().map(|&label| self.label_offset(&shifts, label)).collect();
        let tables = literals.items.iter().filter(|(_, labels)| !labels.is_empty());
        MachineCode {
            bytes: self.fill_gaps(&shifts),
            relocations: self.relocations.iter().map(relocate).collect(),
            literals: literals.bytes.clone(),
            jump_tables: tables.map(|(range, labels)| (range.start as u32, targets(labels))).collect(),
            block_addresses: self.block_addresses.iter().map(|&(block, at)| (block, shifts.offset(at))).collect(),
            unwind: unwind::encode(self.unwind.iter().map(|&(step, at)| (step, shifts.offset(at)))),
            marks: self.marks.iter().map(|&at| shifts.offset(at)).collect(),
            routines: std::mem::take(&mut self.routines),
        }
    }

    fn label_offset(&self, shifts: &Shifts, label: Label) -> u32 {
        shifts.offset(self.labels[label.0 as usize])
    }

    /// Padding can be settled only when the jumps before it are.
    fn measure(&mut self, shifts: &mut Shifts, settle_padding: bool) {
        let mut total = 0;
        for (gap, shift) in self.gaps.iter_mut().zip(&mut shifts.0[1..]) {
            if settle_padding && matches!(gap.filling, Filling::Padding) {
                gap.size = (gap.bytes_before + total).wrapping_neg() as u8 % 16;
            }
            total += u32::from(gap.size);
            *shift = total;
        }
    }

    fn shorten_jumps(&mut self, shifts: &Shifts) {
        for (gap, shift) in self.gaps.iter_mut().zip(&shifts.0[1..]) {
            if gap.size != SHORT_JUMP
                && let Filling::Jump(_, label) = gap.filling
            {
                let distance = shifts.offset(self.labels[label.0 as usize]).wrapping_sub(gap.bytes_before + shift);
                if i8::try_from(distance as i32).is_ok() {
                    gap.size = SHORT_JUMP;
                }
            }
        }
    }

    fn fill_gaps(&self, shifts: &Shifts) -> Vec<u8> {
        let mut code = Vec::with_capacity(self.length + shifts.0[self.gaps.len()] as usize);
        let mut copied = 0;
        for gap in &self.gaps {
            code.extend_from_slice(&self.buffer[copied..gap.bytes_before as usize]);
            copied = gap.bytes_before as usize;
            match gap.filling {
                Filling::Jump(condition, label) => {
                    let distance =
                        self.label_offset(shifts, label).wrapping_sub(code.len() as u32 + u32::from(gap.size));
                    push_jump(&mut code, condition, gap.size == SHORT_JUMP, distance);
                }
                Filling::Padding => push_no_ops(&mut code, gap.size.into()),
            }
        }
        code.extend_from_slice(&self.buffer[copied..self.length]);
        code
    }
}

fn push_jump(code: &mut Vec<u8>, condition: Option<Condition>, is_short: bool, distance: u32) {
    let [a, b, c, d] = distance.to_le_bytes();
    match (condition, is_short) {
        (None, true) => code.extend_from_slice(&[0xeb, a]),
        (None, false) => code.extend_from_slice(&[0xe9, a, b, c, d]),
        (Some(condition), true) => code.extend_from_slice(&[0x70 | condition as u8, a]),
        (Some(condition), false) => code.extend_from_slice(&[0x0f, 0x80 | condition as u8, a, b, c, d]),
    }
}

fn push_no_ops(code: &mut Vec<u8>, mut length: usize) {
    while length > 0 {
        let no_op = NO_OPS[length.min(NO_OPS.len()) - 1];
        code.extend_from_slice(no_op);
        length -= no_op.len();
    }
}
