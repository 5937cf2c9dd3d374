//! A pass of your own joins the pipeline. This one deletes the calls that tell a garbage collector of a
//! stack slot, if nothing else lets the slot's address out. If something does, it says what.

use llume::capture_tracking::{CaptureTracker, Captured};
use llume::ir::{Action, Body, Components, Context, Func, Op, Outcome, Report};
use llume::{Pass, Registry};

static UNROOT: Action =
    Action { pass: "unroot", name: "drop-root", text: "stop telling the collector of a slot" };

fn unroot(cx: &Context, body: &mut Body, report: &mut Report) {
    // Analyses borrow the body, so decide first and edit afterwards.
    let func = Func::new(cx, body);
    let (mut captures, mut needless) = (CaptureTracker::new(func), Vec::new());
    for inst in func.all_insts() {
        let Some(call) = func.call(inst).filter(|call| call.callee_name() == b"gc_root") else { continue };
        let slot = call.args[0];
        if slot.as_inst().is_some_and(|slot| matches!(func.op(slot), Op::Alloca(_))) {
            match captures.escape(slot, Components::PROVENANCE) {
                Captured::No => needless.push(inst),
                Captured::By(escape) => report.missed(&UNROOT, body, inst, || captures.explain(slot, escape)),
                Captured::Untracked => {}
            }
        }
    }
    for inst in needless {
        report.did(&UNROOT, body, inst);
        body.erase(inst);
    }
}

const MODULE: &str = "
@shared = global ptr null
declare void @gc_root(ptr captures(none))

define i32 @two_slots(i32 %x) {
  %private = alloca i32
  %public = alloca i32
  call void @gc_root(ptr %private)
  call void @gc_root(ptr %public)
  store ptr %public, ptr @shared
  store i32 %x, ptr %private
  %y = load i32, ptr %private
  ret i32 %y
}";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut module = llume::text::parse(MODULE)?;
    let pipeline = Registry::default().add(Pass::function("unroot", unroot)).parse("unroot,default")?;
    let mut report = Report::new().keeping(Outcome::Missed);
    pipeline.run_with(&mut module, &mut report, &mut ())?;

    let text = llume::text::to_string(&module);
    print!("{text}");
    let missed =
        report.remarks().iter().find(|remark| *remark.action == UNROOT).ok_or("nothing was missed")?;
    println!("; could not {}: {}", missed.action.text, missed.steps[0].reason.name);
    assert!(!text.contains("%private") && text.contains("ret i32 %x"));
    Ok(())
}
