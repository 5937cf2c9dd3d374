//! A quick, seeded run, and proof that the judge can convict.

use llume::{Pass, Registry};
use llume_ir::{Attr, AttrPosition, Flags, Op, Report};

use crate::campaign::{coverage, try_seed};
use crate::cases::Pipelines;
use crate::generator::Audience;
use crate::reduce;
use crate::trial::{Failure, Trial, Verdict};

#[test]
fn generated_programs_keep_their_behavior() {
    const PROGRAMS: u64 = 1000;
    let (pipelines, mut report, mut passed) =
        (Pipelines::new(&Registry::default(), None, Audience::Interpreter), Report::new(), 0);
    for seed in 0..PROGRAMS {
        match try_seed(seed, &pipelines, &mut report) {
            (_, Verdict::Passed) => passed += 1,
            (_, Verdict::NoEvidence(_) | Verdict::LlvmAloneIsWrong) => {}
            (trial, Verdict::Failed(failure)) => {
                panic!(
                    "`cargo xtask fuzz --seeds {seed}` reduces this failure of {}: {failure}",
                    trial.pipeline_text()
                )
            }
        }
    }
    assert!(passed >= PROGRAMS * 95 / 100, "only {passed} programs proved anything");
    let coverage = coverage(&pipelines, &report);
    let made = coverage.iter().filter(|(_, count)| *count > 0).count();
    assert!(made * 4 >= coverage.len() * 3, "only {made} of {} transformations were made", coverage.len());
}

/// The first failure of a pass that is wrong on purpose.
fn convict(pass: Pass) -> (Trial, Failure) {
    let pipelines = Pipelines::new(&Registry::default(), Some(vec![pass]), Audience::Interpreter);
    let failure = (0..500).find_map(|seed| match try_seed(seed, &pipelines, &mut Report::new()) {
        (trial, Verdict::Failed(failure)) => Some(reduce::blame(trial, failure)),
        _ => None,
    });
    let (trial, failure) = failure.expect("no program shows the fault");
    assert_eq!(trial.passes.len(), 1, "the pass is not to blame: {failure}");
    (trial, failure)
}

/// A pass that applies `edit` to each instruction.
fn faulty(edit: fn(&mut llume_ir::Body, llume_ir::InstId)) -> Pass {
    Pass::function("faulty", move |_, body, _| {
        body.all_insts().collect::<Vec<_>>().into_iter().for_each(|inst| edit(body, inst))
    })
}

#[test]
fn a_wrong_value_is_caught_and_reduced() {
    let (trial, failure) = convict(faulty(|body, inst| {
        if body.op(inst) == Op::Binary(llume_ir::BinOp::Xor) && body.ty(inst) != llume_ir::TypeId::I1 {
            body.set_op(inst, Op::Binary(llume_ir::BinOp::Or));
        }
    }));
    let (small, again) = reduce::reduce(trial, failure.clone());
    assert_eq!(again.kind, failure.kind);
    assert!(small.text.contains(" xor ") && small.text.lines().count() < 70, "{}", small.text);
}

#[test]
fn new_poison_is_caught() {
    convict(faulty(|body, inst| {
        if body.op(inst) == Op::Binary(llume_ir::BinOp::Mul) {
            body.set_flags(inst, Flags::NSW);
        }
    }));
}

#[test]
fn a_dropped_freeze_is_caught() {
    convict(faulty(|body, inst| {
        if body.op(inst) == Op::Freeze {
            body.replace_and_erase(inst, body.operands(inst)[0]);
        }
    }));
}

#[test]
fn a_false_attribute_is_caught() {
    let (_, failure) = convict(Pass::module("faulty", |module, _, _| {
        for id in module.funcs().map(|func| func.id()).collect::<Vec<_>>() {
            let cx = module.context_mut();
            let list = cx.edit_attrs(cx.function(id).unwrap().attrs, AttrPosition::Function, |set| {
                set.insert(Attr::NoRecurse)
            });
            cx.global_mut(id).as_function_mut().unwrap().attrs = list;
        }
    }));
    assert!(failure.kind.contains("norecurse"), "{failure}");
}

#[test]
fn a_new_data_race_is_caught() {
    let (_, failure) = convict(faulty(|body, inst| {
        if matches!(body.op(inst), Op::Fence { .. }) {
            body.erase(inst);
        }
    }));
    assert_eq!(failure.kind, "breaks data-race");
}

#[test]
fn invalid_ir_and_panics_are_caught() {
    let (_, failure) = convict(faulty(|body, inst| {
        if matches!(body.op(inst), Op::Load(_)) {
            body.erase(inst);
        }
    }));
    assert_eq!(failure.kind, "leaves invalid IR");
    let (_, failure) = convict(faulty(|_, _| panic!("on purpose")));
    assert!(failure.kind.starts_with("panics at") && failure.detail == "on purpose", "{failure}");
}
