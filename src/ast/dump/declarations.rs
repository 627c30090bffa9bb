//! The dump of declarations.

use super::{Builder, Node};
use crate::ast::*;
use crate::source::Span;

impl Builder<'_> {
    pub(super) fn declaration(&self, declaration: &Declaration) -> Node {
        let declarators = declaration.declarators.iter().map(|item| {
            self.declarator(item.declarator)
                .with(item.asm_label.map(|label| self.string("AsmLabel", label)))
                .with(item.initializer.map(|initializer| self.initializer(initializer)))
        });
        let name = declaration.declarators.first().map(|first| self.word(first.declarator.name));
        let node = Node { name, ..Node::new("Declaration", declaration.span) };
        node.with([self.specifiers(declaration.specifiers)]).with(declarators)
    }

    pub(super) fn static_assert(&self, assertion: &StaticAssert) -> Node {
        let message = assertion.message.map(|message| self.string("String", message));
        Node::new("StaticAssert", assertion.span).with([self.expr(assertion.condition)]).with(message)
    }

    pub(super) fn specifiers(&self, specifiers: &Specifiers) -> Node {
        let has = |flag: SpecifierFlags| specifiers.flags.contains(flag);
        let storage = specifiers.storage.map(|storage| format!("{storage:?}").to_lowercase());
        let node = Node::new("Specifiers", specifiers.span)
            .saying(storage.unwrap_or_default())
            .saying_if(has(SpecifierFlags::THREAD_LOCAL), "_Thread_local")
            .saying_if(has(SpecifierFlags::CONSTEXPR), "constexpr")
            .saying_if(has(SpecifierFlags::INLINE), "inline")
            .saying_if(has(SpecifierFlags::NORETURN), "_Noreturn");
        let node = qualified(node, specifiers.qualifiers).saying_if(has(SpecifierFlags::COMPLEX), "_Complex");
        let alignments = specifiers.alignments.iter().map(|&operand| self.operand(operand));
        self.type_specifier(node, specifiers.ty)
            .with(alignments.map(|operand| Node::new("Alignas", operand.span).with([operand])))
            .with(self.attributes(specifiers.attributes))
    }

    fn type_specifier(&self, node: Node, ty: TypeSpecifier) -> Node {
        match ty {
            TypeSpecifier::Error => node.saying("<error>"),
            TypeSpecifier::Implicit => node,
            TypeSpecifier::Basic(basic) => node.saying(keywords(basic)),
            TypeSpecifier::BitInt { width, is_unsigned } => {
                node.saying_if(is_unsigned, "unsigned").saying("_BitInt").with([self.expr(width)])
            }
            TypeSpecifier::TypedefName(name) => node.saying(self.word(name)),
            TypeSpecifier::Record(record) => node.with([self.record(record)]),
            TypeSpecifier::Enum(enumeration) => node.with([self.enumeration(enumeration)]),
            TypeSpecifier::Atomic(ty) => node.saying("_Atomic").with([self.type_name(ty)]),
            TypeSpecifier::Typeof { operand, is_unqualified } => {
                node.saying(if is_unqualified { "typeof_unqual" } else { "typeof" }).with([self.operand(operand)])
            }
            TypeSpecifier::Inferred => node.saying("<inferred>"),
        }
    }

    fn record(&self, record: &RecordSpecifier) -> Node {
        Node::new(if record.is_union { "Union" } else { "Struct" }, record.span)
            .saying(self.word(record.tag))
            .with(self.attributes(record.attributes))
            .with(record.members.unwrap_or_default().iter().map(|&member| self.member(member)))
    }

    fn member(&self, member: Member) -> Node {
        match member {
            Member::Error => Node::new("Error", Span::NONE),
            Member::StaticAssert(assertion) => self.static_assert(assertion),
            Member::Pragma(pragma) => self.pragma(pragma, Span::NONE),
            Member::Fields { specifiers, declarators } => {
                let last = declarators.last().map(|last| last.bit_width.map_or(last.declarator.span, |it| it.span));
                let fields = declarators.iter().map(|field| {
                    let width = field.bit_width.map(|width| Node::new("BitWidth", width.span).with([self.expr(width)]));
                    self.declarator(field.declarator).with(width)
                });
                let span = specifiers.span.to(last.unwrap_or(specifiers.span));
                Node::new("Members", span).with([self.specifiers(specifiers)]).with(fields)
            }
        }
    }

    fn enumeration(&self, enumeration: &EnumSpecifier) -> Node {
        let enumerators = enumeration.enumerators.unwrap_or_default().iter().map(|enumerator| {
            self.named("Enumerator", enumerator.name)
                .with(self.attributes(enumerator.attributes))
                .with(enumerator.value.map(|value| self.expr(value)))
        });
        Node::new("Enum", enumeration.span)
            .saying(self.word(enumeration.tag))
            .with(self.attributes(enumeration.attributes))
            .with(enumeration.underlying.map(|ty| self.type_name(ty)))
            .with(enumerators)
    }

    pub(super) fn declarator(&self, declarator: &Declarator) -> Node {
        Node::new("Declarator", declarator.span)
            .saying(self.word(declarator.name))
            .saying_if(declarator.is_invalid, "<error>")
            .with(self.derivations(declarator))
    }

    fn derivations(&self, declarator: &Declarator) -> Vec<Node> {
        let derivations = declarator.derivations.iter().map(|derivation| self.derivation(derivation));
        derivations.chain(self.attributes(declarator.attributes)).collect()
    }

    fn derivation(&self, &Derivation { kind, span }: &Derivation) -> Node {
        match kind {
            DerivationKind::Pointer { qualifiers, attributes } => {
                qualified(Node::new("PointerTo", span), qualifiers).with(self.attributes(attributes))
            }
            DerivationKind::Array { size, qualifiers, is_static } => {
                let node = qualified(Node::new("ArrayOf", span).saying_if(is_static, "static"), qualifiers);
                match size {
                    ArraySize::Unspecified => node,
                    ArraySize::Star => node.saying("*"),
                    ArraySize::Expr(size) => node.with([self.expr(size)]),
                }
            }
            DerivationKind::Prototype { parameters, is_variadic } => {
                let parameters = parameters.iter().map(|parameter| {
                    Node::new("Parameter", parameter.span)
                        .saying(self.word(parameter.declarator.name))
                        .with([self.specifiers(parameter.specifiers)])
                        .with(self.derivations(parameter.declarator))
                });
                Node::new("FunctionReturning", span).saying_if(is_variadic, "variadic").with(parameters)
            }
            DerivationKind::OldStyle(names) => {
                Node::new("FunctionReturning", span).with(names.iter().map(|&name| self.named("Identifier", name)))
            }
        }
    }

    pub(super) fn type_name(&self, ty: &TypeName) -> Node {
        Node::new("TypeName", ty.span).with([self.specifiers(ty.specifiers)]).with(self.derivations(ty.declarator))
    }

    fn initializer(&self, initializer: Initializer) -> Node {
        match initializer {
            Initializer::Expr(expr) => self.expr(expr),
            Initializer::List(list) => self.initializer_list(list),
        }
    }

    pub(super) fn initializer_list(&self, list: &InitializerList) -> Node {
        Node::new("InitializerList", list.span).with(list.all_elements(self.spellings).map(|element| {
            match element {
                Element::Number(symbol, span) => self.expr(&Expr { kind: ExprKind::Number(symbol), span }),
                Element::Expr(expr) => self.expr(expr),
                Element::List(list) => self.initializer_list(list),
                Element::Designated(it) => Node::new("Designated", it.span)
                    .with(self.designators(it.designators))
                    .with([self.initializer(it.initializer)]),
            }
        }))
    }

    pub(super) fn designators(&self, designators: &[Designator]) -> Vec<Node> {
        let node = |&designator: &Designator| match designator {
            Designator::Member(name) => self.named("MemberDesignator", name),
            Designator::Index(index) => Node::new("IndexDesignator", index.span).with([self.expr(index)]),
            Designator::Range(first, last) => {
                Node::new("RangeDesignator", first.span.to(last.span)).with(self.exprs(&[first, last]))
            }
        };
        designators.iter().map(node).collect()
    }

    pub(super) fn attributes(&self, attributes: Attributes) -> Vec<Node> {
        let node = |attribute: &Attribute| {
            let name = match attribute.syntax {
                AttributeSyntax::Standard { vendor: Some(vendor) } => {
                    format!("{}::{}", self.word(vendor), self.word(attribute.name))
                }
                _ => self.word(attribute.name),
            };
            Node::new("Attribute", attribute.span).saying(name).with(self.exprs(attribute.arguments))
        };
        attributes.iter().map(node).collect()
    }
}

fn qualified(node: Node, qualifiers: Qualifiers) -> Node {
    node.saying_if(qualifiers.contains(Qualifiers::CONST), "const")
        .saying_if(qualifiers.contains(Qualifiers::VOLATILE), "volatile")
        .saying_if(qualifiers.contains(Qualifiers::RESTRICT), "restrict")
        .saying_if(qualifiers.contains(Qualifiers::ATOMIC), "_Atomic")
}

fn keywords(ty: BasicType) -> &'static str {
    match ty {
        BasicType::Void => "void",
        BasicType::Bool => "_Bool",
        BasicType::Char => "char",
        BasicType::SignedChar => "signed char",
        BasicType::UnsignedChar => "unsigned char",
        BasicType::Short => "short",
        BasicType::UnsignedShort => "unsigned short",
        BasicType::Int => "int",
        BasicType::UnsignedInt => "unsigned int",
        BasicType::Long => "long",
        BasicType::UnsignedLong => "unsigned long",
        BasicType::LongLong => "long long",
        BasicType::UnsignedLongLong => "unsigned long long",
        BasicType::Int128 => "__int128",
        BasicType::UnsignedInt128 => "unsigned __int128",
        BasicType::Float16 => "_Float16",
        BasicType::Float => "float",
        BasicType::Double => "double",
        BasicType::LongDouble => "long double",
        BasicType::Float128 => "__float128",
    }
}
