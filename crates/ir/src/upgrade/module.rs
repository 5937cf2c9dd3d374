//! Upgrading the intrinsics of a module that has been read whole.

use rustc_hash::FxHashMap;

use super::calls::splice_direction;
use super::finish::{Declarer, finish_calls};
use super::intrinsics::{
    Declarations, Modern, Upgrade, declare_leftover, is_replaced_call_by_call, record_kind,
};
use crate::{Body, CallSite, Context, GlobalId, InstId, Intrinsic, Module, Op, TypeId, Value};

/// Why an old intrinsic has no form in LLVM 22.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct UpgradeError {
    /// The function that holds the call at fault, or the declaration.
    pub global: GlobalId,
    /// What is wrong.
    pub message: String,
}

/// What becomes of the calls to an old declaration.
enum Replacement {
    /// All of them go to this declaration.
    Declaration(GlobalId, Upgrade),
    /// The first call declares what replaces it, as in LLVM. This is the old name.
    ByCall(Vec<u8>),
}

struct Upgrader<'a> {
    cx: &'a mut Context,
    declarations: &'a mut Declarations,
    error: Option<String>,
}

/// Gives every intrinsic the name, signature and attributes that it has in LLVM 22, and rewrites the calls.
///
/// Calls to `llvm.dbg.*` must already be debug records, since the IR cannot hold all of their arguments.
///
/// # Errors
/// If a declaration or a call was not valid in its old form either.
pub fn upgrade_module(module: &mut Module) -> Result<(), UpgradeError> {
    let old = take_out_old_declarations(module);
    if old.is_empty() {
        return Ok(());
    }
    let (mut declarations, mut replacements) = (Declarations::default(), FxHashMap::default());
    for (id, name, modern) in old {
        let cx = module.context_mut();
        let replacement = match modern.filter(|_| !is_replaced_call_by_call(&name)) {
            Some(modern) if modern.upgrade() == Upgrade::Lifetime => {
                declare_leftover(cx, &name, cx.global(id).value_type);
                Replacement::ByCall(name)
            }
            Some(modern) => {
                let target = declarations.declare(cx, &modern, cx.global(id).value_type);
                let target = target.map_err(|message| UpgradeError { global: id, message })?;
                Replacement::Declaration(target, modern.upgrade())
            }
            None if record_kind(&name).is_some() => continue,
            None => Replacement::ByCall(name),
        };
        replacements.insert(id, replacement);
    }
    let functions: Vec<GlobalId> = module.funcs().map(|func| func.id()).collect();
    for function in functions {
        let Some(mut body) = module.take_body(function) else { continue };
        let mut upgrader =
            Upgrader { cx: module.context_mut(), declarations: &mut declarations, error: None };
        let upgraded = upgrader.body(&mut body, &replacements);
        module.set_body(body);
        upgraded.map_err(|message| UpgradeError { global: function, message })?;
    }
    declarations.drop_unused(module);
    Ok(())
}

/// Removes the declarations in an old form, which frees their names. The others get today's attributes.
fn take_out_old_declarations(module: &mut Module) -> Vec<(GlobalId, Vec<u8>, Option<Modern>)> {
    let declared = module.context().globals().filter(|(_, global)| global.is_declaration());
    let intrinsics: Vec<(GlobalId, Intrinsic)> =
        declared.filter_map(|(id, global)| Some((id, global.as_function()?.intrinsic()?))).collect();
    let mut old = Vec::new();
    for (id, intrinsic) in intrinsics {
        let cx = module.context_mut();
        let (name, signature) = (cx.global_name(id).to_vec(), cx.global(id).value_type);
        let modern = Modern::of(cx, &name, signature);
        if is_replaced_call_by_call(&name) || modern.as_ref().is_some_and(|modern| !modern.is(&name)) {
            module.remove_global(id);
            old.push((id, name, modern));
        } else if let Some(attrs) = intrinsic.attributes(cx, signature)
            && let Some(function) = cx.global_mut(id).as_function_mut()
        {
            function.attrs = attrs;
        }
    }
    old
}

impl Upgrader<'_> {
    fn body(
        &mut self,
        body: &mut Body,
        replacements: &FxHashMap<GlobalId, Replacement>,
    ) -> Result<(), String> {
        let replacement = |inst: InstId| {
            let call = body.call(inst)?;
            let callee = call.callee.as_global()?;
            let fits = self.cx.global(callee).value_type == call.site.signature;
            Some((inst, call.site, call.args.len(), replacements.get(&callee).filter(|_| fits)?))
        };
        let calls: Vec<_> = body.all_insts().filter_map(replacement).collect();
        let mut unfinished = Vec::new();
        for (inst, site, arg_count, replacement) in calls {
            let (args, rest) = body.operands(inst)[1..].split_at(arg_count);
            let (mut args, rest) = (args.to_vec(), rest.to_vec());
            let (callee, upgrade) = match replacement {
                Replacement::Declaration(callee, upgrade) => (*callee, *upgrade),
                Replacement::ByCall(name) => {
                    let name = splice_direction(self.cx, name, &mut args).unwrap_or(name);
                    self.declare(name, site.signature)?
                }
            };
            if upgrade == Upgrade::Name {
                body.set_operands(inst, &[&[callee.into()], &args[..], &rest].concat());
                continue;
            }
            let call = upgrade.apply(self.cx, callee, site, &args)?;
            body.set_op(inst, Op::Call(CallSite { bundles: site.bundles, ..call.site }));
            body.set_operands(inst, &[&[callee.into()], &call.args[..], &rest].concat());
            body.set_attachments(inst, body.attachments(inst).filter(|_| call.keeps_metadata));
            unfinished.extend(call.unfinished.map(|step| (inst, step)));
        }
        finish_calls(self, body, &unfinished);
        self.error.take().map_or(Ok(()), Err)
    }

    fn declare(&mut self, name: &[u8], signature: TypeId) -> Result<(GlobalId, Upgrade), String> {
        let modern = Modern::of(self.cx, name, signature)
            .ok_or_else(|| format!("a call does not have the signature of '@{}'", name.escape_ascii()))?;
        Ok((self.declarations.declare(self.cx, &modern, signature)?, modern.upgrade()))
    }
}

impl Declarer for Upgrader<'_> {
    fn context(&self) -> &Context {
        self.cx
    }

    fn intrinsic(&mut self, name: &'static [u8], signature: TypeId) -> Value {
        self.declare(name, signature).map_or_else(
            |message| {
                self.error.get_or_insert(message);
                Value::NULL
            },
            |(callee, _)| callee.into(),
        )
    }
}
