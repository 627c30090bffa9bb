//! Where arguments and results travel (psABI 3.2.3).
//!
//! Lowering has already classified structs, and has cut them into scalars or marked them `byval`.

use super::{Class, is_wide_integer, lane_type, size_of_scalar, value_size};
use crate::ir::{Parameter, Passing, Ty, Types};
use crate::x86_64::machine::{FLOAT_ARGUMENTS, INTEGER_ARGUMENTS, Reg, Size};
use smallvec::SmallVec;

/// A piece of a value that travels by itself.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// Where it starts in the value.
    pub offset: i32,
    pub home: Home,
}

#[derive(Clone, Copy, Debug)]
pub enum Home {
    Register(Reg, Size),
    /// `size` bytes, `offset` above the stack pointer at the call.
    Stack {
        offset: i32,
        size: u32,
    },
    /// A result on the x87 stack. The first such part is on top.
    X87,
}

/// Places one argument after another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arguments {
    pub integers: usize,
    pub floats: usize,
    pub stack_size: u64,
    /// The strictest alignment of anything on the stack.
    pub stack_align: u64,
}

impl Arguments {
    /// The state after all of `parameters`.
    pub fn after(types: &Types, parameters: &[Parameter]) -> Arguments {
        let mut arguments = Arguments::default();
        parameters.iter().for_each(|parameter| arguments.place(types, parameter, |_| {}));
        arguments
    }

    /// Whether these simply take the general registers in order, as those of most calls do.
    #[inline]
    pub fn are_general_registers(parameters: &[Parameter]) -> bool {
        parameters.len() <= INTEGER_ARGUMENTS.len() && parameters.iter().all(is_plain_word)
    }

    /// For each parameter, its register if it travels whole in one.
    pub fn registers(types: &Types, parameters: &[Parameter]) -> impl Iterator<Item = Option<Reg>> {
        let mut arguments = Arguments::default();
        parameters.iter().map(move |parameter| arguments.place_whole(types, parameter))
    }

    /// Places the next argument, and gives its register if it travels whole in one.
    #[inline(always)]
    pub fn place_whole(&mut self, types: &Types, parameter: &Parameter) -> Option<Reg> {
        match INTEGER_ARGUMENTS.get(self.integers) {
            Some(&reg) if is_plain_word(parameter) => {
                self.integers += 1;
                Some(reg)
            }
            _ => self.place_unusual(types, parameter),
        }
    }

    #[inline(never)]
    fn place_unusual(&mut self, types: &Types, parameter: &Parameter) -> Option<Reg> {
        let mut home = Home::X87;
        self.place(types, parameter, |part| home = part.home);
        match home {
            Home::Register(reg, _) if Class::of(parameter.ty) != Class::Memory => Some(reg),
            _ => None,
        }
    }

    /// Visits the parts of the next argument. For `byval`, the one part is the object pointed to.
    #[inline]
    pub fn place(&mut self, types: &Types, parameter: &Parameter, mut visit: impl FnMut(Part)) {
        let home = match (parameter.passing, Class::of(parameter.ty)) {
            (Passing::ByVal(ty), _) => self.stack(types.size(ty), parameter.align.unwrap_or(types.align(ty)).bytes()),
            (_, Class::Integer) => self.integer(size_of_scalar(parameter.ty)),
            (_, Class::Float) => self.float(size_of_scalar(parameter.ty)),
            (_, Class::Memory) => return self.place_in_parts(types, parameter.ty, &mut visit),
        };
        visit(Part { offset: 0, home });
    }

    fn place_in_parts(&mut self, types: &Types, ty: Ty, visit: &mut dyn FnMut(Part)) {
        // An `__int128` is never divided between a register and the stack.
        if is_wide_integer(ty) && self.integers + 2 > INTEGER_ARGUMENTS.len() {
            return visit(Part { offset: 0, home: self.stack(types.size(ty), types.align(ty).bytes()) });
        }
        for_each_piece(types, ty, 0, &mut |offset, piece| {
            let home = match piece {
                Piece::Integer(size) => self.integer(size),
                Piece::Sse(size) => self.float(size),
                Piece::X87 => self.stack(16, 16),
            };
            visit(Part { offset, home });
        });
    }

    #[inline]
    fn integer(&mut self, size: Size) -> Home {
        let Some(&reg) = INTEGER_ARGUMENTS.get(self.integers) else { return self.stack(size.bytes().into(), 8) };
        self.integers += 1;
        Home::Register(reg, size)
    }

    fn float(&mut self, size: Size) -> Home {
        let bytes = size.bytes().into();
        let Some(&reg) = FLOAT_ARGUMENTS.get(self.floats) else { return self.stack(bytes, bytes) };
        self.floats += 1;
        Home::Register(reg, size)
    }

    fn stack(&mut self, size: u64, align: u64) -> Home {
        let offset = self.stack_size.next_multiple_of(align.max(8));
        self.stack_size = offset + size.next_multiple_of(8);
        self.stack_align = self.stack_align.max(align);
        Home::Stack { offset: offset as i32, size: size as u32 }
    }
}

#[inline]
fn is_plain_word(parameter: &Parameter) -> bool {
    matches!(parameter.passing, Passing::Direct) && matches!(parameter.ty, Ty::PTR | Ty::I32 | Ty::I64)
}

/// The parts of a result, or `None` if there are not enough registers for it.
pub fn result_parts(types: &Types, ty: Ty) -> Option<SmallVec<[Part; 2]>> {
    let mut integers = [Reg::Rax, Reg::Rdx, Reg::Rcx].into_iter();
    let mut floats = FLOAT_ARGUMENTS.into_iter().take(4);
    let mut x87 = [Home::X87; 2].into_iter();
    let mut parts = Some(SmallVec::new());
    for_each_piece(types, ty, 0, &mut |offset, piece| {
        let home = match piece {
            Piece::Integer(size) => integers.next().map(|reg| Home::Register(reg, size)),
            Piece::Sse(size) => floats.next().map(|reg| Home::Register(reg, size)),
            Piece::X87 => x87.next(),
        };
        match (&mut parts, home) {
            (Some(parts), Some(home)) => parts.push(Part { offset, home }),
            _ => parts = None,
        }
    });
    parts
}

enum Piece {
    Integer(Size),
    Sse(Size),
    X87,
}

/// Cuts a value into what fits a register, in ascending order.
fn for_each_piece(types: &Types, ty: Ty, offset: i32, visit: &mut dyn FnMut(i32, Piece)) {
    let size = value_size(types, ty);
    let offsets = |step: usize| (offset..offset + size as i32).step_by(step);
    match Class::of(ty) {
        Class::Integer => visit(offset, Piece::Integer(size_of_scalar(ty))),
        _ if ty.is_derived() && types.as_vector(ty).is_none() => {
            for (member, at) in (0..types.member_count(ty)).map(|index| types.member(ty, index)) {
                for_each_piece(types, member, offset + at as i32, visit);
            }
        }
        _ if ty == Ty::X86_FP80 => visit(offset, Piece::X87),
        _ if is_wide_integer(lane_type(types, ty)) => offsets(8).for_each(|at| visit(at, Piece::Integer(Size::Quad))),
        _ => offsets(16).for_each(|at| visit(at, Piece::Sse(Size::holding(8 * size.min(16)).widened()))),
    }
}
