//! The numbered nodes at the end of a module: the unit, its types, variables, functions and files.

use super::{COMPILE_UNIT, FunctionNodes, Node, Numbering};
use crate::ir::debug::{
    DebugInfo, DebugLength, DebugMember, DebugScopeId, DebugType, DebugTypeId, PRODUCER, StaticVariable, TypeOrVoid,
};
use crate::ir::{GlobalId, Linkage, zero_extend};
use crate::llvm::printer::{Print, Printer, Quoted};
use crate::source::{Locator, Span, Symbol};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::ffi::OsStr;
use std::path::Path;

struct OrNull(TypeOrVoid);

impl Print for OrNull {
    fn print(self, printer: &mut Printer) {
        match self.0 {
            Some(ty) => put!(printer, ty),
            None => put!(printer, "null"),
        }
    }
}

/// A `name:` field and its comma, unless the name is empty.
struct Named(Symbol);

impl Print for Named {
    fn print(self, printer: &mut Printer) {
        if self.0 != Symbol::EMPTY {
            put!(printer, "name: ", Quoted(printer.module.spellings.bytes(self.0)), ", ");
        }
    }
}

struct NodeWriter<'w, 'p, 'a> {
    to: &'w mut Printer<'a>,
    numbering: &'p Numbering<'p>,
    locator: Locator<'p>,
    files: IndexSet<&'p OsStr, FxBuildHasher>,
}

impl Printer<'_> {
    pub fn debug_metadata(&mut self, numbering: &Numbering) {
        let (module, info) = (self.module, numbering.info);
        put!(self, "\ndeclare void @llvm.dbg.declare(metadata, metadata, metadata)\n");
        put!(self, "\n!llvm.dbg.cu = !{", COMPILE_UNIT, "}\n\n");
        let mut writer =
            NodeWriter { to: self, numbering, locator: Locator::new(numbering.sources), files: IndexSet::default() };
        writer.compile_unit();
        for (index, ty) in info.types.iter().enumerate() {
            put!(writer.to, DebugTypeId::new(index), " = ");
            writer.ty(DebugTypeId::new(index), ty);
            put!(writer.to, ")\n");
        }
        info.emitted_variables(module).for_each(|variable| writer.static_variable(variable));
        for (id, body) in module.definitions() {
            if let Some(nodes) = numbering.function(id, body) {
                writer.function(id, nodes);
            }
        }
        let files = writer.files;
        for (index, path) in files.into_iter().enumerate() {
            put!(self, Node(numbering.first_file + index), " = ");
            self.file_node(info, Path::new(path));
            put!(self, "\n");
        }
    }

    fn subrange(&mut self, length: DebugLength, numbering: &Numbering) {
        let local = |function, index| Some(numbering.function(function, self.module.body_of(function)?)?.local(index));
        match length {
            DebugLength::Fixed(length) => put!(self, "!DISubrange(count: ", length, ")"),
            DebugLength::Variable(function, index) => match local(function, index) {
                Some(node) => put!(self, "!DISubrange(count: ", node, ")"),
                None => self.subrange(DebugLength::Unknown, numbering),
            },
            DebugLength::Unknown => put!(self, "!DISubrange(count: -1)"),
        }
    }

    pub fn file_node(&mut self, info: &DebugInfo, path: &Path) {
        put!(self, "!DIFile(filename: ", Quoted(&info.file_name(path)), ", directory: ", Quoted(&info.directory), ")");
    }
}

impl<'p> NodeWriter<'_, 'p, '_> {
    fn file(&mut self, path: &'p Path) -> Node {
        Node(self.numbering.first_file + self.files.insert_full(path.as_os_str()).0)
    }

    /// The `file:` and `line:` fields.
    fn place(&mut self, span: Span) {
        let (path, line) = match self.locator.locate(span) {
            Some(place) => (place.path, place.line),
            None => (self.numbering.info.main_file.as_path(), 0),
        };
        let file = self.file(path);
        put!(self.to, "file: ", file, ", line: ", line);
    }

    fn compile_unit(&mut self) {
        let (numbering, info) = (self.numbering, self.numbering.info);
        let file = self.file(&info.main_file);
        put!(self.to, COMPILE_UNIT, " = distinct !DICompileUnit(language: DW_LANG_C11, file: ", file);
        put!(self.to, ", producer: \"", PRODUCER, "\", isOptimized: ", if info.optimized { "true" } else { "false" });
        put!(self.to, ", runtimeVersion: 0, emissionKind: FullDebug, nameTableKind: None, enums: !{");
        let enums = (0..info.types.len()).filter(|&index| matches!(info.types[index], DebugType::Enum { .. }));
        self.to.commas(enums, |to, index| put!(to, DebugTypeId::new(index)));
        put!(self.to, "}, retainedTypes: !{");
        self.to.commas(&info.retained, |to, &ty| put!(to, ty));
        put!(self.to, "}, globals: !{");
        let variables = info.emitted_variables(self.to.module);
        self.to.commas(variables, |to, variable| put!(to, numbering.of_global(variable.global)));
        put!(self.to, "})\n");
    }

    /// All of a type's node but the closing parenthesis.
    fn ty(&mut self, id: DebugTypeId, ty: &DebugType) {
        match *ty {
            DebugType::Base { ref name, size, encoding } => {
                put!(self.to, "!DIBasicType(name: ", Quoted(name.as_bytes()), ", size: ", size * 8);
                match encoding {
                    // LLVM has no name for this one.
                    gimli::DW_ATE_lo_user => put!(self.to, ", encoding: ", u16::from(encoding.0)),
                    _ => put!(self.to, ", encoding: ", encoding.static_string()),
                }
            }
            DebugType::Modified { tag, base } => {
                put!(self.to, "!DIDerivedType(tag: ", tag.static_string(), ", baseType: ", OrNull(base));
                put!(self.to, (tag == gimli::DW_TAG_pointer_type).then_some(", size: 64"));
            }
            DebugType::Typedef { name, span, base } => {
                put!(self.to, "!DIDerivedType(tag: DW_TAG_typedef, ", Named(name));
                self.place(span);
                put!(self.to, ", baseType: ", OrNull(base));
            }
            DebugType::Array { element, ref lengths, size, is_vector } => {
                put!(self.to, "!DICompositeType(tag: DW_TAG_array_type, baseType: ", element);
                put!(self.to, ", size: ", size.wrapping_mul(8), is_vector.then_some(", flags: DIFlagVector"));
                put!(self.to, ", elements: !{");
                let numbering = self.numbering;
                self.to.commas(lengths, |to, &length| to.subrange(length, numbering));
                put!(self.to, "}");
            }
            DebugType::Record { tag, name, span, size, ref members } => {
                put!(self.to, "distinct !DICompositeType(tag: ", tag.static_string(), ", ", Named(name));
                self.place(span);
                let Some(size) = size else { return put!(self.to, ", flags: DIFlagFwdDecl") };
                put!(self.to, ", size: ", size.wrapping_mul(8), ", elements: !{");
                for (index, member) in members.iter().enumerate() {
                    put!(self.to, if index == 0 { "\n  " } else { ",\n  " });
                    self.member(id, member);
                }
                put!(self.to, "}");
            }
            DebugType::Enum { name, span, base, size, signed, ref enumerators } => {
                put!(self.to, "!DICompositeType(tag: DW_TAG_enumeration_type, ", Named(name));
                self.place(span);
                put!(self.to, ", baseType: ", base, ", size: ", size * 8, ", elements: !{");
                self.to.commas(enumerators, |to, &(name, value)| {
                    let value = if signed { value } else { zero_extend(value, 64) as i128 };
                    put!(to, "!DIEnumerator(", Named(name), "value: ", value);
                    put!(to, (!signed).then_some(", isUnsigned: true"), ")");
                });
                put!(self.to, "}");
            }
            DebugType::Function { result, ref parameters, variadic, .. } => {
                put!(self.to, "!DISubroutineType(types: !{", OrNull(result));
                parameters.iter().for_each(|&parameter| put!(self.to, ", ", parameter));
                put!(self.to, variadic.then_some(", null"), "}");
            }
        }
    }

    fn member(&mut self, record: DebugTypeId, member: &DebugMember) {
        put!(self.to, "!DIDerivedType(tag: DW_TAG_member, ", Named(member.name), "scope: ", record, ", ");
        self.place(member.span);
        put!(self.to, ", baseType: ", member.ty, ", size: ", member.bit_size, ", offset: ", member.bit_offset);
        if member.is_bit_field {
            put!(self.to, ", flags: DIFlagBitField, extraData: i64 ", member.bit_offset & !7);
        }
        put!(self.to, ")");
    }

    fn is_local(&self, global: GlobalId) -> bool {
        matches!(self.to.module[global].linkage, Linkage::Internal | Linkage::Private)
    }

    fn static_variable(&mut self, variable: &StaticVariable) {
        let scope = variable.function.and_then(|function| self.numbering.of_global(function)).unwrap_or(COMPILE_UNIT);
        let is_local = if self.is_local(variable.global) { "true" } else { "false" };
        put!(self.to, self.numbering.of_global(variable.global), " = !DIGlobalVariableExpression(");
        put!(self.to, "var: !DIGlobalVariable(", Named(variable.name), "scope: ", scope, ", ");
        self.place(variable.span);
        put!(self.to, ", type: ", variable.ty, ", isLocal: ", is_local);
        put!(self.to, ", isDefinition: true), expr: !DIExpression())\n");
    }

    fn function(&mut self, id: GlobalId, nodes: FunctionNodes) {
        let (subprogram, info) = (nodes.subprogram, self.numbering.info);
        let prototyped = matches!(info.types[subprogram.ty.index()], DebugType::Function { prototyped: true, .. });
        let first_line = self.locator.locate(subprogram.scopes[0].span).map_or(0, |place| place.line);
        let is_local = self.is_local(id);
        put!(self.to, nodes.first, " = distinct !DISubprogram(", Named(subprogram.name), "scope: ", COMPILE_UNIT, ", ");
        self.place(subprogram.span);
        put!(self.to, ", type: ", subprogram.ty, ", scopeLine: ", first_line);
        put!(self.to, prototyped.then_some(", flags: DIFlagPrototyped"), ", spFlags: DISPFlagDefinition");
        put!(self.to, is_local.then_some(" | DISPFlagLocalToUnit"), info.optimized.then_some(" | DISPFlagOptimized"));
        put!(self.to, ", unit: ", COMPILE_UNIT, ")\n");
        for (index, scope) in subprogram.scopes.iter().enumerate().skip(1) {
            put!(self.to, nodes.scope(DebugScopeId::new(index)), " = distinct !DILexicalBlock(");
            put!(self.to, "scope: ", nodes.scope(scope.parent), ", ");
            self.place(scope.span);
            put!(self.to, ")\n");
        }
        for (index, local) in subprogram.locals.iter().enumerate() {
            put!(self.to, nodes.local(index), " = !DILocalVariable(", Named(local.name));
            put!(self.to, local.parameter.map(|position| (("arg: ", position), ", ")));
            put!(self.to, "scope: ", nodes.scope(local.scope), ", ");
            self.place(local.span);
            put!(self.to, ", type: ", local.ty, ")\n");
        }
    }
}
