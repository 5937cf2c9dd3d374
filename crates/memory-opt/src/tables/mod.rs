//! The pass `rel-lookup-table-converter`, which replaces the pointers in a constant table by their distances from the table.
//!
//! ```text
//! @names = constant [2 x ptr] [ptr @a, ptr @b]    =>    @names = constant [2 x i64] [@a - @names, @b - @names]
//! %name = load ptr, ptr %entry                          %name = inttoptr (@names + load i64, ptr %entry)
//! ```
//!
//! In position-independent code each pointer in a table costs a dynamic relocation: 24 bytes of the file, and a write when
//! the program starts. A distance is fixed by the linker. LLVM's pass of this name takes only an array of pointers with one
//! load. This one takes any layout, and keeps it, so no address changes and the table gets no smaller. It loses its debug info.
//!
//! It is sound because [`reads`] finds every read of the table, and a field changes only if all that read it are loads of
//! that whole pointer. The `ptrtoint` in the new initializer exposes the provenance of each target. The pass gives up on a table
//! whose address is stored or passed on.
//!
//! LLVM's code generator takes the table's address plus a number to point into the table, and so moves a load through it past
//! stores. Hence every target must be a constant. A function is none, since code can be patched.

mod reads;

use llume_flow::GlobalUses;
use llume_ir::{
    BinOp, Builder, CastOp, Constant, Context, Flags, Func, GlobalId, InstId, IntPredicate, MdKind, Module,
    Op, Place, Report, StructType, Type, TypeId, Value,
};
use llume_simplify::fold::read;

use self::reads::{Field, TableUses, find_uses};
use crate::actions::RELATIVE_TABLE;
use crate::target::is_x86_64_linux;

const POINTER_SIZE: u64 = 8;
/// What stands for null. It leads inside the table, where no pointer to another object can. Zero would not do, since the
/// object before the table ends there.
const NULL_DISTANCE: i64 = 1;
/// A table is worth it with this many pointers, and with two for each load that becomes longer.
const LEAST_POINTERS: usize = 8;
/// The deepest nesting of aggregates around a pointer.
const MOST_NESTING: u32 = 16;

/// The pass `rel-lookup-table-converter`: makes constant tables of pointers need no dynamic relocations.
pub fn relative_tables(module: &mut Module, report: &mut Report) {
    let cx = module.context();
    if !is_x86_64_linux(cx) || cx.module_flag("PIC Level").is_none_or(|level| level == 0) {
        return;
    }
    let uses = GlobalUses::with_opaque_bodies(module, |f| !cx.may_optimize(f.id()));
    let is_candidate = |table| !uses.is_exposed(table) && is_plain_table(cx, table);
    for (table, uses) in find_uses(module, &uses, is_candidate) {
        if let Some(plan) = plan(module, table, &uses) {
            report.did_at(&RELATIVE_TABLE, Place::Global(table));
            apply(module, table, &uses, &plan);
        }
    }
}

fn is_plain_table(cx: &Context, table: GlobalId) -> bool {
    let global = cx.global(table);
    let is_compound = |contents| matches!(cx.as_constant(contents), Some(Constant::Aggregate(_)));
    cx.constant_initializer(table).is_some_and(is_compound)
        && is_local_constant(cx, table)
        && global.metadata.iter().all(|&(kind, _)| kind == MdKind::DBG)
}

/// Whether a global never changes, and the linker puts it at a known distance from the others of this module.
fn is_local_constant(cx: &Context, id: GlobalId) -> bool {
    let global = cx.global(id);
    cx.constant_initializer(id).is_some()
        && global.linkage.is_local()
        && cx.type_of(id.into()) == TypeId::PTR
        && global.thread_local.is_none()
        && global.comdat.is_none()
        && global.partition.is_none()
}

/// Whether a pointer leads into, or just past, a constant that [`is_local_constant`].
fn points_into_neighbour(cx: &Context, pointer: Value) -> bool {
    let address = cx.strip_constant_offsets(pointer);
    address.base.as_global().filter(|&target| is_local_constant(cx, target)).is_some_and(|target| {
        let size = cx.alloc_size(cx.global(target).value_type);
        u64::try_from(address.offset).is_ok_and(|offset| Some(offset) <= size)
    })
}

struct Plan {
    contents: Value,
    loads: Vec<RelativeLoad>,
}

struct RelativeLoad {
    at: (GlobalId, InstId),
    may_be_null: bool,
}

fn plan(module: &Module, table: GlobalId, uses: &TableUses) -> Option<Plan> {
    let cx = module.context();
    let contents = cx.constant_initializer(table)?;
    let (mut changing, mut staying) = (Vec::new(), Vec::new());
    for field in &uses.fields {
        match pointers_in(cx, contents, field)
            .filter(|_| field.reads.iter().all(|&it| is_plain_load_of_pointer(module, it)))
        {
            Some(pointers) => changing.push((field, pointers)),
            None => staying.push(field),
        }
    }
    while let Some(field) = staying.pop() {
        staying.extend(changing.extract_if(.., |(other, _)| other.overlaps(field)).map(|(other, _)| other));
    }

    let (mut offsets, mut loads) = (Vec::new(), Vec::new());
    for (field, pointers) in changing {
        let may_be_null = pointers.iter().any(|&(_, pointer)| cx.is_zero(pointer));
        offsets.extend(pointers.iter().map(|&(offset, _)| offset));
        loads.extend(field.reads.iter().map(|&at| RelativeLoad { at, may_be_null }));
    }
    offsets.sort_unstable();
    offsets.dedup();
    let is_relocated =
        |&&offset: &&u64| read(cx, contents, offset, TypeId::PTR).is_some_and(|it| !cx.is_zero(it));
    (offsets.iter().filter(is_relocated).count() >= LEAST_POINTERS.max(2 * loads.len())).then_some(())?;
    Some(Plan { contents: with_distances(cx, table, (contents, 0), &offsets, MOST_NESTING)?, loads })
}

fn is_plain_load_of_pointer(module: &Module, (function, read): (GlobalId, InstId)) -> bool {
    let is_plain = |f: Func| matches!(f.op(read), Op::Load(access) if access.is_plain());
    module.func(function).is_some_and(|f| is_plain(f) && f.ty(read) == TypeId::PTR)
}

/// What a field holds at each of its offsets, if that is always null or a pointer at a fixed distance.
fn pointers_in(cx: &Context, contents: Value, field: &Field) -> Option<Vec<(u64, Value)>> {
    let last = cx.alloc_size(cx.type_of(contents))?.checked_sub(POINTER_SIZE)?;
    let pointer_at = |offset| {
        let pointer = read(cx, contents, offset, TypeId::PTR)?;
        (cx.is_zero(pointer) || points_into_neighbour(cx, pointer)).then_some((offset, pointer))
    };
    field.offsets.up_to(last).map(pointer_at).collect()
}

/// The part of a table that starts at `start`, with distances in place of the pointers at `offsets`, which are sorted.
fn with_distances(
    cx: &Context,
    table: GlobalId,
    (part, start): (Value, u64),
    offsets: &[u64],
    depth: u32,
) -> Option<Value> {
    let ty = cx.type_of(part);
    let end = start + cx.alloc_size(ty)?;
    let offsets =
        &offsets[offsets.partition_point(|&it| it < start)..offsets.partition_point(|&it| it < end)];
    if offsets.is_empty() {
        return Some(part);
    } else if ty == TypeId::PTR && offsets != [start] {
        return None;
    } else if ty == TypeId::PTR && cx.is_zero(part) {
        return Some(cx.const_i64(TypeId::I64, NULL_DISTANCE));
    } else if ty == TypeId::PTR {
        let operands = [address_of(cx, part), address_of(cx, table.into())];
        return Some(cx.const_expr(TypeId::I64, Op::Binary(BinOp::Sub), Flags::empty(), &operands));
    }
    let element = |index| {
        let inner = (cx.const_element(part, index)?, start + cx.element_offset(ty, index)?);
        with_distances(cx, table, inner, offsets, depth.checked_sub(1)?)
    };
    let count = cx.element_count(ty).filter(|_| cx.is_aggregate(ty))?;
    let elements: Vec<Value> = (0..count).map(element).collect::<Option<_>>()?;
    // An `i64` has the size and alignment of a pointer, so a struct can stand for an array whose elements now differ.
    let fields: Box<[TypeId]> = elements.iter().map(|&it| cx.type_of(it)).collect();
    let new_type = match cx.struct_type(ty) {
        None if fields.iter().all(|&it| it == fields[0]) => cx.array_type(fields[0], count),
        old => cx.intern_type(Type::Struct(StructType { fields, packed: old.is_some_and(|it| it.packed) })),
    };
    let keeps_layout =
        cx.alloc_size(new_type) == cx.alloc_size(ty) && cx.abi_align(new_type) == cx.abi_align(ty);
    keeps_layout.then(|| cx.const_aggregate(new_type, &elements))
}

fn address_of(cx: &Context, pointer: Value) -> Value {
    cx.const_expr(TypeId::I64, Op::Cast(CastOp::PtrToInt), Flags::empty(), &[pointer])
}

fn apply(module: &mut Module, table: GlobalId, uses: &TableUses, plan: &Plan) {
    let value_type = module.context().type_of(plan.contents);
    let global = module.context_mut().global_mut(table);
    global.value_type = value_type;
    global.as_variable_mut().into_iter().for_each(|it| it.initializer = Some(plan.contents));
    // A debugger would show the distances as pointers.
    global.metadata.clear();
    for &(function, pointer) in &uses.pointers {
        if let Some((cx, body)) = module.body_mut(function) {
            body.redirect_debug_uses(pointer.into(), cx.poison(TypeId::PTR));
        }
    }
    for &RelativeLoad { at: (function, load), may_be_null } in &plan.loads {
        let Some((cx, body)) = module.body_mut(function) else { continue };
        let (op, entry) = (body.op(load), body.operands(load)[0]);
        let mut build = Builder::before(cx, body, load);
        let distance = build.emit(op, TypeId::I64, Flags::empty(), &[entry]).into();
        let address = build.binary(BinOp::Add, Flags::empty(), distance, address_of(cx, table.into()));
        let mut pointer = build.cast(CastOp::IntToPtr, address, TypeId::PTR);
        if may_be_null {
            let is_null = build.icmp(IntPredicate::Eq, distance, cx.const_i64(TypeId::I64, NULL_DISTANCE));
            pointer = build.select(is_null, cx.const_zero(TypeId::PTR), pointer);
        }
        body.replace_and_erase(load, pointer);
    }
}
