//! Intrinsics that are declared in an old form or not at all, and what calls to them call instead.

use rustc_hash::FxHashSet;

use crate::{
    ConstId, Context, DebugRecordKind, Function, FunctionType, Global, GlobalId, GlobalKind, Intrinsic,
    Module, Type, TypeId, Value,
};

/// How the calls to an old intrinsic change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Upgrade {
    /// At most the name is new.
    Name,
    /// The size goes.
    Lifetime,
    /// The alignment argument of `memcpy`, `memmove` or `memset` becomes attributes.
    BlockAlign,
    /// The alignment argument of a masked access, which follows the pointer, becomes an attribute.
    MaskedAlign {
        /// The position of the pointer.
        pointer: usize,
    },
    /// Arguments that are zero are added.
    MoreArguments,
    /// The result goes, and a token may be added.
    CoroutineEnd,
    /// A named struct as the result becomes a literal one.
    LiteralResult,
}

/// Stems that have changed, longest first where one starts another.
const RENAMED: &[(&str, &str)] = &[
    ("experimental.stepvector", "stepvector"),
    ("experimental.vector.deinterleave2", "vector.deinterleave2"),
    ("experimental.vector.extract.last.active", "experimental.vector.extract.last.active"),
    ("experimental.vector.extract", "vector.extract"),
    ("experimental.vector.insert", "vector.insert"),
    ("experimental.vector.interleave2", "vector.interleave2"),
    ("experimental.vector.partial.reduce.add", "vector.partial.reduce.add"),
    ("experimental.vector.reduce.v2", "vector.reduce"),
    ("experimental.vector.reduce", "vector.reduce"),
    ("experimental.vector.reverse", "vector.reverse"),
    ("flt.rounds", "get.rounding"),
    ("invariant.group.barrier", "launder.invariant.group"),
    ("aarch64.thread.pointer", "thread.pointer"),
    ("arm.thread.pointer", "thread.pointer"),
];

/// The kind of record that a call to `name` becomes.
pub fn record_kind(name: &[u8]) -> Option<DebugRecordKind> {
    match name {
        b"llvm.dbg.value" | b"llvm.dbg.addr" => Some(DebugRecordKind::Value),
        b"llvm.dbg.declare" => Some(DebugRecordKind::Declare),
        b"llvm.dbg.assign" => Some(DebugRecordKind::Assign),
        b"llvm.dbg.label" => Some(DebugRecordKind::Label),
        _ => None,
    }
}

pub(super) fn is_old_splice(name: &[u8]) -> bool {
    let stems: [&[u8]; 2] = [b"llvm.vector.splice", b"llvm.experimental.vector.splice"];
    stems.iter().any(|stem| name.starts_with(stem)) && Intrinsic::from_name(name) == Some(Intrinsic::Other)
}

/// Whether a name is among those that LLVM keeps for the intrinsics of one target.
pub fn is_of_a_target(name: &[u8]) -> bool {
    const TARGETS: &str =
        "aarch64 amdgcn arm bpf dx hexagon loongarch mips nvvm ppc r600 riscv s390 spv ve wasm x86 xcore";
    let target = name.split(|&byte| byte == b'.').nth(1);
    TARGETS.split(' ').any(|known| Some(known.as_bytes()) == target)
}

/// Whether no one declaration takes the place of that of `name`.
pub fn is_replaced_call_by_call(name: &[u8]) -> bool {
    record_kind(name).is_some() || is_old_splice(name)
}

/// An intrinsic in the form of LLVM 22.
#[derive(Clone, Debug)]
pub struct Modern {
    name: Vec<u8>,
    signature: TypeId,
    upgrade: Upgrade,
}

impl Modern {
    /// What stands for `name` with this signature, if that is a known intrinsic in any of its forms.
    pub fn of(cx: &Context, name: &[u8], signature: TypeId) -> Option<Self> {
        let stem = name.strip_prefix(b"llvm.")?;
        let renamed = RENAMED.iter().find_map(|(old, new)| {
            let rest = stem
                .strip_prefix(old.as_bytes())
                .filter(|rest| rest.first().is_none_or(|&byte| byte == b'.'))?;
            Some([b"llvm.", new.as_bytes(), rest].concat())
        });
        let intrinsic = Intrinsic::from_name(renamed.as_deref().unwrap_or(name))?;
        let old = cx.signature(signature)?;
        let (mut upgrade, params) = modern_params(intrinsic, &old.params);
        let mut result = old.result;
        if matches!(intrinsic, Intrinsic::CoroEnd | Intrinsic::CoroEndAsync) && result == TypeId::I1 {
            (upgrade, result) = (Upgrade::CoroutineEnd, TypeId::VOID);
        } else if let (Type::Named(_), Some(body)) = (cx.ty(result), cx.struct_type(result))
            && !intrinsic.accepts(cx, signature)
            && upgrade == Upgrade::Name
        {
            (upgrade, result) = (Upgrade::LiteralResult, cx.intern_type(Type::Struct(body.clone())));
        }
        let signature =
            cx.intern_type(Type::Function(FunctionType { result, params: params.into(), ..*old }));
        Some(Self { name: intrinsic.full_name(cx, signature)?, signature, upgrade })
    }

    /// An intrinsic of which nothing is known.
    pub fn as_written(name: &[u8], signature: TypeId) -> Self {
        Self { name: name.to_vec(), signature, upgrade: Upgrade::Name }
    }

    /// How the calls change.
    pub fn upgrade(&self) -> Upgrade {
        self.upgrade
    }

    /// Whether a declaration of `name` can stay as it is.
    pub fn is(&self, name: &[u8]) -> bool {
        self.name == name && self.upgrade == Upgrade::Name
    }
}

fn modern_params(intrinsic: Intrinsic, params: &[TypeId]) -> (Upgrade, Vec<TypeId>) {
    use Intrinsic::*;
    let without = |index: usize| [&params[..index], &params[index + 1..]].concat();
    let with = |more: &[TypeId]| (Upgrade::MoreArguments, [params, more].concat());
    match (intrinsic, params.len()) {
        (LifetimeStart | LifetimeEnd, 2) => (Upgrade::Lifetime, without(0)),
        (Memcpy | Memmove | Memset, 5) => (Upgrade::BlockAlign, without(3)),
        (MaskedLoad | MaskedGather, 4) => (Upgrade::MaskedAlign { pointer: 0 }, without(1)),
        (MaskedStore | MaskedScatter, 4) => (Upgrade::MaskedAlign { pointer: 1 }, without(2)),
        (Ctlz | Cttz, 1) | (ObjectSize, 3) => with(&[TypeId::I1]),
        (ObjectSize, 2) => with(&[TypeId::I1, TypeId::I1]),
        (PtrAnnotation | VarAnnotation, 4) => with(&[params[1]]),
        (CoroEnd, 2) => with(&[TypeId::TOKEN]),
        _ => (Upgrade::Name, params.to_vec()),
    }
}

/// The declarations that upgrades add to one module.
#[derive(Debug, Default)]
pub struct Declarations {
    /// Lifetime markers that are declared only in case an old call survives.
    new_markers: Vec<GlobalId>,
}

/// Upgrading a lifetime marker, LLVM 22 leaves an unused declaration that takes only the size. So does this,
/// so that both tools make the same module of one text.
pub(super) fn declare_leftover(cx: &mut Context, marker: &[u8], old_signature: TypeId) {
    let stem = Intrinsic::from_name(marker).and_then(Intrinsic::stem).unwrap_or_default();
    if cx.signature(old_signature).is_some_and(|old| old.params[0] == TypeId::I64) {
        let signature = cx.function_type(TypeId::VOID, &[TypeId::I64]);
        // It may be there already.
        cx.add_function(format!("llvm.{stem}.i64"), signature).ok();
    }
}

impl Declarations {
    /// The declaration of `modern`, which is added unless it is there. It replaces one with `old_signature`.
    ///
    /// # Errors
    /// If a global of another type has the name.
    pub fn declare(
        &mut self,
        cx: &mut Context,
        modern: &Modern,
        old_signature: TypeId,
    ) -> Result<GlobalId, String> {
        let is_new_marker = modern.upgrade == Upgrade::Lifetime && cx.find_global(&modern.name).is_none();
        if modern.upgrade == Upgrade::Lifetime {
            declare_leftover(cx, &modern.name, old_signature);
        }
        let mut function = Function::default();
        let attrs =
            Intrinsic::from_name(&modern.name).and_then(|known| known.attributes(cx, modern.signature));
        function.attrs = attrs.unwrap_or(function.attrs);
        let mut global = Global::new(modern.signature, GlobalKind::Function(function));
        global.addr_space = cx.data_layout().program_space();
        let target = cx.add_global(&modern.name, global).unwrap_or_else(|duplicate| duplicate.existing);
        if cx.global(target).value_type != modern.signature {
            return Err(format!("this stands for '@{}', which has another type", modern.name.escape_ascii()));
        }
        self.new_markers.extend(is_new_marker.then_some(target));
        Ok(target)
    }

    /// Takes out the declarations of lifetime markers that no call has come to use.
    pub fn drop_unused(&self, module: &mut Module) {
        if self.new_markers.is_empty() {
            return;
        }
        let mut unused: FxHashSet<Value> = self.new_markers.iter().map(|&id| id.into()).collect();
        let cx = module.context();
        let in_bodies = module
            .funcs()
            .flat_map(|func| func.body.all_insts().flat_map(move |inst| func.body.operands(inst)));
        let in_constants =
            (0..cx.constant_capacity()).flat_map(|index| cx.constant(ConstId::new(index)).operands());
        let in_globals = cx.globals().flat_map(|(_, global)| global.operands());
        for operand in in_bodies
            .copied()
            .chain(in_constants)
            .chain(in_globals)
            .filter(|operand| operand.as_global().is_some())
        {
            unused.remove(&operand);
        }
        self.new_markers
            .iter()
            .filter(|&&id| unused.contains(&id.into()))
            .for_each(|&id| module.remove_global(id));
    }
}
