//! Expressions (C11 6.5).
//!
//! An lvalue is lowered to a [`Place`]. Any other expression is lowered by the [`Class`] of its type: a scalar to one
//! IR value, a complex number to two, and an aggregate straight into the memory where it is wanted.

mod aggregate;
mod arithmetic;
mod assignment;
mod atomic;
mod call;
mod coercion;
mod complex;
mod condition;
mod conversion;
mod initializer;
mod memory;
mod place;
mod pointer;
mod scalar;
mod va_arg;

use super::prelude::*;
use super::types::BitField;

/// What an expression of type `void` gives. Nothing reads it.
pub const NO_VALUE: Value = Value::NULL;

/// A pointer, with what is known of the memory there.
#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub pointer: Value,
    pub ty: Ty,
    pub align: Align,
}

impl Address {
    pub fn retyped(self, ty: Ty) -> Address {
        Address { ty, ..self }
    }
}

/// What an lvalue designates.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub address: Address,
    pub ty: Type,
    pub part: Part,
    /// Whether the alignment comes from a declaration, and so still holds when a pointer to the place is cast.
    pub is_declared: bool,
}

/// How much of the memory at its address a place is.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    Whole,
    /// The address is that of the storage unit.
    Bits(BitField),
    /// The address is that of the vector.
    Lane(Value),
}

impl Place {
    pub fn declared(address: Address, ty: Type) -> Place {
        Place { address, ty, part: Part::Whole, is_declared: true }
    }
}

/// Where an aggregate or an initialiser's value is to be put.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub place: Place,
    /// The expression may read the place, so it must not be built there piece by piece.
    pub is_aliased: bool,
    /// Every byte is zero already.
    pub is_zeroed: bool,
}

impl Slot {
    pub fn fresh(place: Place) -> Slot {
        Slot { place, is_aliased: false, is_zeroed: false }
    }

    /// C11 6.7.9p11: qualifiers take effect only once the object has its first value.
    fn without_qualifiers(self) -> Slot {
        Slot { place: Place { ty: self.place.ty.unqualified(), ..self.place }, ..self }
    }
}

/// A value of any class.
#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Scalar(Value),
    Complex([Value; 2]),
    Aggregate(Address),
}

impl Operand {
    pub fn scalar(self) -> Value {
        let Operand::Scalar(value) = self else { unreachable!("the type is scalar") };
        value
    }

    pub fn complex(self) -> [Value; 2] {
        let Operand::Complex(parts) = self else { unreachable!("the type is complex") };
        parts
    }
}

impl FunctionLowerer<'_> {
    /// The value of an expression of any type. An aggregate is put in a new temporary.
    pub fn operand(&mut self, expr: &Expr) -> Operand {
        match self.cx.lower(expr.ty).class {
            Class::Scalar => Operand::Scalar(self.scalar(expr)),
            Class::Complex => Operand::Complex(self.complex(expr)),
            Class::Aggregate => Operand::Aggregate(self.aggregate_in_temporary(expr, Hint::AggTmp)),
        }
    }

    /// Evaluates an expression for its side effects.
    pub fn discard(&mut self, expr: &Expr) {
        match self.cx.lower(expr.ty).class {
            _ if expr.is_lvalue() || self.unit.types.is_function(expr.ty) => _ = self.place(expr),
            Class::Scalar => _ = self.scalar(expr),
            Class::Complex => _ = self.complex(expr),
            Class::Aggregate => self.aggregate(expr, None),
        }
    }

    /// Reads a place of any type. An aggregate stays where it is.
    pub fn load_operand(&mut self, place: Place) -> Operand {
        match self.cx.lower(place.ty).class {
            Class::Scalar => Operand::Scalar(self.load_scalar(place)),
            Class::Complex => Operand::Complex(self.load_complex(place)),
            Class::Aggregate => Operand::Aggregate(place.address),
        }
    }

    /// Gives a new object its first value.
    pub fn initialize_operand(&mut self, value: Operand, place: Place) {
        match value {
            Operand::Scalar(value) => self.initialize_scalar(value, place),
            Operand::Complex(parts) => self.store_complex_parts(parts, place),
            Operand::Aggregate(source) => self.copy_object(place, Place::declared(source, place.ty.unqualified())),
        }
    }

    /// A value of any type that stands in for one that is never used.
    pub fn poison_operand(&mut self, ty: Type) -> Operand {
        let lowered = self.cx.lower(ty);
        match lowered.class {
            Class::Scalar if lowered.value == Ty::VOID => Operand::Scalar(NO_VALUE),
            Class::Scalar => Operand::Scalar(self.ir.body.constant(Constant::Undef(lowered.value))),
            Class::Complex => {
                let (part, _) = self.cx.ir_types().member(lowered.value, 0);
                Operand::Complex([self.ir.body.constant(Constant::Undef(part)); 2])
            }
            Class::Aggregate => Operand::Aggregate(self.temporary(ty, Hint::UndefAggTmp)),
        }
    }

    /// Runs `lower` with the `a` of GNU `a ?: b`, if there is one, computed and on hand.
    pub fn with_shared<T>(&mut self, shared: Option<&Expr>, lower: impl FnOnce(&mut Self) -> T) -> T {
        let Some(shared) = shared else { return lower(self) };
        let value = self.operand(shared);
        self.first_erasable = self.ir.next_inst();
        let outer = self.shared.replace(value);
        let result = lower(self);
        self.shared = outer;
        result
    }
}
