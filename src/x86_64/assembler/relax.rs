//! Lays a function out: gives each jump its short form if the target is near enough, and fills the gaps.
//!
//! Every gap starts at its largest size and only shrinks, so a jump that is found to fit stays in reach, and the
//! search can stop after a fixed number of rounds.

use super::encode::{Encoder, Filling, Position, Relocation, WINDOW};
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

/// A finished function. Offsets count from its first byte, which must be placed at a multiple of `align`.
#[derive(Debug, Default)]
pub struct MachineCode {
    pub bytes: Vec<u8>,
    pub align: u64,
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
    /// Whether it lacks inline assembly that only `as` can read.
    pub is_incomplete: bool,
}

impl Encoder {
    pub fn finish(&mut self, literals: &Literals) -> MachineCode {
        (0..ROUNDS).for_each(|_| self.shorten_jumps());
        if self.alignment_power != 0 {
            self.settle_padding();
        }
        if self.buffer.len() < self.length as usize + WINDOW {
            self.grow();
        }
        let relocate = |&(relocation, gap): &(Relocation, u32)| Relocation {
            offset: self.offset(Position { bytes: relocation.offset, gap }),
            ..relocation
        };
        let targets = |labels: &[Label]| labels.iter().map(|&label| self.label_offset(label)).collect();
        let tables = literals.items.iter().filter(|(_, labels)| !labels.is_empty());
        MachineCode {
            bytes: self.fill_gaps(),
            align: 1 << self.alignment_power,
            relocations: self.relocations.iter().map(relocate).collect(),
            literals: literals.bytes.clone(),
            jump_tables: tables.map(|(range, labels)| (range.start as u32, targets(labels))).collect(),
            block_addresses: self.block_addresses.iter().map(|&(block, at)| (block, self.offset(at))).collect(),
            unwind: unwind::encode(self.unwind.iter().map(|&(step, at)| (step, self.offset(at)))),
            marks: self.marks.iter().map(|&at| self.offset(at)).collect(),
            routines: std::mem::take(&mut self.routines),
            is_incomplete: std::mem::take(&mut self.is_incomplete),
        }
    }

    #[inline]
    fn offset(&self, position: Position) -> u32 {
        position.bytes + self.gaps[position.gap as usize].shift
    }

    #[inline]
    fn label_offset(&self, label: Label) -> u32 {
        self.offset(self.labels[label.0 as usize])
    }

    /// The shifts are brought up to date on the way, so a label ahead has yet to move by what has been saved.
    fn shorten_jumps(&mut self) {
        let mut saved = 0;
        for index in 0..self.gaps.len() {
            let gap = self.gaps[index];
            if let Filling::Jump(_, label) = gap.filling
                && gap.size != SHORT_JUMP
            {
                let target = self.labels[label.0 as usize];
                let end = gap.bytes_before + gap.shift - if (target.gap as usize) < index { saved } else { 0 };
                let size = if i8::try_from(self.offset(target).wrapping_sub(end) as i32).is_ok() {
                    SHORT_JUMP
                } else {
                    gap.size
                };
                saved += u32::from(gap.size - size);
                self.gaps[index].size = size;
            }
            self.gaps[index].shift -= saved;
        }
    }

    /// Padding can be settled only when the jumps before it are.
    fn settle_padding(&mut self) {
        let mut shift = 0;
        for gap in &mut self.gaps {
            if let Filling::Padding(power) = gap.filling {
                gap.size = (gap.bytes_before + shift).wrapping_neg() as u8 % (1 << power);
            }
            shift += u32::from(gap.size);
            gap.shift = shift;
        }
    }

    /// Runs and jumps are written in whole windows, and what follows overwrites the excess. That spares calls of
    /// `memcpy` for a few bytes each.
    fn fill_gaps(&self) -> Vec<u8> {
        let last = self.gaps.len() as u32 - 1;
        let size = self.offset(Position { bytes: self.length, gap: last }) as usize;
        let mut code = vec![0; size + WINDOW];
        let (mut copied, mut shift) = (0, 0);
        for gap in &self.gaps {
            let end = gap.bytes_before as usize;
            while copied < end {
                code[copied + shift..][..WINDOW].copy_from_slice(&self.buffer[copied..][..WINDOW]);
                copied += WINDOW;
            }
            let hole = &mut code[end + shift..];
            match gap.filling {
                Filling::Jump(condition, label) => {
                    let distance = self.label_offset(label).wrapping_sub(gap.bytes_before + gap.shift);
                    hole[..8].copy_from_slice(&jump(condition, gap.size == SHORT_JUMP, distance).to_le_bytes());
                }
                Filling::Padding(_) => fill_with_no_ops(&mut hole[..gap.size.into()]),
            }
            (copied, shift) = (end, gap.shift as usize);
        }
        code.truncate(size);
        code[copied + shift..].copy_from_slice(&self.buffer[copied..self.length as usize]);
        code
    }
}

/// The bytes of a jump, as a little-endian number.
#[inline]
fn jump(condition: Option<Condition>, is_short: bool, distance: u32) -> u64 {
    let (opcode, opcode_bits) = match (condition, is_short) {
        (None, true) => (0xeb, 8),
        (None, false) => (0xe9, 8),
        (Some(condition), true) => (0x70 | condition as u64, 8),
        (Some(condition), false) => (0x0f | (0x80 | condition as u64) << 8, 16),
    };
    opcode | u64::from(distance) << opcode_bits
}

fn fill_with_no_ops(padding: &mut [u8]) {
    padding.chunks_mut(NO_OPS.len()).for_each(|chunk| chunk.copy_from_slice(NO_OPS[chunk.len() - 1]));
}
