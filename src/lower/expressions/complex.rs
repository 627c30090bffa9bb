//! Complex numbers (C11 6.2.5p11 and annex G), each a pair of IR values: the real part, then the imaginary.

use crate::lower::prelude::*;
use crate::types::FloatKind;

type Pair = [Value; 2];

impl FunctionLowerer<'_> {
    pub fn complex(&mut self, expr: &Expr) -> Pair {
        self.at(expr.span, |this| this.complex_here(expr))
    }

    fn complex_here(&mut self, expr: &Expr) -> Pair {
        let ty = expr.ty;
        match expr.kind {
            ExprKind::Imaginary(part) => {
                let part = self.scalar(part);
                [self.zero(self.type_of(part)), part]
            }
            ExprKind::Cast { kind: CastKind::RealToComplex | CastKind::Complex, operand, .. } => {
                let value = self.operand(operand);
                self.convert_number(value, operand.ty, ty).complex()
            }
            ExprKind::Cast { operand, .. } | ExprKind::Unary { operator: UnaryOperator::Plus, operand } => {
                self.complex(operand)
            }
            ExprKind::Unary { operator: operator @ (UnaryOperator::Negate | UnaryOperator::Complement), operand } => {
                let [real, imaginary] = self.complex(operand);
                match operator {
                    UnaryOperator::Negate => {
                        [self.negate_part(real, Hint::NegR), self.negate_part(imaginary, Hint::NegI)]
                    }
                    _ => [real, self.negate_part(imaginary, Hint::ConjI)],
                }
            }
            ExprKind::Unary { operator, operand } if !expr.is_lvalue() => self.increment(operator, operand).complex(),
            ExprKind::Binary { operator: BinaryOperator::Comma, left, right, .. } => {
                self.discard(left);
                self.complex(right)
            }
            ExprKind::Binary { operator, left, right, .. } => {
                let (left, right) = (self.operand(left), self.operand(right));
                self.complex_arithmetic(operator, left, right, ty)
            }
            ExprKind::Assign { target, value, .. } => {
                let (value, place) = (self.complex(value), self.place(target));
                self.store_complex(value, place);
                value
            }
            ExprKind::CompoundAssign(assignment) => self.compound_assign(assignment).complex(),
            ExprKind::Conditional(parts) => {
                let arms = self.with_shared(parts.shared, |this| this.either(parts, Self::complex));
                [(0, Hint::CondR), (1, Hint::CondI)]
                    .map(|(part, name)| self.phi(&arms.map(|arm| (arm.0, arm.1[part])), name))
            }
            ExprKind::Shared => self.shared.expect("it is inside `?:`").complex(),
            ExprKind::Call(call) => self.call_expression(call, ty, None).complex(),
            ExprKind::Builtin(call) => self.builtin(call, expr).complex(),
            ExprKind::Statements(block) => {
                let address = self.statement_expression(block, ty, None).expect("it has a value");
                self.load_complex(Place::declared(address, ty))
            }
            ExprKind::WithSizes(&WithSizes { sizes, operand }) => {
                self.evaluate_sizes(sizes);
                self.complex(operand)
            }
            _ => {
                let place =
                    if let ExprKind::VaArg(list) = expr.kind { self.va_arg(list, ty) } else { self.place(expr) };
                self.load_complex(place)
            }
        }
    }

    /// The real part alone. Of a plain object, no more is read.
    pub fn real_part(&mut self, expr: &Expr) -> Value {
        match expr.kind {
            ExprKind::Cast { kind: CastKind::LvalueToRvalue, operand, .. } if !operand.ty.is_volatile() => {
                let whole = self.place(operand).address;
                let part = self.complex_part(whole, false);
                self.load(part, false, Name::derived(whole.pointer, Hint::DotReal))
            }
            _ => self.complex(expr)[0],
        }
    }

    pub fn complex_part(&mut self, whole: Address, is_imaginary: bool) -> Address {
        let suffix = if is_imaginary { Hint::DotImagp } else { Hint::DotRealp };
        self.element(whole, is_imaginary.into(), Name::derived(whole.pointer, suffix))
    }

    pub fn load_complex(&mut self, place: Place) -> Pair {
        let lowered = self.cx.lower(place.ty);
        if lowered.atomic {
            return self.atomic_load(place).complex();
        }
        [(false, Hint::DotReal), (true, Hint::DotImag)].map(|(is_imaginary, suffix)| {
            let part = self.complex_part(place.address.retyped(lowered.value), is_imaginary);
            self.load(part, place.ty.is_volatile(), Name::derived(place.address.pointer, suffix))
        })
    }

    pub fn store_complex(&mut self, value: Pair, place: Place) {
        match self.cx.lower(place.ty).atomic {
            true => self.atomic_store(Operand::Complex(value), place),
            false => self.store_complex_parts(value, place),
        }
    }

    pub fn store_complex_parts(&mut self, value: Pair, place: Place) {
        let whole = place.address.retyped(self.cx.value_type(place.ty));
        let parts = [false, true].map(|is_imaginary| self.complex_part(whole, is_imaginary));
        value.into_iter().zip(parts).for_each(|(value, part)| self.store(value, part, place.ty.is_volatile()));
    }

    /// Converts between arithmetic types, real or complex (C11 6.3.1.6, 6.3.1.7).
    pub fn convert_number(&mut self, value: Operand, from: Type, to: Type) -> Operand {
        let types = &self.unit.types;
        let part_of = |ty| types.element(ty).filter(|_| types.is_complex(ty)).unwrap_or(ty);
        let (from_part, to_part) = (part_of(types.without_atomic(from)), part_of(to));
        match (value, types.is_complex(to)) {
            (Operand::Complex(parts), true) => {
                Operand::Complex(parts.map(|part| self.convert(part, from_part, to_part)))
            }
            (Operand::Complex(parts), false) if types.is_bool(to) => Operand::Scalar(self.complex_truth(parts)),
            (Operand::Complex([real, _]), false) => Operand::Scalar(self.convert(real, from_part, to)),
            (_, false) => Operand::Scalar(self.convert(value.scalar(), from, to)),
            (_, true) => {
                let real = self.convert(value.scalar(), from, to_part);
                Operand::Complex([real, self.zero(self.type_of(real))])
            }
        }
    }

    pub fn complex_truth(&mut self, parts: Pair) -> Value {
        let [real, imaginary] = parts.map(|part| self.truth(part));
        self.binary(BinaryOp::Or, real, imaginary, Hint::Tobool)
    }

    /// `==` or `!=`, as an `i1`.
    pub fn compare_complex(&mut self, is_equal: bool, left: &Expr, right: &Expr) -> Value {
        let [left, right] = [left, right].map(|side| {
            let value = self.operand(side);
            self.both_parts(value)
        });
        let [real, imaginary] = [(0, Hint::CmpR), (1, Hint::CmpI)].map(|(part, name)| {
            let (left, right) = (left[part], right[part]);
            match self.type_of(left).is_float() {
                true => self.fcmp(if is_equal { FloatPredicate::Oeq } else { FloatPredicate::Une }, left, right, name),
                false => self.icmp(if is_equal { IntPredicate::Eq } else { IntPredicate::Ne }, left, right, name),
            }
        });
        let (op, name) = if is_equal { (BinaryOp::And, Hint::AndRi) } else { (BinaryOp::Or, Hint::OrRi) };
        self.binary(op, real, imaginary, name)
    }

    fn both_parts(&mut self, value: Operand) -> Pair {
        match value {
            Operand::Scalar(real) => [real, self.zero(self.type_of(real))],
            _ => value.complex(),
        }
    }

    pub fn negate_part(&mut self, part: Value, name: Hint) -> Value {
        if self.type_of(part).is_float() {
            return self.fneg(part, name);
        }
        let zero = self.zero(self.type_of(part));
        self.binary(BinaryOp::Sub, zero, part, name)
    }

    /// `+`, `-`, `*` or `/` in the complex type `ty`. One floating operand may be real.
    pub fn complex_arithmetic(&mut self, operator: BinaryOperator, left: Operand, right: Operand, ty: Type) -> Pair {
        let (both_left, both_right) = (self.both_parts(left), self.both_parts(right));
        match self.type_of(both_left[0]) {
            Ty::HALF => {
                let [left, right] = [left, right].map(|side| match side {
                    Operand::Scalar(real) => Operand::Scalar(self.resize_float(real, Ty::FLOAT, Hint::Ext)),
                    _ => Operand::Complex(side.complex().map(|part| self.resize_float(part, Ty::FLOAT, Hint::Ext))),
                });
                let wide = self.floating_complex(operator, left, right);
                wide.map(|part| self.resize_float(part, Ty::HALF, Hint::Unpromotion))
            }
            part if part.is_float() => self.floating_complex(operator, left, right),
            _ => self.integer_complex(operator, both_left, both_right, ty),
        }
    }

    /// Annex G.5: a real operand takes no part in the imaginary terms.
    fn floating_complex(&mut self, operator: BinaryOperator, left: Operand, right: Operand) -> Pair {
        use {
            BinaryOp::{FAdd, FDiv, FMul, FSub},
            BinaryOperator::*,
            Operand::Scalar,
        };
        let ([a, b], [c, d]) = (self.both_parts(left), self.both_parts(right));
        match (operator, left, right) {
            (Add, Scalar(_), _) => [self.binary(FAdd, a, c, Hint::AddR), d],
            (Add, _, Scalar(_)) => [self.binary(FAdd, a, c, Hint::AddR), b],
            (Add, ..) => [self.binary(FAdd, a, c, Hint::AddR), self.binary(FAdd, b, d, Hint::AddI)],
            (Subtract, Scalar(_), _) => [self.binary(FSub, a, c, Hint::SubR), self.fneg(d, Hint::SubI)],
            (Subtract, _, Scalar(_)) => [self.binary(FSub, a, c, Hint::SubR), b],
            (Subtract, ..) => [self.binary(FSub, a, c, Hint::SubR), self.binary(FSub, b, d, Hint::SubI)],
            (Multiply, Scalar(_), _) => [self.binary(FMul, a, c, Hint::MulRl), self.binary(FMul, a, d, Hint::MulIr)],
            (Multiply, _, Scalar(_)) => [self.binary(FMul, a, c, Hint::MulRl), self.binary(FMul, b, c, Hint::MulIl)],
            (Multiply, ..) => self.floating_product([a, b, c, d]),
            (_, _, Scalar(_)) => [self.binary(FDiv, a, c, Hint::None), self.binary(FDiv, b, c, Hint::None)],
            _ => self.complex_library_call("div", [a, b, c, d]),
        }
    }

    /// The schoolbook product, unless both its parts are NaN: then the library recovers any infinity (G.5.1p4).
    fn floating_product(&mut self, parts @ [a, b, c, d]: [Value; 4]) -> Pair {
        let terms = [(a, c, Hint::MulAc), (b, d, Hint::MulBd), (a, d, Hint::MulAd), (b, c, Hint::MulBc)];
        let [ac, bd, ad, bc] = terms.map(|(left, right, name)| self.binary(BinaryOp::FMul, left, right, name));
        let plain = [
            self.binary(BinaryOp::FSub, ac, bd, Hint::MulReal),
            self.binary(BinaryOp::FAdd, ad, bc, Hint::MulImaginary),
        ];
        let end = self.ir.block(Hint::ComplexMulCont);
        let tests = [(plain[0], Hint::ComplexMulImagNan), (plain[1], Hint::ComplexMulLibcall)].map(|(part, name)| {
            let (is_nan, next) = (self.fcmp(FloatPredicate::Uno, part, part, Hint::IsnanCmp), self.ir.block(name));
            let from = self.ir.ensure_block();
            self.ir.branch(is_nan, next, end);
            self.ir.start(next);
            from
        });
        let (recovered, library) = (self.complex_library_call("mul", parts), self.ir.ensure_block());
        self.ir.start(end);
        [(0, Hint::RealMulPhi), (1, Hint::ImagMulPhi)].map(|(part, name)| {
            self.phi(&[(tests[0], plain[part]), (tests[1], plain[part]), (library, recovered[part])], name)
        })
    }

    /// Calls libgcc's `__muldc3`, `__divsc3` or their kin.
    fn complex_library_call(&mut self, operation: &str, parts: [Value; 4]) -> Pair {
        let (mode, part) = match self.type_of(parts[0]) {
            Ty::FLOAT => ('s', FloatKind::Float),
            Ty::DOUBLE => ('d', FloatKind::Double),
            Ty::X86_FP80 => ('x', FloatKind::LongDouble),
            _ => ('t', FloatKind::Float128),
        };
        let (ty, part) = (Type::complex(part), Type::floating(part));
        let plan = self.cx.plan(ty, [part; 4].into_iter(), None);
        let callee = self.cx.runtime_function(&format!("__{operation}{mode}c3"), plan.signature);
        let arguments =
            parts.map(|value| super::call::Argument { value: Operand::Scalar(value), ty: part, source: None });
        self.planned_call(callee.into(), plan, &arguments, ty, None).complex()
    }

    /// GNU C's complex integers, by the schoolbook formulas.
    fn integer_complex(&mut self, operator: BinaryOperator, [a, b]: Pair, [c, d]: Pair, ty: Type) -> Pair {
        use BinaryOp::*;
        let signed = self.cx.lower(ty).signed;
        let mut products = |op, first: Pair, second: Pair, names: [Hint; 3]| {
            let first = self.binary(Mul, first[0], first[1], names[0]);
            let second = self.binary(Mul, second[0], second[1], names[1]);
            self.binary(op, first, second, names[2])
        };
        match operator {
            BinaryOperator::Add => [self.binary(Add, a, c, Hint::AddR), self.binary(Add, b, d, Hint::AddI)],
            BinaryOperator::Subtract => [self.binary(Sub, a, c, Hint::SubR), self.binary(Sub, b, d, Hint::SubI)],
            BinaryOperator::Multiply => [
                products(Sub, [a, c], [b, d], [Hint::MulRl, Hint::MulRr, Hint::MulR]),
                products(Add, [b, c], [a, d], [Hint::MulIl, Hint::MulIr, Hint::MulI]),
            ],
            _ => {
                let real = products(Add, [a, c], [b, d], [Hint::None; 3]);
                let divisor = products(Add, [c, c], [d, d], [Hint::None; 3]);
                let imaginary = products(Sub, [b, c], [a, d], [Hint::None; 3]);
                [real, imaginary].map(|part| self.binary(if signed { SDiv } else { UDiv }, part, divisor, Hint::None))
            }
        }
    }
}
