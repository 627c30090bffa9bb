//! Constants as the bytes and references that make up their image in memory.

use crate::ir::{BinaryOp, BlockId, Constant, GlobalId, Ty, Types, zero_extend};

/// An address that only the layout of the code or the linker settles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Global(GlobalId),
    Block(GlobalId, BlockId),
}

/// `added - subtracted + number`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sum {
    pub added: Option<Anchor>,
    pub subtracted: Option<Anchor>,
    pub number: i64,
}

/// A part of an image that is not known to be zero.
pub enum Piece<'a> {
    Bytes(&'a [u8]),
    /// A scalar of this many bytes. There is no sum if it cannot be put as one.
    Reference(Option<Sum>, u64),
}

/// The low 64 bits of a scalar constant.
pub fn evaluate(constant: &Constant) -> Option<Sum> {
    let number = |number: i64| Some(Sum { number, ..Sum::default() });
    let anchor = |anchor: Anchor| Some(Sum { added: Some(anchor), ..Sum::default() });
    match constant {
        &Constant::Int(_, value) => number(value as i64),
        &Constant::Float(_, bits) => number(bits as i64),
        Constant::Zero(_) | Constant::Undef(_) | Constant::Poison(_) => number(0),
        &Constant::Global(global) => anchor(Anchor::Global(global)),
        &Constant::BlockAddress(function, block) => anchor(Anchor::Block(function, block)),
        Constant::Gep(gep) => evaluate(&gep.base)?.plus(number(gep.offset)?),
        Constant::Cast(_, operand, _) => match **operand {
            Constant::Int(ty, value) => number(zero_extend(value, ty.int_bits()?) as i64),
            _ => evaluate(operand),
        },
        Constant::Binary(op, operands) => {
            let right = evaluate(&operands[1])?;
            evaluate(&operands[0])?.plus(if *op == BinaryOp::Sub { right.negated() } else { right })
        }
        Constant::Aggregate(..) | Constant::Data(..) => None,
    }
}

impl Sum {
    fn negated(self) -> Sum {
        Sum { added: self.subtracted, subtracted: self.added, number: self.number.wrapping_neg() }
    }

    fn plus(self, other: Sum) -> Option<Sum> {
        let either = |a: Option<Anchor>, b: Option<Anchor>| (a.is_none() || b.is_none()).then_some(a.or(b));
        let (added, subtracted) = (either(self.added, other.added)?, either(self.subtracted, other.subtracted)?);
        let number = self.number.wrapping_add(other.number);
        Some(if added == subtracted { Sum { number, ..Sum::default() } } else { Sum { added, subtracted, number } })
    }
}

/// Visits the pieces of a constant that starts at `offset`, in ascending order.
#[inline]
pub fn for_each_piece(types: &Types, constant: &Constant, offset: u64, visit: &mut impl FnMut(u64, Piece)) {
    match *constant {
        Constant::Zero(_) | Constant::Undef(_) | Constant::Poison(_) | Constant::Int(_, 0) | Constant::Float(_, 0) => {}
        Constant::Data(_, ref bytes) => visit(offset, Piece::Bytes(bytes)),
        Constant::Int(ty, value) => {
            let image = [value.to_le_bytes(), (value >> 127).to_le_bytes()];
            visit(offset, Piece::Bytes(&image.as_flattened()[..types.store_size(ty) as usize]));
        }
        Constant::Float(ty, bits) => visit(offset, Piece::Bytes(&bits.to_le_bytes()[..types.store_size(ty) as usize])),
        Constant::Aggregate(ty, ref members) => for_each_piece_of_members(types, ty, members, offset, visit),
        _ => match (evaluate(constant), types.store_size(constant.ty())) {
            (Some(Sum { added: None, subtracted: None, number }), size) => {
                visit(offset, Piece::Bytes(&u128::from(number as u64).to_le_bytes()[..size.min(16) as usize]));
            }
            (sum, size) => visit(offset, Piece::Reference(sum, size)),
        },
    }
}

#[inline(never)]
fn for_each_piece_of_members(
    types: &Types,
    ty: Ty,
    members: &[Constant],
    start: u64,
    visit: &mut impl FnMut(u64, Piece),
) {
    for (member, index) in members.iter().zip(0..) {
        for_each_piece(types, member, start + types.offset_of(ty, index), visit);
    }
}

/// Writes a constant over zeros, and returns whether that was all of it, with no references.
pub fn fill_plain_image(types: &Types, constant: &Constant, image: &mut [u8]) -> bool {
    let mut is_plain = true;
    for_each_piece(types, constant, 0, &mut |offset, piece| match piece {
        Piece::Bytes(bytes) => image[offset as usize..][..bytes.len()].copy_from_slice(bytes),
        Piece::Reference(..) => is_plain = false,
    });
    is_plain
}

/// What an image holds, from the least to the most that its section must allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    Zeros,
    Bytes,
    Addresses,
    /// Arithmetic on addresses that no relocation expresses.
    Inexpressible,
}

pub fn content(types: &Types, constant: &Constant) -> Content {
    let of_number = |is_zero: bool| if is_zero { Content::Zeros } else { Content::Bytes };
    match constant {
        Constant::Aggregate(_, members) => members.iter().map(|it| content(types, it)).max().unwrap_or(Content::Zeros),
        Constant::Int(..) | Constant::Float(..) | Constant::Data(..) => of_number(constant.is_zero()),
        Constant::Global(_) => Content::Addresses,
        _ => match (
            evaluate(constant).map(|sum| (sum.added, sum.subtracted, sum.number)),
            types.store_size(constant.ty()),
        ) {
            (Some((None, None, number)), _) => of_number(number == 0),
            (Some((Some(_), None, _)), 4 | 8) => Content::Addresses,
            (Some((Some(Anchor::Block(first, _)), Some(Anchor::Block(second, _)), _)), 1 | 2 | 4 | 8)
                if first == second =>
            {
                Content::Bytes
            }
            _ => Content::Inexpressible,
        },
    }
}
