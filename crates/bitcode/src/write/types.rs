//! The table of types.

use llume_ir::{StructType, Type, TypeId};

use super::plan::Plan;
use crate::format::codes::{block, ty};
use crate::format::enums::Numbered;
use crate::stream::Writer;

pub(super) fn write_types(plan: &Plan<'_>, out: &mut Writer) {
    out.block(block::TYPES, |out| {
        out.record(ty::COUNT, &[plan.types.len() as u64]);
        plan.types.iter().for_each(|&id| write_type(plan, id, out));
    });
}

fn write_type(plan: &Plan<'_>, id: TypeId, out: &mut Writer) {
    let ids = |types: &[TypeId]| types.iter().map(|&part| plan.type_id(part)).collect::<Vec<u64>>();
    let fields = |body: &StructType| [vec![body.packed.into()], ids(&body.fields)].concat();
    let (code, operands) = match plan.cx.ty(id) {
        Type::Void => (ty::VOID, vec![]),
        Type::Label => (ty::LABEL, vec![]),
        Type::Metadata => (ty::METADATA, vec![]),
        Type::Token => (ty::TOKEN, vec![]),
        Type::X86Amx => (ty::X86_AMX, vec![]),
        Type::Float(kind) => (kind.number(), vec![]),
        Type::Int(width) => (ty::INTEGER, vec![(*width).into()]),
        Type::Ptr(space) => (ty::POINTER, vec![space.0.into()]),
        Type::Array { element, len } => (ty::ARRAY, vec![*len, plan.type_id(*element)]),
        Type::Vector(vector) => {
            let fixed = [vector.len.into(), plan.type_id(vector.element)];
            (ty::VECTOR, fixed.into_iter().chain(vector.scalable.then_some(1)).collect())
        }
        Type::Struct(body) => (ty::LITERAL_STRUCT, fields(body)),
        Type::Function(signature) => {
            let head = vec![signature.variadic.into(), plan.type_id(signature.result)];
            (ty::FUNCTION, [head, ids(&signature.params)].concat())
        }
        Type::Named(named) => {
            let named = plan.cx.named_struct(*named);
            if let Some(name) = named.name {
                out.text_record(ty::NAME, plan.cx.name(name));
            }
            named.body.as_ref().map_or((ty::OPAQUE, vec![0]), |body| (ty::NAMED_STRUCT, fields(body)))
        }
        Type::Target(target) => {
            out.text_record(ty::NAME, &target.name);
            let ints = target.ints.iter().map(|&int| int.into()).collect();
            (ty::TARGET, [vec![target.types.len() as u64], ids(&target.types), ints].concat())
        }
        other => unreachable!("{other:?} has no record"),
    };
    out.record(code, &operands);
}
