//! The constraints of inline assembly, against the call that has them.

use llume_ir::{AttrPosition, Call, CallKind, Func, FunctionType, InlineAsm, TypeAttr, TypeId};

use crate::fault::Check;
use crate::types::TypeRules;

/// The kinds of constraint, in the order that they must come in. Labels may stand among inputs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Output,
    Input,
    Clobber,
}

pub(crate) fn check(
    func: Func<'_>,
    call: Call<'_>,
    asm: &InlineAsm,
    signature: &FunctionType,
    indirect_targets: usize,
) -> Check {
    let cx = func.cx;
    require!(!signature.variadic, "inline assembly cannot have variable arguments");
    let (mut results, mut arguments, mut labels, mut latest) = (0, 0, 0, Role::Output);
    for constraint in asm.constraints.split(|&byte| byte == b',').filter(|_| !asm.constraints.is_empty()) {
        let (role, rest) = match constraint {
            [] => fail!("a constraint cannot be empty"),
            [b'=', rest @ ..] => (Role::Output, rest),
            [b'~', rest @ ..] => (Role::Clobber, rest),
            [b'!', rest @ ..] => (Role::Input, rest),
            _ => (Role::Input, constraint),
        };
        require!(role >= latest, "constraints must be in the order outputs, inputs, clobbers");
        latest = role;
        let is_indirect = rest.starts_with(b"*");
        match role {
            Role::Clobber => {}
            Role::Output if !is_indirect => results += 1,
            _ if constraint[0] == b'!' => labels += 1,
            _ => {
                let Some(&argument) = call.args.get(arguments) else {
                    fail!("there are more input constraints than arguments")
                };
                let has_type =
                    call.own_attrs(AttrPosition::Param(arguments)).type_of(TypeAttr::ElementType).is_some();
                require!(
                    has_type == is_indirect,
                    "`elementtype` must be on the indirect operands, and on no other"
                );
                require!(
                    !is_indirect || cx.is_ptr(func.type_of(argument)),
                    "an indirect operand must be a pointer"
                );
                arguments += 1;
            }
        }
    }
    require!(arguments == call.args.len(), "there are more arguments than input constraints");
    let fields = cx.struct_type(signature.result).map(|body| body.fields.len());
    let fits = match results {
        0 => signature.result == TypeId::VOID,
        1 => fields.is_none(),
        _ => fields == Some(results),
    };
    require!(fits, "{results} output constraints do not fit the result {}", cx.spell(signature.result));
    require!(labels == 0 || call.site.kind == CallKind::CallBr, "only `callbr` can have a label constraint");
    require!(
        call.site.kind != CallKind::CallBr || labels == indirect_targets,
        "there are {labels} label constraints for {indirect_targets} indirect targets"
    );
    require!(
        call.site.kind != CallKind::CallBr || !asm.flags.contains(llume_ir::AsmFlags::UNWIND),
        "`callbr` cannot unwind"
    );
    Ok(())
}
