//! Moves that happen at once, as for the arguments of a call or the phis of a block.
//!
//! A move waits until no other has yet to read what it writes. What is left then are cycles, and each is opened by
//! reading one value into `%r11` or `%xmm15`.

use super::memory::piece_size;
use super::prelude::*;
use crate::x86_64::machine::RegSet;
use smallvec::{SmallVec, smallvec};

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub to: Operand,
    pub from: Source,
    pub size: Size,
}

/// A register, or a slot by its displacement. The slots in one set of moves are the same or apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cell {
    Register(u8),
    Slot(i32),
}

impl Move {
    fn written(&self) -> Cell {
        match self.to {
            Operand::Register(reg) => Cell::Register(reg as u8),
            Operand::Memory(address) => Cell::Slot(address.displacement),
        }
    }

    fn read(&self) -> Option<Cell> {
        match self.from {
            Source::Register(reg) | Source::Address(Address { base: Some(reg), .. }) => Some(Cell::Register(reg as u8)),
            Source::Memory(address) | Source::Displaced(address, _) if address.symbol.is_none() => {
                Some(Cell::Slot(address.displacement))
            }
            _ => None,
        }
    }
}

/// Whether some move may read what an earlier one has written.
fn order_matters(moves: &[Move]) -> bool {
    let (mut written, mut writes_slot) = (RegSet::EMPTY, false);
    moves.iter().any(|step| {
        let is_stale = match step.read() {
            Some(Cell::Register(number)) => written.contains(Reg::ALL[usize::from(number)]),
            Some(Cell::Slot(_)) => writes_slot,
            None => false,
        };
        match step.to {
            Operand::Register(reg) => written |= reg,
            Operand::Memory(_) => writes_slot = true,
        }
        is_stale
    })
}

#[derive(Clone, Copy, Default)]
struct Progress {
    /// How many other moves have yet to read what this one writes.
    readers: u32,
    /// The move that overwrites this one's source.
    holds_up: Option<usize>,
    is_done: bool,
}

impl Selector<'_, '_> {
    #[inline]
    pub(super) fn add_move(&mut self, to: Operand, from: Source, size: Size) {
        if !from.is_in(to) {
            self.moves.push(Move { to, from, size });
        }
    }

    /// Adds the moves that copy a value of the memory class, which takes `length` bytes, a multiple of eight.
    pub(super) fn add_slot_moves(&mut self, ty: Ty, to: Address, from: Address, length: u32) {
        let step = piece_size(self.types, ty);
        for offset in (0..length).step_by(step as usize) {
            let size = Size::within(step.min(length - offset));
            self.add_move(to.plus(offset as i32).into(), from.plus(offset as i32).into(), size);
        }
    }

    /// Emits the moves that have been added.
    #[inline]
    pub(super) fn flush_moves(&mut self) {
        if self.moves.is_empty() {
            return;
        }
        let mut moves = std::mem::take(&mut self.moves);
        if order_matters(&moves) {
            self.emit_in_safe_order(&mut moves);
        } else {
            moves.iter().for_each(|step| self.copy(step.to, step.from, step.size));
        }
        moves.clear();
        self.moves = moves;
    }

    fn emit_in_safe_order(&mut self, moves: &mut [Move]) {
        moves.sort_unstable_by_key(Move::written);
        let mut progress: SmallVec<[Progress; 8]> = smallvec![Progress::default(); moves.len()];
        for (index, step) in moves.iter().enumerate() {
            let writer = step.read().and_then(|cell| moves.binary_search_by_key(&cell, Move::written).ok());
            if let Some(writer) = writer.filter(|&writer| writer != index) {
                progress[writer].readers += 1;
                progress[index].holds_up = Some(writer);
            }
        }
        (0..moves.len()).for_each(|index| self.emit_chain(moves, &mut progress, index));
        for index in 0..moves.len() {
            if let Some(writer) = progress[index].holds_up.take() {
                let Move { from, size, .. } = moves[index];
                let is_sse = size == Octa || matches!(from, Source::Register(reg) if reg.is_xmm());
                let scratch = if is_sse { Xmm15 } else { R11 };
                self.load(scratch, from, size);
                moves[index].from = scratch.into();
                progress[writer].readers -= 1;
                self.emit_chain(moves, &mut progress, writer);
            }
        }
    }

    /// Emits a move if it is ready, and then those that only waited for it.
    fn emit_chain(&mut self, moves: &[Move], progress: &mut [Progress], mut index: usize) {
        while !progress[index].is_done && progress[index].readers == 0 {
            self.copy(moves[index].to, moves[index].from, moves[index].size);
            progress[index].is_done = true;
            let Some(writer) = progress[index].holds_up.take() else { return };
            progress[writer].readers -= 1;
            index = writer;
        }
    }
}
