//! `llvm.is.fpclass`, which looks at a float's bits and so raises no exception.
//!
//! With the sign shifted out, the bits order the classes: zero, subnormal, normal, infinite, signalling NaN, quiet NaN.
//! A run of classes is then a range of integers.

use super::prelude::*;

/// The bits of the intrinsic's mask for each class, in that order, with both signs.
const CLASS_MASKS: [i64; 6] = [0x060, 0x090, 0x108, 0x204, 0x001, 0x002];

impl Selector<'_, '_> {
    pub(super) fn is_in_classes(&mut self, ty: Ty, to: Operand, value: Source, mask: i64) {
        let is_wanted = |class: &i64| mask & class != 0;
        let first = CLASS_MASKS.iter().position(is_wanted).unwrap_or(0);
        let end = first + CLASS_MASKS[first..].iter().take_while(|class| is_wanted(class)).count();
        if first == end || CLASS_MASKS[first..end].iter().sum::<i64>() != mask {
            return self.refuse("this set of floating-point classes");
        }
        let exponent_bits = match ty {
            Ty::HALF => 5,
            Ty::FLOAT => 8,
            Ty::DOUBLE => 11,
            _ => 15,
        };
        let (normal, infinite) = (1u64 << (64 - exponent_bits), u64::MAX << (64 - exponent_bits));
        let starts = [0, 1, normal, infinite, infinite + 1, infinite + normal / 2, 0];
        self.load_magnitude_key(ty, value);
        self.apply(SUB, Quad, Rax.into(), Source::Immediate(starts[first] as i64));
        let last = starts[end].wrapping_sub(1) - starts[first];
        self.apply(CMP, Quad, Rax.into(), Source::Immediate(last as i64));
        self.set_boolean(to, Condition::BelowOrEqual.into(), Byte);
    }

    /// Puts the exponent and then the fraction at the top of `%rax`. The last bit says whether any more are set.
    fn load_magnitude_key(&mut self, ty: Ty, value: Source) {
        match ty {
            Ty::FP128 => {
                self.load(Rax, value.part(8), Quad);
                self.load(R11, value, Quad);
            }
            Ty::X86_FP80 => {
                // The leading bit of the significand is stored, and is dropped here.
                self.load(Rax, value.part(8), Word);
                self.load(R11, value, Quad);
                self.shift_register(SHL, Quad, R11, 1);
                self.asm.ternary(&SHLD.by_immediate, Quad, R11, Rax, 48);
                self.shift_register(SHL, Quad, R11, 48);
            }
            _ => {
                self.load(Rax, value, size_of_scalar(ty));
                return self.shift_register(SHL, Quad, Rax, 65 - bits_of(ty));
            }
        }
        // Negating sets the carry unless the rest is zero.
        self.asm.unary(NEG, Quad, R11);
        self.apply(ADC, Quad, Rax.into(), Rax.into());
    }
}
