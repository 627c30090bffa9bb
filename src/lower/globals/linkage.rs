//! What a declaration's specifiers and attributes make of its global, once the whole file has been read.

use crate::ir::{FunctionAttributes, GlobalKind, Linkage, Passing, Relocation, SignatureId, TlsModel, Visibility};
use crate::lower::prelude::*;
use crate::sema::DefinitionState;
use crate::types::SignatureForm;

const FUNCTION_ATTRIBUTES: [(Flags, FunctionAttributes); 9] = [
    (Flags::ALWAYS_INLINE, FunctionAttributes::ALWAYS_INLINE),
    (Flags::NOINLINE, FunctionAttributes::NO_INLINE),
    (Flags::INLINE, FunctionAttributes::INLINE_HINT),
    (Flags::NORETURN, FunctionAttributes::NO_RETURN),
    (Flags::RETURNS_TWICE, FunctionAttributes::RETURNS_TWICE),
    (Flags::NO_STACK_PROTECTOR, FunctionAttributes::NO_STACK_PROTECTOR),
    (Flags::COLD, FunctionAttributes::COLD),
    (Flags::CONST, FunctionAttributes::READ_NONE),
    (Flags::PURE, FunctionAttributes::READ_ONLY),
];

impl Context<'_> {
    /// Whether the body of an inline definition (C11 6.7.4p7) is emitted: only an inliner has a use for it.
    pub(super) fn uses_inline_body(&self, function: &sema::Global) -> bool {
        self.program.options.optimizing || function.is(Flags::ALWAYS_INLINE)
    }

    pub(super) fn install_function(&mut self, global: GlobalId, id: sema::GlobalId, signature: SignatureId, body: u32) {
        let (kind, attributes) = (self.function_kind(id, signature, Some(body)), self.unit[id].attributes());
        let module = &mut self.program.module;
        module[global].kind = kind;
        module.constructors.extend(attributes.constructor.map(|priority| (priority, global)));
        module.destructors.extend(attributes.destructor.map(|priority| (priority, global)));
    }

    /// Gives the type of its initialiser.
    pub(super) fn install_variable(&mut self, global: GlobalId, id: sema::GlobalId) -> Ty {
        let declaration = &self.unit[id];
        self.program.symbols.current_function = declaration.owner;
        let initializer = self.constant(declaration.ty, declaration.value.as_deref());
        let ty = initializer.ty();
        self.program.module[global].kind = self.variable_kind(declaration, Some(initializer));
        ty
    }

    /// Completes a listed global. Unless it `is_defined`, it becomes a declaration.
    pub(super) fn describe(&mut self, global: GlobalId, id: sema::GlobalId, is_defined: bool) {
        let (unit, declaration) = (self.unit, &self.unit[id]);
        let (attributes, is_function) = (declaration.attributes(), declaration.is(Flags::FUNCTION));
        if !is_defined {
            self.program.module[global].kind = if is_function {
                let signature = self.declared_signature(declaration.ty);
                self.function_kind(id, signature, None)
            } else {
                self.variable_kind(declaration, None)
            };
        }
        let linkage = self.linkage(declaration, is_defined);
        let is_local = linkage == Linkage::Internal;
        let is_here = is_defined && linkage != Linkage::AvailableExternally;
        let visibility = match attributes.visibility {
            _ if is_local => Visibility::Default,
            Some(sema::Visibility::Hidden) => Visibility::Hidden,
            Some(sema::Visibility::Protected) => Visibility::Protected,
            None if is_here => self.program.options.visibility,
            _ => Visibility::Default,
        };
        let dso_local = match self.program.module.options.relocation {
            _ if linkage == Linkage::ExternWeak => false,
            _ if is_local || visibility != Visibility::Default => true,
            Relocation::Static => is_here || !declaration.is(Flags::THREAD_LOCAL),
            Relocation::Pie => is_here,
            Relocation::Pic => false,
        };
        let align = if is_function {
            attributes.align.filter(|_| is_defined).map(|bytes| Align::from_bytes(bytes.into()))
        } else {
            Some(self.variable_align(declaration.ty, attributes.align)).max(self.program.module[global].align)
        };
        let global = &mut self.program.module[global];
        (global.linkage, global.visibility, global.dso_local, global.align) = (linkage, visibility, dso_local, align);
        global.used = is_here && declaration.is(Flags::KEEP);
        global.section = attributes.section.map(|name| unit.strings.bytes(name).into());
        if global.span == Span::NONE {
            global.span = declaration.span;
        }
    }

    fn linkage(&self, declaration: &sema::Global, is_defined: bool) -> Linkage {
        let is_weak = declaration.is(Flags::WEAK | Flags::WEAK_REFERENCE);
        match declaration.linkage {
            _ if !is_defined && is_weak => Linkage::ExternWeak,
            _ if !is_defined => Linkage::External,
            sema::Linkage::Internal | sema::Linkage::None => Linkage::Internal,
            _ if is_weak => Linkage::Weak,
            _ if declaration.is_inline_definition() => Linkage::AvailableExternally,
            _ if self.is_common(declaration) => Linkage::Common,
            _ => Linkage::External,
        }
    }

    /// Whether the linker is to merge a tentative definition with those of other files.
    fn is_common(&self, object: &sema::Global) -> bool {
        object.state == DefinitionState::Tentative
            && object.linkage == sema::Linkage::External
            && (self.unit.dialect.common || object.is(Flags::COMMON))
            && !object.is(Flags::NOCOMMON | Flags::THREAD_LOCAL | Flags::WEAK)
            && object.attributes().section.is_none()
    }

    /// A declared function's signature. Each call has its own, so this one can be a stand-in if types are missing.
    fn declared_signature(&mut self, function: Type) -> SignatureId {
        let types = &self.unit.types;
        let is_known = |&ty: &Type| types.is_void(ty) || !types.is_incomplete(ty);
        match types.signature(function) {
            Some(signature) if is_known(&signature.result) && types.parameters(signature).iter().all(is_known) => {
                match signature.form {
                    SignatureForm::Unspecified => self.plan(signature.result, std::iter::empty(), Some(0)).signature,
                    _ => self.plan_of(function).signature,
                }
            }
            _ => self.direct_signature(Ty::VOID, &[]),
        }
    }

    fn function_kind(&self, id: sema::GlobalId, signature: SignatureId, body: Option<u32>) -> GlobalKind {
        let (declaration, module) = (&self.unit[id], &self.program.module);
        let present = FUNCTION_ATTRIBUTES.into_iter().filter(|&(flag, _)| declaration.is(flag));
        let mut attributes: FunctionAttributes = present.map(|(_, attribute)| attribute).collect();
        if self.unit.types.signature(declaration.ty).is_some_and(|signature| signature.noreturn) {
            attributes |= FunctionAttributes::NO_RETURN;
        }
        // A `const` function still reads an argument, and writes a result, that travels in memory.
        let types = &self.unit.types;
        let is_in_memory = |parameter: &ir::Parameter| matches!(parameter.passing, Passing::StructReturn(_));
        let takes_record = || {
            let parameters = types.signature(declaration.ty).map_or(&[][..], |signature| types.parameters(signature));
            parameters.iter().any(|&ty| self.size_of(ty) > 16 || types.is_record(ty))
        };
        if declaration.is(Flags::CONST | Flags::PURE)
            && (module[signature].parameters.iter().any(is_in_memory) || takes_record())
        {
            attributes -= FunctionAttributes::READ_NONE | FunctionAttributes::READ_ONLY;
        }
        if body.is_none() {
            attributes -= FunctionAttributes::INLINE_HINT;
        }
        GlobalKind::Function(ir::Function { signature, body, attributes, intrinsic: None })
    }

    fn variable_kind(&mut self, object: &sema::Global, initializer: Option<Constant>) -> GlobalKind {
        let model = match object.attributes().tls_model {
            Some(sema::TlsModel::GlobalDynamic) => TlsModel::GeneralDynamic,
            Some(sema::TlsModel::LocalDynamic) => TlsModel::LocalDynamic,
            Some(sema::TlsModel::InitialExec) => TlsModel::InitialExec,
            Some(sema::TlsModel::LocalExec) => TlsModel::LocalExec,
            None => self.program.options.tls_model.unwrap_or(TlsModel::GeneralDynamic),
        };
        GlobalKind::Variable(ir::Variable {
            ty: initializer.as_ref().map_or_else(|| self.memory_type(object.ty), Constant::ty),
            initializer,
            constant: object.ty.is_const() && !self.is_common(object),
            unnamed_addr: false,
            thread_local: object.is(Flags::THREAD_LOCAL).then_some(model),
        })
    }
}
