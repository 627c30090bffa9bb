//! GNU inline assembly, translated into LLVM's notation.
//!
//! ```text
//! asm("add %2, %0" : "+r"(x), "=m"(y) : "g"(z))
//! %0 = call i32 asm "add $2, $0", "=r,=*m,imr,0"(ptr elementtype(i32) %y, i32 %z, i32 %x)
//! ```
//!
//! Register outputs become the result and memory operands become pointers. An output that is also read gets an
//! input of its own, after the others.

mod constraints;
mod template;

use crate::ir::{InlineAsm, Parameter, Passing, Signature};
use crate::lower::prelude::*;

/// Constraints, with the arguments of those that have one.
#[derive(Default)]
struct Operands {
    constraints: Vec<String>,
    parameters: Vec<Parameter>,
    arguments: Vec<Value>,
}

/// An output that comes back in a register.
struct RegisterOutput {
    place: Place,
    /// The type that the assembly gives, which a wider tied input decides.
    given: Ty,
    is_flag: bool,
}

impl Operands {
    fn add_value(&mut self, constraint: String, value: Value, ty: Ty) {
        self.constraints.push(constraint);
        self.parameters.push(Parameter::direct(ty));
        self.arguments.push(value);
    }

    fn append(&mut self, later: Operands) {
        self.constraints.extend(later.constraints);
        self.parameters.extend(later.parameters);
        self.arguments.extend(later.arguments);
    }

    fn add_memory(&mut self, constraint: String, address: Address) {
        self.constraints.push(constraint);
        self.parameters.push(Parameter { ty: Ty::PTR, passing: Passing::ElementType(address.ty), align: None });
        self.arguments.push(address.pointer);
    }
}

impl FunctionLowerer<'_> {
    pub(super) fn asm_statement(&mut self, asm: &Asm) {
        let (mut operands, mut read_too, mut outputs) = (Operands::default(), Operands::default(), Vec::new());
        for index in 0..asm.outputs.len() {
            outputs.extend(self.asm_output(asm, index, &mut operands, &mut read_too));
        }
        let mut results: Vec<Ty> = outputs.iter().map(|output| output.given).collect();
        if !asm.labels.is_empty() {
            operands.constraints.push("=&r".to_owned());
            results.push(Ty::I32);
        }
        asm.inputs.iter().for_each(|input| self.asm_input(asm, input, &mut operands));
        operands.append(read_too);
        operands.constraints.extend(self.clobbers(asm));
        let values = self.call_asm(asm, operands, &results);
        outputs.iter().zip(&values).for_each(|(output, &value)| self.store_asm_output(output, value));
        if let Some(&number) = values.get(outputs.len()) {
            self.go_to_numbered_label(number, asm.labels);
        }
    }

    /// Gives the values of the outputs that come back in registers.
    fn call_asm(
        &mut self,
        asm: &Asm,
        Operands { constraints, parameters, arguments }: Operands,
        results: &[Ty],
    ) -> Vec<Value> {
        let result = match results {
            [] => Ty::VOID,
            &[only] => only,
            several => self.cx.ir_types_mut().unnamed_struct(several, false),
        };
        let signature =
            Signature { result: Parameter::direct(result), parameters: parameters.into(), variadic_after: None };
        self.ir.body.asms.push(InlineAsm {
            template: template::template(asm, self.cx.target()).into(),
            constraints: constraints.join(",").into(),
            signature: self.cx.program.module.intern_signature(signature),
            side_effects: asm.is_volatile || asm.outputs.is_empty() || !asm.labels.is_empty(),
            span: self.ir.span,
        });
        let (asm, arguments) = (ir::AsmId::new(self.ir.body.asms.len() - 1), self.ir.body.create_list(&arguments));
        let all = self.ir.emit(Op::Asm { asm, arguments }, result, Name::NONE);
        match results.len() as u32 {
            1 => vec![all],
            count => (0..count).map(|index| self.extract(all, index, Hint::Asmresult)).collect(),
        }
    }

    /// Ends `asm goto`. The labels are numbered from one.
    fn go_to_numbered_label(&mut self, number: Value, labels: &[LabelId]) {
        let after = self.ir.block(Hint::AsmFallthrough);
        let head = self.ir.switch(number, after);
        for (&label, number) in labels.iter().zip(1..) {
            let block = self.ir.block(Hint::AsmTarget);
            self.ir.start(block);
            self.ir.add_case(head, number, block);
            self.goto(label);
        }
        self.ir.start(after);
    }

    fn asm_output(
        &mut self,
        asm: &Asm,
        index: usize,
        operands: &mut Operands,
        read_too: &mut Operands,
    ) -> Option<RegisterOutput> {
        let output = &asm.outputs[index];
        let (constraint, place) = (self.constraint(asm, output), self.place(output.value));
        let register = self.register_type(place.ty).filter(|_| !output.allows_memory);
        if register.is_some() {
            operands.constraints.push(format!("={constraint}"));
        } else {
            operands.add_memory(format!("=*{constraint}"), place.address);
        }
        let is_flag = constraint.starts_with("{@cc");
        if output.constraint.starts_with(b"+") {
            let constraint = if output.allows_register { index.to_string() } else { constraint };
            self.asm_object_input(output, constraint, place, read_too);
        }
        let mut given = register?;
        for tied in asm.inputs.iter().filter(|input| input.tied_to == Some(index as u32)) {
            if self.cx.size_of(tied.value.ty) > self.cx.size_of(place.ty) {
                given = self.register_type(tied.value.ty).unwrap_or(given);
            }
        }
        Some(RegisterOutput { place, given, is_flag })
    }

    /// The type in which an operand can sit in a register: a small structure does so as an integer.
    fn register_type(&mut self, ty: Type) -> Option<Ty> {
        match (self.cx.lower(ty), self.cx.size_of(ty)) {
            (lowered, _) if lowered.class == Class::Scalar => Some(lowered.memory),
            (_, size @ (1 | 2 | 4 | 8)) => Some(Ty::int(size as u32 * 8)),
            _ => None,
        }
    }

    fn asm_input(&mut self, asm: &Asm, input: &AsmOperand, operands: &mut Operands) {
        let (constraint, ty) = (self.constraint(asm, input), input.value.ty);
        if input.value.is_lvalue() || self.cx.lower(ty).class != Class::Scalar {
            let place = self.place(input.value);
            return self.asm_object_input(input, constraint, place, operands);
        }
        let is_immediate = !input.allows_register && !input.allows_memory;
        let mut value = match constant::fold_integer(self.unit, input.value).filter(|_| is_immediate) {
            Some(number) if self.unit.types.is_integer(ty) => {
                let ty = self.cx.value_type(ty);
                self.int(ty, number)
            }
            _ => self.scalar(input.value),
        };
        if let Some(output) = input.tied_to.map(|index| asm.outputs[index as usize].value.ty)
            && self.cx.size_of(output) > self.cx.size_of(ty)
            && let Some(wide) = self.register_type(output)
        {
            value = self.fit_register(value, if wide == Ty::PTR { Ty::I64 } else { wide });
        }
        operands.add_value(constraint, value, self.type_of(value));
    }

    fn asm_object_input(&mut self, operand: &AsmOperand, constraint: String, place: Place, operands: &mut Operands) {
        let value = match self.register_type(place.ty).filter(|_| operand.allows_register || !operand.allows_memory) {
            Some(_) if self.cx.lower(place.ty).class == Class::Scalar => {
                let (value, lowered) = (self.load_scalar(place), self.cx.lower(place.ty));
                self.value_to_memory(value, lowered)
            }
            Some(integer) => self.load(place.address.retyped(integer), false, Name::NONE),
            None => return operands.add_memory(format!("*{constraint}"), place.address),
        };
        operands.add_value(constraint, value, self.type_of(value));
    }

    /// Converts between the types of two operands that share a register.
    fn fit_register(&mut self, value: Value, to: Ty) -> Value {
        let from = self.type_of(value);
        let op = match (from, to) {
            (Ty::PTR, _) => CastOp::PtrToInt,
            (_, Ty::PTR) => CastOp::IntToPtr,
            _ if from.is_int() && to.is_int() => return self.resize(value, to, false, Name::NONE),
            _ if from.is_float() && to.is_float() => return self.resize_float(value, to, Hint::None),
            _ if from.is_float() && to.is_int() => {
                let bits = self.cast(CastOp::Bitcast, value, Ty::int(from.scalar_bits().unwrap_or(64)), Name::NONE);
                return self.resize(bits, to, false, Name::NONE);
            }
            _ if from.is_int() && to.is_float() => {
                let bits = self.resize(value, Ty::int(to.scalar_bits().unwrap_or(64)), false, Name::NONE);
                return self.cast(CastOp::Bitcast, bits, to, Name::NONE);
            }
            _ => CastOp::Bitcast,
        };
        self.cast(op, value, to, Name::NONE)
    }

    fn store_asm_output(&mut self, output: &RegisterOutput, value: Value) {
        if output.is_flag {
            let is_boolean = self.icmp_with(IntPredicate::Ult, value, 2, Hint::None);
            self.intrinsic(Intrinsic::Assume, Ty::VOID, &[is_boolean], Name::NONE);
        }
        let wanted = self.register_type(output.place.ty).unwrap_or(output.given);
        let value = self.fit_register(value, wanted);
        match output.place.part {
            Part::Whole => self.store(value, output.place.address.retyped(wanted), output.place.ty.is_volatile()),
            _ => _ = self.store_scalar(value, output.place),
        }
    }
}
