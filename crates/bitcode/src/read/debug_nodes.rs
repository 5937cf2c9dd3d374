//! Debug-info nodes, by the layouts of [`crate::format::debug_nodes`].

use llume_ir::debug_schema::{DiField as F, DiFieldSpec, DiFieldType, DiKind, DiPresence};
use llume_ir::{ApInt, Context, MdContents, MdNode, Metadata};

use crate::fault::{Decoded, fail};
use crate::format::debug_nodes::{
    DISTINCT, DW_OP_CONSTS, HEADER_FIELD, Layout, POINTER_AUTH, RecordOperand, VERSIONED_LANGUAGE,
};
use crate::format::numbers::{decode_wide, decode_width};
use crate::stream::Operands;

// Bits of `spFlags`.
const VIRTUALITY: u64 = 3;
const DEFINITION: u64 = 8;

const DW_ATE_SIGNED_FIXED: u64 = 0x0d;
const RATIONAL_FIXED_POINT: u64 = 2;

/// What the operands of a node refer to.
pub(super) trait References {
    /// The metadata for an operand that is one more than its id, or zero for `null`.
    fn get(&mut self, operand: u64) -> Decoded<Metadata>;

    fn list(&mut self, operands: &[u64]) -> Decoded<Box<[Metadata]>> {
        let mut list = Vec::with_capacity(operands.len());
        for &operand in operands {
            list.push(self.get(operand)?);
        }
        Ok(list.into())
    }
}

/// The fields that a record gives, by name. All are `None` between nodes.
pub(super) struct FieldBuffer {
    given: [Option<Metadata>; F::ALL.len()],
    held: Vec<(F, Metadata)>,
}

impl Default for FieldBuffer {
    fn default() -> Self {
        Self { given: [None; _], held: Vec::new() }
    }
}

impl FieldBuffer {
    pub(super) fn read(
        &mut self,
        cx: &Context,
        layout: &Layout,
        operands: Operands<'_>,
        references: &mut impl References,
    ) -> Decoded<MdContents> {
        let contents = self.fill(cx, layout, operands, references).and_then(|()| self.drain(cx, layout.kind));
        contents.inspect_err(|_| self.given.fill(None))
    }

    fn set(&mut self, field: F, value: Metadata) {
        self.given[field as usize] = Some(value);
    }

    fn int(&self, field: F) -> u64 {
        self.given[field as usize].and_then(Metadata::as_int).unwrap_or(0)
    }

    fn fill(
        &mut self,
        cx: &Context,
        layout: &Layout,
        mut operands: Operands<'_>,
        references: &mut impl References,
    ) -> Decoded {
        let header = operands.next()?;
        let field_bit = layout.header_field.map_or(0, |_| HEADER_FIELD);
        if header & !(DISTINCT | field_bit | layout.sizes_are_references) != layout.version {
            fail!("this !{} is not in a form of LLVM 19 to 22", layout.kind.name());
        }
        if let Some(field) = layout.header_field {
            self.set(field, Metadata::Int((header & HEADER_FIELD != 0).into()));
        }
        for &slot in layout.slots {
            let Some(operand) = operands.optional() else { break };
            let (field, value) = match slot {
                RecordOperand::Reference(field) | RecordOperand::Trailing(field) => {
                    (field, references.get(operand)?)
                }
                RecordOperand::Required(field) => (field, references.get(operand.wrapping_add(1))?),
                RecordOperand::Unused | RecordOperand::IntPlusOne(_) | RecordOperand::PointerAuth
                    if operand == 0 =>
                {
                    continue;
                }
                RecordOperand::Unused => {
                    fail!("this !{} has a field that LLVM 22 does not", layout.kind.name())
                }
                RecordOperand::IntOr(_, absent) if operand == absent => continue,
                RecordOperand::Int(field) | RecordOperand::IntOr(field, _) => (field, Metadata::Int(operand)),
                RecordOperand::IntPlusOne(field) => (field, Metadata::Int(operand - 1)),
                RecordOperand::Size(field) if header & layout.sizes_are_references == 0 => {
                    (field, Metadata::Int(operand))
                }
                RecordOperand::Size(field) => {
                    (field, number_or(references.get(operand)?, |it| cx.as_u64(it.as_value()?)))
                }
                RecordOperand::Bound(field) => {
                    (field, number_or(references.get(operand)?, |it| Some(cx.as_i64(it.as_value()?)? as u64)))
                }
                RecordOperand::ComputedBound(field) => {
                    (field, number_or(references.get(operand)?, |it| computed(cx, it)))
                }
                RecordOperand::Language if operand & VERSIONED_LANGUAGE == 0 => {
                    (F::Language, Metadata::Int(operand))
                }
                RecordOperand::Language => {
                    (F::SourceLanguageName, Metadata::Int(operand & !VERSIONED_LANGUAGE))
                }
                RecordOperand::PointerAuth => {
                    for (field, shift, width) in POINTER_AUTH {
                        self.set(field, Metadata::Int(operand >> shift & ((1 << width) - 1)));
                    }
                    continue;
                }
                RecordOperand::Wide(field) => {
                    let width = decode_width(operand & u64::from(u32::MAX))?;
                    let int = decode_wide(width, operands.take(operand >> 32)?);
                    if self.int(F::Kind) != RATIONAL_FIXED_POINT {
                        continue;
                    }
                    (field, big_int(cx, &int, self.int(F::Encoding) == DW_ATE_SIGNED_FIXED))
                }
                RecordOperand::NameAndValue => {
                    self.set(F::Name, references.get(operands.next()?)?);
                    let int = decode_wide(decode_width(operand)?, std::mem::take(&mut operands.0));
                    (F::Value, big_int(cx, &int, self.int(F::IsUnsigned) == 0))
                }
                RecordOperand::List(field) => {
                    let list =
                        references.list(&[&[operand][..], std::mem::take(&mut operands.0)].concat())?;
                    (field, Metadata::Node(cx.intern_node(MdNode::tuple(&list))))
                }
            };
            self.set(field, value);
        }
        operands.finish()?;
        self.reconcile(layout.kind, header & DISTINCT != 0)
    }

    /// Applies the rules that tie one field to another.
    fn reconcile(&mut self, kind: DiKind, distinct: bool) -> Decoded {
        let must_be_distinct = match kind {
            DiKind::Subprogram => {
                if self.int(F::SpFlags) & VIRTUALITY == 0 && self.int(F::VirtualIndex) == 0 {
                    self.given[F::VirtualIndex as usize] = None;
                }
                self.int(F::SpFlags) & DEFINITION != 0
            }
            DiKind::File => {
                let has_checksum = matches!(self.given[F::Checksum as usize], Some(Metadata::String(_)));
                if !has_checksum || self.int(F::Checksumkind) == 0 {
                    (self.given[F::Checksum as usize], self.given[F::Checksumkind as usize]) = (None, None);
                }
                false
            }
            DiKind::CompileUnit | DiKind::AssignId => true,
            _ => false,
        };
        if must_be_distinct && !distinct {
            fail!("this !{} must be distinct", kind.name());
        }
        Ok(())
    }

    /// Takes the fields out in the order of the schema.
    fn drain(&mut self, cx: &Context, kind: DiKind) -> Decoded<MdContents> {
        self.held.clear();
        for spec in kind.fields() {
            let given = match self.given[spec.field as usize].take() {
                None if spec.is_required => fail!("a !{} needs '{}'", kind.name(), spec.field.name()),
                None => None,
                Some(value) => match checked(cx, spec, value) {
                    None => fail!("'{}' of a !{} cannot have this value", spec.field.name(), kind.name()),
                    value => value,
                },
            };
            self.held.extend(spec.held(given).map(|value| (spec.field, value)));
        }
        Ok(MdContents::Debug(kind, self.held[..].into()))
    }
}

/// The value as the IR holds it, if the field can have it.
#[inline]
fn checked(cx: &Context, spec: &DiFieldSpec, value: Metadata) -> Option<Metadata> {
    let within = |limit: u64| value.as_int().is_some_and(|int| int <= limit);
    let fits = match (spec.ty, value) {
        (DiFieldType::String, Metadata::Null) if spec.presence == DiPresence::Always => {
            return Some(Metadata::String(cx.intern_name("")));
        }
        (DiFieldType::Signed32, Metadata::Int(int)) => {
            return Some(Metadata::Int(i64::from(int as i32) as u64));
        }
        (DiFieldType::String, _) => matches!(value, Metadata::Null | Metadata::String(_)),
        (DiFieldType::NonNullNode, _) => value != Metadata::Null,
        (DiFieldType::Bool, _) => within(1),
        (DiFieldType::Unsigned(limit), _) => within(limit),
        (DiFieldType::Keyword(words), _) => within(words.limit()),
        (DiFieldType::Flags | DiFieldType::SubprogramFlags, _) => within(u32::MAX.into()),
        _ => true,
    };
    fits.then_some(value)
}

fn number_or(metadata: Metadata, as_number: impl FnOnce(Metadata) -> Option<u64>) -> Metadata {
    as_number(metadata).map_or(metadata, Metadata::Int)
}

/// The number that a `DIExpression` of only `DW_OP_consts` gives.
fn computed(cx: &Context, metadata: Metadata) -> Option<u64> {
    let MdContents::Expression(elements) = &cx.node(metadata.as_node()?).contents else { return None };
    if let [DW_OP_CONSTS, number] = **elements { Some(number) } else { None }
}

/// The IR holds such a field as a signed integer of as few 64-bit words as it takes.
fn big_int(cx: &Context, int: &ApInt, is_signed: bool) -> Metadata {
    let signed = if is_signed { int.clone() } else { int.zext(int.width() + 1) };
    Metadata::Value(cx.const_int(signed.sext(signed.signed_bits().next_multiple_of(64).max(64))))
}
