//! Attributes.

use llume_ir::{AttrSetId, Attribute, Captures, FpClass, MemoryEffects, MemoryKind, ModRef, UwTable};

use super::writer::{BAD_REFERENCE, Writer};
use crate::words::{ALLOC_KINDS, FP_CLASSES};

/// Alignments are spelled differently in an attribute group.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    InPlace,
    Group,
}

impl Writer<'_> {
    /// The attributes of a parameter or result, each after a space.
    #[inline]
    pub(super) fn attrs(&mut self, set: AttrSetId) -> &mut Self {
        if set == AttrSetId::EMPTY {
            return self;
        }
        self.cached(&self.printer.attr_sets, set.index(), |w| {
            w.put(" ");
            w.separated(" ", w.cx.attr_set(set).iter(), |w, it| w.attribute(&it, Setting::InPlace))
        })
    }

    /// A space and the number of the group with these attributes, if there are any.
    pub(super) fn group(&mut self, set: AttrSetId) -> &mut Self {
        match self.printer.numbering.groups.position(set) {
            Some(number) => self.put(" #").int(number),
            None if set == AttrSetId::EMPTY => self,
            None => self.put(" #").put(BAD_REFERENCE),
        }
    }

    /// The comment above a function, which leaves out the strings.
    pub(super) fn attrs_comment(&mut self, set: AttrSetId) {
        let mut words =
            self.cx.attr_set(set).iter().take_while(|attribute| attribute.name().is_some()).peekable();
        if words.peek().is_some() {
            self.put("; Function Attrs: ")
                .separated(" ", words, |w, it| w.attribute(&it, Setting::InPlace))
                .put("\n");
        }
    }

    pub(super) fn attribute_groups(&mut self) {
        let groups = &self.printer.numbering.groups;
        self.put_if(!groups.is_empty(), "\n");
        for (number, &set) in groups.iter().enumerate() {
            self.put("attributes #").int(number).put(" = { ");
            self.separated(" ", self.cx.attr_set(set).iter(), |w, it| w.attribute(&it, Setting::Group))
                .put(" }\n");
        }
    }

    fn attribute(&mut self, attribute: &Attribute, setting: Setting) -> &mut Self {
        self.put(attribute.name().unwrap_or_default());
        match attribute {
            Attribute::Flag(_) | Attribute::UwTable(UwTable::Async) => self,
            Attribute::String(key, value) if value.is_empty() => self.quoted(key),
            Attribute::String(key, value) => self.quoted(key).put("=").quoted(value),
            Attribute::Align(align) | Attribute::AlignStack(align) if setting == Setting::Group => {
                self.put("=").int(align.bytes())
            }
            Attribute::Align(align) => self.put(" ").int(align.bytes()),
            _ => self.put("(").attribute_arguments(attribute).put(")"),
        }
    }

    fn attribute_arguments(&mut self, attribute: &Attribute) -> &mut Self {
        match attribute {
            Attribute::Type(_, ty) => self.ty(*ty),
            Attribute::AlignStack(align) => self.int(align.bytes()),
            Attribute::AllocKind(kind) => {
                let words = ALLOC_KINDS.iter().filter(|known| kind.contains(known.0));
                self.put("\"").separated(",", words, |w, known| w.put(known.1)).put("\"")
            }
            Attribute::AllocSize(size) => {
                self.separated(",", [size.size].into_iter().chain(size.count), Self::int)
            }
            Attribute::Captures(captures) => self.captures(*captures),
            Attribute::Dereferenceable(bytes) | Attribute::DereferenceableOrNull(bytes) => self.int(*bytes),
            Attribute::Memory(effects) => self.memory(*effects),
            Attribute::NoFpClass(classes) => {
                let mut left = *classes;
                let words = FP_CLASSES.iter().filter(|(class, _)| {
                    let fits = left.contains(*class);
                    left.remove(if fits { *class } else { FpClass::empty() });
                    fits
                });
                self.separated(" ", words, |w, known| w.put(known.1))
            }
            Attribute::UwTable(kind) => self.put(kind.name()),
            Attribute::VscaleRange(least, most) => self.int(*least).put(",").int(*most),
            Attribute::Range(bounds) => {
                self.put("i").int(bounds.0.width()).put(" ").signed(&bounds.0).put(", ").signed(&bounds.1)
            }
            Attribute::Initializes(ranges) => {
                self.list(ranges.iter(), |w, &(start, end)| w.put("(").int(start).put(", ").int(end).put(")"))
            }
            other => unreachable!("{other:?} has no spelling"),
        }
    }

    fn captures(&mut self, Captures { other, returned }: Captures) -> &mut Self {
        let parts = [
            (!other.is_empty() || other == returned).then_some(("", other)),
            (other != returned).then_some(("ret: ", returned)),
        ];
        self.list(parts.into_iter().flatten(), |w, (label, components)| {
            w.put(label).list(components.words(), Self::put)
        })
    }

    fn memory(&mut self, effects: MemoryEffects) -> &mut Self {
        let word = |access: ModRef| ["none", "read", "write", "readwrite"][usize::from(access.bits())];
        let default = effects.get(MemoryKind::Other);
        let says_default = default != ModRef::NONE || effects == MemoryEffects::NONE;
        let mut exceptions = MemoryKind::ALL.iter().filter(|&&kind| effects.get(kind) != default).peekable();
        self.put_if(says_default, word(default)).put_if(says_default && exceptions.peek().is_some(), ", ");
        self.list(exceptions, |w, &kind| w.put(kind.name()).put(": ").put(word(effects.get(kind))))
    }
}
