//! Stack slots, loads, stores, address arithmetic and atomic operations.

use super::{Explainer, code, count};
use crate::ir::{Access, Align, Derived, GepStep, Hint, InstId, Op, Ordering, RmwOp, Ty, Value};
use crate::source::Symbol;

impl Explainer<'_> {
    pub(super) fn alloca(&mut self, inst: InstId, allocated: Ty, length: Option<Value>, align: Align) -> String {
        let (slot, ty, size) = (self.value(inst), self.ty(allocated), count(self.module.types.size(allocated), "byte"));
        let room = match length {
            Some(length) => format!("{} × {size}, a size known only at run time,", self.value(length)),
            None => format!("{size}, room for one {ty},"),
        };
        let purpose = self.purpose_of_slot(inst).map(|purpose| format!("\nIt holds {purpose}.")).unwrap_or_default();
        format!("Reserves {room} on the stack, aligned to {}. {slot} is the address.{purpose}", align.bytes())
    }

    /// What lowering made a stack slot for, which its name tells.
    fn purpose_of_slot(&self, slot: InstId) -> Option<String> {
        let name = self.body.origin(slot).name;
        let is_named = name.base().is_none() && name.symbol != Symbol::EMPTY;
        let variable = is_named.then(|| code(&self.module.spellings.text(name.symbol)));
        Some(match (name.hint, variable) {
            (Hint::None, Some(variable)) => format!("the variable {variable}"),
            (Hint::DotAddr, Some(variable)) => format!("the parameter {variable}"),
            (Hint::Retval, _) => "the function's result".into(),
            (Hint::DotCompoundliteral, _) => "a compound literal".into(),
            (Hint::Vla, _) => "a variable-length array".into(),
            (Hint::SavedStack, _) => "the stack pointer to go back to when a variable-length array dies".into(),
            (Hint::Coerce | Hint::TmpCoerce | Hint::DotCoerce, _) => "a struct on its way to or from registers".into(),
            (Hint::AggTmp | Hint::Tmp | Hint::RefTmp | Hint::ByvalTemp, _) => "a temporary object".into(),
            _ => return None,
        })
    }

    /// An address, and what is known to be there.
    fn place(&mut self, address: Value) -> String {
        let object = address.as_inst().and_then(|inst| match self.body[inst].op {
            Op::Alloca { .. } => self.purpose_of_slot(inst),
            Op::Gep { .. } if self.designates_object(inst) => self.quote(inst),
            _ => None,
        });
        self.value(address) + &object.map(|object| format!(" ({object})")).unwrap_or_default()
    }

    pub(super) fn load(&mut self, inst: InstId, address: Value, access: Access) -> String {
        let ty = self.body[inst].ty;
        let size = count(self.module.types.store_size(ty), "byte");
        let (place, ty, result) = (self.place(address), self.ty(ty), self.value(inst));
        format!("Reads the {ty} ({size}) at the address {place} and calls it {result}.{}", manner(access))
    }

    pub(super) fn store(&mut self, value: Value, address: Value, access: Access) -> String {
        let size = count(self.module.types.store_size(self.body.type_of(value)), "byte");
        let spills = address.as_inst().is_some_and(|slot| self.body.origin(slot).name.hint == Hint::DotAddr)
            && value.as_parameter().is_some();
        let reason =
            if spills { "\nC may assign to a parameter or take its address, so it is put in memory." } else { "" };
        format!(
            "Writes {} ({size}) to the address {}.{}{reason}",
            self.value(value),
            self.place(address),
            manner(access)
        )
    }

    pub(super) fn gep(
        &mut self,
        inst: InstId,
        source: Ty,
        base: Value,
        index: Value,
        inside: bool,
        inbounds: bool,
    ) -> String {
        let step = match self.body.gep_step(&self.module.types, source, index, inside) {
            GepStep::Offset(offset) => {
                format!("{} {}", if offset < 0 { '−' } else { '+' }, count(offset.unsigned_abs(), "byte"))
            }
            GepStep::Scaled { index, stride } => format!("+ {} × {}", self.value(index), count(stride, "byte")),
        };
        let (ty, position) = (self.ty(source), self.value(index));
        let reason = match self.module.types.derived(source) {
            Some(Derived::Struct(_)) if inside => format!("that is where field {position} lies in a {ty}"),
            _ if inside => format!("that is where element {position} lies in a {ty}"),
            _ => format!("each step is the size of one {ty}"),
        };
        let mut text = format!("{} = {} {step}: {reason}. No memory is read.", self.value(inst), self.value(base));
        text.extend(self.gep_in_c(inst).map(|meaning| format!("\nIn C, {meaning}.")));
        text.extend(inbounds.then_some("\n`inbounds` promises that the result stays within the same object."));
        text
    }

    /// Whether a `getelementptr` is the address of the lvalue that it was made from: `a[i]` or `s.m`.
    fn designates_object(&self, gep: InstId) -> bool {
        let name = self.body.origin(gep).name;
        name.hint == Hint::Arrayidx || name.hint == Hint::None && name.symbol != Symbol::EMPTY
    }

    fn gep_in_c(&self, gep: InstId) -> Option<String> {
        let expression = self.quote(gep)?;
        Some(match self.body.origin(gep).name.hint {
            _ if self.designates_object(gep) => format!("this is the address of {expression}"),
            Hint::Arraydecay => format!("the array {expression} becomes a pointer to its first element (6.3.2.1p3)"),
            Hint::AddPtr | Hint::IncdecPtr => format!("this is the pointer arithmetic of {expression}"),
            _ => format!("this address is needed for {expression}"),
        })
    }

    pub(super) fn atomic_update(&mut self, inst: InstId, op: RmwOp, at: Value, with: Value, access: Access) -> String {
        let (old, place, with) = (self.value(inst), self.place(at), self.value(with));
        let new = if op == RmwOp::Xchg { with } else { format!("the {} of {old} and {with}", code(op.keyword())) };
        format!("In one step, reads {old} from {place} and writes {new} there.{}", manner(access))
    }

    pub(super) fn compare_exchange(&mut self, inst: InstId, operands: &[Value], weak: bool) -> String {
        let (place, expected, new) = (self.place(operands[0]), self.value(operands[1]), self.value(operands[2]));
        let weak = if weak { "\n`weak`: it may fail even when they are equal, so it belongs in a loop." } else { "" };
        format!(
            "In one step, compares the value at {place} with {expected} and, if they are equal, writes {new} there. \
             {} is the old value and whether it was replaced.{weak}",
            self.value(inst)
        )
    }
}

pub fn fence(ordering: Ordering, single_thread: bool) -> String {
    let observers = if single_thread { "this thread's signal handlers" } else { "other threads" };
    format!("Orders memory accesses as {observers} see them.\n{}", guarantee(ordering))
}

fn manner(access: Access) -> String {
    let volatile = if access.volatile { "\n`volatile`: no pass may drop, repeat or merge this access." } else { "" };
    let atomic = access.atomic.map(|ordering| format!("\nNo thread sees it half done. {}", guarantee(ordering)));
    atomic.unwrap_or_default() + volatile
}

fn guarantee(ordering: Ordering) -> &'static str {
    match ordering {
        Ordering::Monotonic => "`monotonic` is C's `memory_order_relaxed`: it orders no other access.",
        Ordering::Acquire => "`acquire`: later accesses cannot move before it.",
        Ordering::Release => "`release`: earlier accesses cannot move after it.",
        Ordering::AcqRel => "`acq_rel`: no access can move across it.",
        Ordering::SeqCst => "`seq_cst`: all threads agree on the order of such operations.",
    }
}
