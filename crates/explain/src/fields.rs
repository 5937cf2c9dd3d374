//! Names the memory that a load or a store accesses as the source would, such as `s->strm->next_in`, by debug info types.

use llume_flow::Flow;
use llume_ir::debug_schema::DiField;
use llume_ir::{Context, Func, InstId, MdId, Value, View};
use llume_value_tracking::ValueTracker;

use crate::printable::printable;

/// How many loaded pointers, nested structs and typedefs are followed.
const MOST_POINTERS: usize = 3;
const MOST_FIELDS: usize = 3;
const MOST_ALIASES: usize = 32;

// DWARF's tags.
const CLASS: u64 = 0x02;
const POINTER: u64 = 0x0f;
const REFERENCE: u64 = 0x10;
const STRUCTURE: u64 = 0x13;
/// `typedef`, `const`, `volatile` and `restrict`
const ALIASES: [u64; 4] = [0x16, 0x26, 0x35, 0x37];

/// An expression of the source, and its debug info type.
struct Expression {
    text: String,
    ty: MdId,
}

/// `variable_of` gives the `DILocalVariable` or `DIGlobalVariable` that a value is, or is the address of. `arrow` is what
/// the language writes between a pointer and a field.
pub(crate) fn accessed_by(
    func: Func,
    inst: InstId,
    arrow: &str,
    mut variable_of: impl FnMut(Value) -> Option<MdId>,
) -> Option<String> {
    let (cx, flow) = (func.cx, Flow::new(func));
    let mut values = ValueTracker::new(&flow);
    // The offset and the size of each access, from this one back to that of a variable.
    let (mut accesses, mut inst) = (Vec::new(), inst);
    let (base, variable) = loop {
        let access = func.memory_access(inst).filter(|_| accesses.len() < MOST_POINTERS)?;
        let address = values.constant_offset(access.pointer);
        accesses.push((u64::try_from(address.offset).ok()?, cx.store_size(access.ty)?));
        match variable_of(address.base) {
            Some(variable) => break (address.base, variable),
            None => {
                inst = address.base.as_inst().filter(|&def| matches!(func.view(def), View::Load { .. }))?
            }
        }
    };
    let mut expression = Expression {
        text: printable(name_of(cx, variable)?),
        ty: cx.node(variable).field(DiField::Type).as_node()?,
    };
    let mut is_object = base.is_constant() || func.is_alloca(base);
    for (offset, size) in accesses.into_iter().rev() {
        let ty = without_aliases(cx, expression.ty)?;
        let pointee = cx.node(ty).field(DiField::BaseType).as_node();
        let (ty, separator, whole) = match tag(cx, ty) {
            _ if std::mem::take(&mut is_object) => (ty, ".", expression.text.clone()),
            POINTER => (pointee?, arrow, format!("*{}", expression.text)),
            REFERENCE => (pointee?, ".", expression.text.clone()),
            _ => return None,
        };
        expression = match field_at(cx, ty, offset.checked_mul(8)?, size.checked_mul(8)?) {
            Some(field) => {
                Expression { text: format!("{}{separator}{}", expression.text, field.text), ty: field.ty }
            }
            None => (offset == 0).then_some(Expression { text: whole, ty })?,
        };
    }
    Some(expression.text)
}

/// The path to the field that holds these bits of a struct.
fn field_at(cx: &Context, mut ty: MdId, mut offset: u64, size: u64) -> Option<Expression> {
    let number = |node, field| cx.node(node).field(field).as_int().unwrap_or(0);
    let mut names = Vec::new();
    for _ in 0..MOST_FIELDS {
        let Some(owner) = without_aliases(cx, ty).filter(|&ty| matches!(tag(cx, ty), CLASS | STRUCTURE))
        else {
            break;
        };
        let members = cx.node(cx.node(owner).field(DiField::Elements).as_node()?).operands();
        let holds_it = |&member: &MdId| {
            offset
                .checked_sub(number(member, DiField::Offset))
                .is_some_and(|rest| rest < number(member, DiField::Size))
        };
        let member = members.iter().filter_map(|member| member.as_node()).find(holds_it)?;
        names.extend(name_of(cx, member).map(printable));
        (ty, offset) =
            (cx.node(member).field(DiField::BaseType).as_node()?, offset - number(member, DiField::Offset));
        if number(member, DiField::Size) <= size {
            break;
        }
    }
    (!names.is_empty()).then(|| Expression { text: names.join("."), ty })
}

fn without_aliases(cx: &Context, ty: MdId) -> Option<MdId> {
    let aliased = |&ty: &MdId| cx.node(ty).field(DiField::BaseType).as_node();
    std::iter::successors(Some(ty), aliased).take(MOST_ALIASES).find(|&ty| !ALIASES.contains(&tag(cx, ty)))
}

fn tag(cx: &Context, ty: MdId) -> u64 {
    cx.node(ty).field(DiField::Tag).as_int().unwrap_or(0)
}

/// The name that debug info gives a variable, a member or a function.
pub(crate) fn name_of(cx: &Context, node: MdId) -> Option<&[u8]> {
    Some(cx.name(cx.node(node).field(DiField::Name).as_string()?))
}
