//! A quick, seeded run, and proof that the judge can convict.

use llume::{Pass, Registry};
use llume_ir::{Attr, AttrPosition, Flags, Op, Report, TypeId};

use crate::campaign::{coverage, try_seed};
use crate::cases::Pipelines;
use crate::generator::Audience;
use crate::reduce;
use crate::trial::{Failure, Mode, Trial, Verdict};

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

/// Each promise is about a value that is poison, except the one on `@exact`.
const POISON_MEETS_PROMISES: &str = "
    @number = global i32 poison
    define range(i32 1, 9) i32 @result() { ret i32 poison }
    define void @parameter(i32 range(i32 1, 9) %x, ptr nonnull %p, float nofpclass(zero) %f) { ret void }
    define void @plain(i32 %x, ptr %p) { ret void }
    define range(i32 1, 9) i32 @exact() { ret i32 5 }
    define i32 @main() {
      %a = call i32 @result()
      call void @parameter(i32 %a, ptr poison, float poison)
      call void @plain(i32 range(i32 1, 9) poison, ptr null)
      store i32 poison, ptr @number
      %b = load i32, ptr @number, !range !{i32 1, i32 9}
      %c = call i32 @exact()
      ret i32 0
    }";

/// The kind of failure of a pass that replaces poison with zero, which is right, and then makes the `edit`.
fn failure_after_refining_poison(edit: fn(&mut llume_ir::Module)) -> Option<String> {
    let pass = Pass::module("refine", move |module, _, _| {
        module.map_bodies_mut(|cx, body| {
            for inst in Vec::from_iter(body.all_insts()) {
                for (index, operand) in body.operands(inst).to_vec().into_iter().enumerate() {
                    if cx.is_poison(operand) {
                        body.set_operand(inst, index, cx.const_zero(cx.type_of(operand)));
                    }
                }
            }
        });
        edit(module);
    });
    let text = POISON_MEETS_PROMISES.into();
    let trial = Trial { text, passes: vec![pass], mode: Mode::Apart, audience: Audience::Interpreter };
    match trial.judge(&mut Report::new()) {
        Verdict::Passed => None,
        Verdict::Failed(failure) => Some(failure.kind),
        Verdict::NoEvidence(why) => panic!("{why}"),
        Verdict::LlvmAloneIsWrong => unreachable!("LLVM is not run"),
    }
}

#[test]
fn poison_may_become_a_value_that_breaks_a_stated_promise() {
    assert_eq!(failure_after_refining_poison(|_| ()), None);
}

#[test]
fn refined_poison_excuses_no_false_attribute() {
    let failure = failure_after_refining_poison(|module| {
        let cx = module.context_mut();
        let plain = cx.find_global("plain").unwrap();
        let attrs = cx.function(plain).unwrap().attrs;
        let attrs = cx.edit_attrs(attrs, AttrPosition::Param(1), |set| set.insert(Attr::NonNull));
        cx.global_mut(plain).as_function_mut().unwrap().attrs = attrs;
    });
    assert!(failure.is_some_and(|kind| kind.starts_with("breaks")));
}

#[test]
fn refined_poison_excuses_no_changed_value() {
    let failure = failure_after_refining_poison(|module| {
        let (cx, body) = module.body_mut(module.context().find_global("exact").unwrap()).unwrap();
        let ret = body.all_insts().next().unwrap();
        body.set_operand(ret, 0, cx.const_i64(TypeId::I32, 10));
    });
    assert_eq!(failure.as_deref(), Some("breaks range"));
}
