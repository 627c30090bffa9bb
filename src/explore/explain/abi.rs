//! Why a structure is passed as it is: the rule of the target's ABI behind each argument and result that is not a
//! plain number or pointer.

use rustc_hash::FxHashMap;

use super::{Explainer, code, count};
use crate::ir::{Derived, GlobalId, Ty};
use crate::lower::{Lowerer, Way};
use crate::sema::Unit;
use crate::source::Spellings;
use crate::target::Target;

/// The composite arguments and results of each function, by its symbol.
#[derive(Default)]
pub struct AbiNotes(FxHashMap<Box<[u8]>, Vec<Note>>);

struct Note {
    /// Such as "Argument 2, a `struct point` of 16 bytes,".
    subject: String,
    size: u64,
    way: Way,
}

impl AbiNotes {
    pub fn new(lowerer: &mut Lowerer, unit: &Unit, spellings: &Spellings) -> AbiNotes {
        let mut notes = AbiNotes::default();
        for route in lowerer.routes(unit, spellings) {
            let role = route.argument.map_or("The result".into(), |index| format!("Argument {}", index + 1));
            let (ty, size) =
                (code(&unit.types.display(route.ty, spellings)), unit.types.size_of(route.ty).unwrap_or(0));
            let note = Note { subject: format!("{role}, a {ty} of {},", count(size, "byte")), size, way: route.way };
            notes.0.entry(unit.link_name(route.function, spellings).into()).or_default().push(note);
        }
        notes
    }
}

impl Explainer<'_> {
    /// A paragraph for each composite that `function` takes or gives.
    pub(super) fn abi_rules(&mut self, function: GlobalId) -> String {
        let notes = self.abi.0.get(&*self.module[function].name).into_iter().flatten();
        notes.map(|note| format!("\n{} {}", note.subject, self.rule(note))).collect()
    }

    fn rule(&mut self, note: &Note) -> String {
        let is_large = note.size > 16;
        match (note.way, self.module.target) {
            (Way::Nothing, _) => "holds no data, so nothing is passed.".into(),
            (Way::Registers(ty), Target::X86_64) => format!(
                "travels in registers: {}. The psABI (3.2.3) cuts a value of up to 16 bytes into eightbytes. One that \
                 holds only `float` and `double` goes in an SSE register, and any other in a general one.",
                self.eightbytes(ty)
            ),
            (Way::Registers(ty), Target::Aarch64) => format!(
                "travels in registers, as {}. The AAPCS64 gives up to four members of one floating type a register \
                 each, and puts any other value of up to 16 bytes in general registers.",
                self.ty(ty)
            ),
            (Way::Memory, Target::X86_64) if is_large => {
                "travels in memory: the psABI (3.2.3) keeps registers for values of up to 16 bytes.".into()
            }
            (Way::Memory, Target::X86_64) => "travels in memory. The psABI (3.2.3) asks that of a small value if it \
                                              has a `long double` or an unaligned member, or too few registers are left."
                .into(),
            (Way::Memory, Target::Aarch64) => {
                "travels as the address of a copy: the AAPCS64 keeps general registers for values of up to 16 bytes.".into()
            }
        }
    }

    fn eightbytes(&mut self, ty: Ty) -> String {
        match self.module.types.derived(ty) {
            Some(Derived::Struct(pair)) if pair.fields.len() == 2 => {
                format!("its first half as {} and its second as {}", self.ty(pair.fields[0]), self.ty(pair.fields[1]))
            }
            _ => format!("all of it as {}", self.ty(ty)),
        }
    }
}
