//! The stack frame.
//!
//! ```text
//! | arguments on the stack | return address | saved registers | slots | dynamic allocas | outgoing arguments |
//!                          ^ CFA                              ^ top, a multiple of 16                  %rsp ^
//! ```
//!
//! The frame is never realigned. An object that needs more than 16 gets a larger slot, and its `alloca` computes
//! the aligned address inside.

use super::{Arguments, Function, Home, Location, slot_size};
use crate::ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// `-fstack-protector` guards character arrays from this size on.
const GUARDED_BUFFER: u64 = 8;

#[derive(Debug, Default)]
pub struct Frame {
    /// How many bytes of slots there are.
    pub size: u64,
    pub outgoing_size: u64,
    pub outgoing_align: u64,
    pub has_calls: bool,
    /// Whether `%rsp` moves after the prologue.
    pub is_dynamic: bool,
    pub has_frame_pointer: bool,
    /// Whether the frame holds anything that a pointer could reach.
    pub has_objects: bool,
    /// Whether a call such as `setjmp` can return twice.
    pub is_reentered: bool,
    pub canary: Option<i32>,
    /// Where a variadic function keeps the registers that `va_arg` reads.
    pub register_save_area: Option<i32>,
    /// The slots of over-aligned objects.
    pub padded: FxHashMap<InstId, i32>,
    /// Room that the code for any one instruction may use, and its size.
    pub scratch: (i32, u32),
}

impl Frame {
    /// A new slot. Offsets are meaningless if the frame [is too large](Frame::is_too_large).
    #[inline]
    pub fn allocate(&mut self, size: u64, align: u64) -> i32 {
        self.size = (self.size.saturating_add(size).min(u32::MAX.into()) + align - 1) & !(align - 1);
        (self.size as i32).wrapping_neg()
    }

    /// Gives a value a slot of its own.
    pub fn new_slot(&mut self, function: Function, index: usize) -> i32 {
        let size = slot_size(&function.module.types, function.type_at(index));
        self.allocate(size.into(), size.min(16).into())
    }

    /// Whether 32-bit displacements, with room for what is added to them, cannot reach all of it.
    pub fn is_too_large(&self) -> bool {
        self.size + self.outgoing_size > (1 << 31) - (1 << 26)
    }

    /// Starts a frame, and locates the fixed `alloca`s and the `byval` parameters.
    pub(super) fn place_objects(&mut self, function: Function, locations: &mut [Location]) {
        let Function { module, body, .. } = function;
        *self = Frame { outgoing_align: 16, has_frame_pointer: !module.options.omit_frame_pointer, ..Frame::default() };
        if needs_canary(function) {
            self.canary = Some(self.allocate(8, 8));
            self.has_calls = true;
            // An array that overflows must reach the canary before it reaches another variable.
            self.place_allocas(function, locations, |ty| contains_array(&module.types, ty, &|_, _| true));
            self.place_allocas(function, locations, |ty| !contains_array(&module.types, ty, &|_, _| true));
        } else {
            self.place_allocas(function, locations, |_| true);
        }
        if !function.signature.parameters.iter().any(|parameter| matches!(parameter.passing, Passing::ByVal(_))) {
            return;
        }
        let mut arguments = Arguments::default();
        for (parameter, location) in function.signature.parameters.iter().zip(&mut locations[body.insts.len()..]) {
            arguments.place(&module.types, parameter, |part| {
                if let (Passing::ByVal(_), Home::Stack { offset, .. }) = (parameter.passing, part.home) {
                    *location = Location::Incoming(offset);
                    self.has_objects = true;
                }
            });
        }
    }

    fn place_allocas(&mut self, function: Function, locations: &mut [Location], is_wanted: impl Fn(Ty) -> bool) {
        let body = function.body;
        for &inst in body.insts_of(body.entry()) {
            if let Op::Alloca { allocated, count: None, align } = body[inst].op
                && is_wanted(allocated)
            {
                // Distinct objects have distinct addresses, even if they are empty.
                let size = function.module.types.size(allocated).max(1);
                self.has_objects = true;
                if align.bytes() <= 16 {
                    locations[inst.index()] = Location::Frame(self.allocate(size, align.bytes()));
                } else {
                    let slot = self.allocate(size.saturating_add(align.bytes() - 16), 16);
                    self.padded.insert(inst, slot);
                }
            }
        }
    }
}

fn needs_canary(function: Function) -> bool {
    let Function { module, body, .. } = function;
    let level = module.options.stack_protector;
    let declines =
        |definition: &crate::ir::Function| definition.attributes.contains(FunctionAttributes::NO_STACK_PROTECTOR);
    if level == StackProtector::Off || module[function.id].as_function().is_some_and(declines) {
        return false;
    }
    let is_strong = level == StackProtector::Strong;
    let is_guarded = |element: Ty, length: u64| is_strong || element == Ty::I8 && length >= GUARDED_BUFFER;
    let is_at_risk = |inst: InstId| match body[inst].op {
        Op::Alloca { allocated, count, .. } => count.is_some() || contains_array(&module.types, allocated, &is_guarded),
        _ => false,
    };
    level == StackProtector::All || body.placed_insts().any(is_at_risk) || is_strong && lets_a_local_escape(body)
}

/// Whether `ty` is or has an array whose element type and length pass a test.
fn contains_array(types: &Types, ty: Ty, test: &dyn Fn(Ty, u64) -> bool) -> bool {
    match types.derived(ty) {
        Some(&Derived::Array { element, length }) => test(element, length) || contains_array(types, element, test),
        Some(Derived::Struct(record)) => record.fields.iter().any(|&field| contains_array(types, field, test)),
        _ => false,
    }
}

/// Whether the address of a local is used for anything but to load or store it or one of its members.
fn lets_a_local_escape(body: &Body) -> bool {
    let mut locals = FxHashSet::default();
    body.placed_insts().any(|inst| {
        let mut escapes = false;
        match body[inst].op {
            Op::Alloca { .. } => locals.extend([Value::from(inst)]),
            Op::Gep { base, index, inside: true, .. } if index.is_constant() => {
                locals.extend(locals.contains(&base).then_some(Value::from(inst)));
            }
            Op::Load { .. } => {}
            Op::Store { value, .. } => escapes = locals.contains(&value),
            _ => body.for_each_operand(inst, |operand| escapes |= locals.contains(&operand)),
        }
        escapes
    })
}
