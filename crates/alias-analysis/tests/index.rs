//! The index must find what asking about every access finds.

use std::fmt::Write;
use std::ops::ControlFlow;

use llume_alias_analysis::{AccessIndex, AliasAnalysis, Location, ModuleFacts, Probe, Trips};
use llume_flow::Flow;
use llume_ir::{InstId, ModRef};

const BEFORE: &str = "
    @open = global [64 x i32] zeroinitializer
    @private = internal global [64 x i32] zeroinitializer
    @sink = global ptr null
    declare void @unknown()
    declare void @reads() memory(read)
    declare void @hidden() memory(inaccessiblemem: readwrite)
    declare void @sets_errno() memory(errnomem: write)
    declare void @fills(ptr captures(none)) nocallback memory(argmem: write)
    declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
    define void @f(ptr %p, ptr %q, ptr noalias %own, i64 %x, i1 %c) {
    entry:
      %slot = alloca [64 x i32]
      %early = alloca [64 x i32]
      %late = alloca [64 x i32]
      store ptr %early, ptr @sink
      %loaded = load ptr, ptr @sink
      %mixed = select i1 %c, ptr %slot, ptr %p
      %moved = getelementptr i32, ptr %own, i64 %x
      br label %loop
    loop:
";

const AFTER: &str = r#"
      br i1 %c, label %loop, label %done
    done:
      store ptr %late, ptr @sink
      ret void
    }
    !0 = !{!"root"}
    !1 = !{!"int", !0}
    !2 = !{!"float", !0}
    !3 = !{!1, !1, i64 0}
    !4 = !{!2, !2, i64 0}
"#;

fn random_loop(rng: &mut fastrand::Rng) -> String {
    let bases =
        ["%p", "%q", "%own", "%slot", "%early", "%late", "%loaded", "%mixed", "%moved", "@open", "@private"];
    let mut text = BEFORE.to_owned();
    for n in 0..rng.usize(10..90) {
        let (base, offset) = (rng.choice(bases).unwrap(), rng.u8(..100));
        let ty = rng.choice(["i8", "i32", "i64"]).unwrap();
        let tag = rng.choice(["", ", !tbaa !3", ", !tbaa !4"]).unwrap();
        let access = match rng.u8(..24) {
            0 => {
                format!("call void @{}()", rng.choice(["unknown", "reads", "hidden", "sets_errno"]).unwrap())
            }
            1 => format!("call void @fills(ptr %a{n})"),
            2 => format!("call void @llvm.memset.p0.i64(ptr %a{n}, i8 0, i64 {}, i1 false)", rng.u8(..90)),
            3 => "fence acquire".to_owned(),
            4..14 => format!("%v{n} = load {ty}, ptr %a{n}{tag}"),
            _ => format!("store {ty} 0, ptr %a{n}{tag}"),
        };
        writeln!(text, "%a{n} = getelementptr i8, ptr {base}, i64 {offset}\n{access}").unwrap();
    }
    text + AFTER
}

/// For each access of the loop in `@f` as the probe, calls `check` with what the index finds and a way to
/// ask about any one access.
fn with_each_probe(
    text: &str,
    mut check: impl FnMut(&[InstId], &[InstId], ModRef, &mut dyn FnMut(InstId) -> ModRef),
) {
    let module = llume_text::parse(text).unwrap();
    let func = module.find_func("f").unwrap();
    let (facts, flow) = (ModuleFacts::new(&module), Flow::new(func));
    let mut analysis = AliasAnalysis::new(&flow, &facts);
    let id = flow.loops().iter().next().unwrap();
    let insts: Vec<_> = func.insts(flow.loops().header(id)).collect();
    let mut index = AccessIndex::new(&mut analysis, insts.iter().copied());
    for (position, &inst) in insts.iter().enumerate().filter(|&(_, &inst)| !func.mod_ref(inst).is_empty()) {
        let probe = Location::of(func, inst).map_or(Probe::Instruction(inst), Probe::Location);
        let range = position as u32 % 7..insts.len() as u32 - position as u32 % 5;
        for wanted in [ModRef::READ, ModRef::WRITE, ModRef::READ_WRITE] {
            let mut found = Vec::new();
            let _ = index.visit::<()>(&mut analysis, probe, id, range.clone(), wanted, |position, inst| {
                assert_eq!(insts[position as usize], inst);
                found.push(inst);
                ControlFlow::Continue(())
            });
            found.sort();
            let mut ask = |other| match probe {
                Probe::Location(location) => analysis.mod_ref(other, &location, Trips::Invariant(id)),
                Probe::Instruction(inst) => analysis.mod_ref_between(other, inst, Trips::Invariant(id)),
            };
            check(&found, &insts[range.start as usize..range.end as usize], wanted, &mut ask);
        }
    }
}

#[test]
fn the_index_agrees_with_single_queries() {
    for seed in 0..12 {
        with_each_probe(&random_loop(&mut fastrand::Rng::with_seed(seed)), |found, all, wanted, ask| {
            let expected: Vec<_> = all.iter().copied().filter(|&inst| ask(inst).intersects(wanted)).collect();
            assert_eq!(found, expected, "seed {seed}");
        });
    }
}

#[test]
fn hundreds_of_fields_stay_within_the_budget() {
    let field = |n| format!("%a{n} = getelementptr i32, ptr %p, i64 {n}\nstore i32 0, ptr %a{n}\n");
    let text = format!("{BEFORE}{}{AFTER}", (0..600).map(field).collect::<String>());
    with_each_probe(&text, |found, _, _, _| assert!(found.len() <= 1, "{} stores conflict", found.len()));
}

#[test]
fn beyond_the_budget_no_conflict_is_lost() {
    // Only a query tells that these rows are apart, so the index cannot rule them out in bulk.
    let row = |n| {
        format!(
            "%i{n} = freeze i64 %x\n%a{n} = getelementptr [1024 x i8], ptr %p, i64 %i{n}, i64 {n}\nstore i8 0, ptr %a{n}\n"
        )
    };
    let text = format!("{BEFORE}{}{AFTER}", (0..130).map(row).collect::<String>());
    let mut given_up = 0;
    with_each_probe(&text, |found, all, wanted, ask| {
        let mut conflicts = all.iter().filter(|&&inst| ask(inst).intersects(wanted));
        assert!(conflicts.all(|inst| found.contains(inst)));
        given_up += usize::from(found.len() > 1);
    });
    assert!(given_up > 0);
}

#[test]
fn a_write_is_not_lost_among_too_many_private_globals() {
    const COUNT: usize = 100;
    let globals: String = (0..COUNT).map(|n| format!("@g{n} = internal global i32 0\n")).collect();
    let choices: String =
        (0..COUNT).map(|n| format!("%s{} = select i1 %c, ptr %s{n}, ptr @g{n}\n", n + 1)).collect();
    let text = format!(
        "{globals}define void @f(ptr %s0, i1 %c) {{\n{choices}store i32 1, ptr %s{COUNT}\nret void\n}}"
    );
    let module = llume_text::parse(&text).unwrap();
    let facts = ModuleFacts::new(&module);
    let flow = Flow::new(module.funcs().next().unwrap());
    let mut analysis = AliasAnalysis::new(&flow, &facts);
    let ids: Vec<_> = (0..COUNT).map(|n| module.context().find_global(format!("g{n}")).unwrap()).collect();
    assert!(ids.iter().all(|&id| !analysis.is_in_constant_global(id.into())));
    assert!(ids.iter().any(|&id| facts.is_private(id)) && !ids.iter().all(|&id| facts.is_private(id)));
}
