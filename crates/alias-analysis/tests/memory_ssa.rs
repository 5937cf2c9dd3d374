//! MemorySSA of one partition, and the clobber walker over all of memory.

use std::collections::BTreeSet;
use std::fmt::Write;

use llume_alias_analysis::{
    ClobberWalker, FieldModRef, InstAccess, Location, MemorySsa, MemorySsaBuilder, MemoryState, ModuleFacts,
    PartitionAccess,
};
use llume_flow::Flow;
use llume_ir::{Func, InstId, Op, TypeId};

/// In these tests all loads and stores are of one partition, which a store of an `i64` covers.
fn kills(func: Func, write: InstId) -> bool {
    func.type_of(func.operands(write)[0]) == TypeId::I64
}

/// The stores and the loads of the reachable code, in order.
fn accesses(flow: &Flow) -> (Vec<InstAccess>, Vec<InstAccess>) {
    let func = flow.func();
    let insts = flow.cfg().rpo().iter().flat_map(|&block| func.insts(block));
    insts
        .filter(|&inst| func.memory_access(inst).is_some())
        .map(|inst| InstAccess::at(flow, inst))
        .partition(|access| matches!(func.op(access.inst()), Op::Store(_)))
}

fn build(flow: &Flow) -> MemorySsa<InstAccess> {
    let (writes, reads) = accesses(flow);
    MemorySsaBuilder::new(flow).build(&writes, &reads, |write| kills(flow.func(), write.inst()))
}

fn with_flow(body: &str, check: impl FnOnce(&Flow, &ModuleFacts)) {
    let text = format!(
        "declare void @llvm.assume(i1)
         define void @f(ptr noalias %p, ptr noalias %q, i1 %c) {{ {body} }}"
    );
    let module = llume_text::parse(&text).unwrap();
    check(&Flow::new(module.find_func("f").unwrap()), &ModuleFacts::new(&module));
}

/// The constants that some stores write.
fn stored<'a>(func: Func, writes: impl Iterator<Item = &'a InstAccess>) -> Vec<u64> {
    writes.map(|write| func.cx.as_u64(func.operands(write.inst())[0]).unwrap()).collect()
}

#[test]
fn a_partial_write_lets_the_state_before_it_show() {
    let body = "store i64 0, ptr %p
                store i64 1, ptr %p
                store i8 2, ptr %p
                %x = load i64, ptr %p
                store i64 3, ptr %p
                ret void";
    with_flow(body, |flow, _| {
        let ssa = build(flow);
        let previous = Vec::from_iter(ssa.defs().iter().map(|def| def.previous));
        assert_eq!(previous, [None, None, Some(MemoryState::Def(1)), None]);
        assert_eq!(ssa.uses()[0].state, MemoryState::Def(2));
        assert_eq!(stored(flow.func(), ssa.reaching_writes()), [1, 2]);
        assert_eq!(stored(flow.func(), ssa.unread_writes()), [0, 3]);
    });
}

#[test]
fn only_a_join_that_is_read_has_a_phi() {
    let diamond = |last| {
        format!(
            "entry: br i1 %c, label %then, label %join
             then: store i64 1, ptr %p
                   br label %join
             join: {last}
                   ret void"
        )
    };
    with_flow(&diamond(""), |flow, _| assert_eq!(build(flow).phi_count(), 0));
    with_flow(&diamond("%x = load i64, ptr %p"), |flow, _| {
        let ssa = build(flow);
        assert_eq!(
            (ssa.uses()[0].state, ssa.phi_count(), ssa.phi_input_count()),
            (MemoryState::Phi(0), 1, 2)
        );
        let (join, inputs) = ssa.phi(0);
        assert_eq!(flow.func().find("join"), Some(join.into()));
        for (&pred, input) in flow.cfg().preds(join).iter().zip(inputs) {
            let is_entry = pred == flow.cfg().rpo()[0];
            assert_eq!(input, if is_entry { MemoryState::LiveOnEntry } else { MemoryState::Def(0) });
        }
    });
}

#[test]
fn a_read_sees_its_own_instruction_only_from_after_it() {
    with_flow("store i64 1, ptr %p\n ret void", |flow, _| {
        let (writes, _) = accesses(flow);
        let reads = [InstAccess::at, InstAccess::after].map(|place| place(flow, writes[0].inst()));
        let ssa = MemorySsaBuilder::new(flow).build(&writes, &reads, |_| true);
        let states = Vec::from_iter(ssa.uses().iter().map(|used| used.state));
        assert_eq!(states, [MemoryState::LiveOnEntry, MemoryState::Def(0)]);
    });
}

/// Any graph, with irreducible cycles and unreachable code.
fn random_body(random: &mut fastrand::Rng) -> String {
    let (blocks, mut body) = (random.usize(2..10), String::new());
    for block in 0..blocks {
        writeln!(body, "b{block}:").unwrap();
        for index in 0..random.usize(0..4) {
            match random.usize(0..3) {
                0 => writeln!(body, "store i64 0, ptr %p"),
                1 => writeln!(body, "store i8 0, ptr %p"),
                _ => writeln!(body, "%v{block}.{index} = load i64, ptr %p"),
            }
            .unwrap();
        }
        let (left, right) = (random.usize(1..blocks), random.usize(1..blocks));
        match random.usize(0..5) {
            0 => writeln!(body, "ret void"),
            _ => writeln!(body, "br i1 %c, label %b{left}, label %b{right}"),
        }
        .unwrap();
    }
    body
}

/// The definition: whether some path from a write gets to a load before a store that kills.
fn is_read_on_some_path(flow: &Flow, write: InstId) -> bool {
    let func = flow.func();
    let (mut pending, mut seen) = (Vec::from_iter(func.next_inst(write)), BTreeSet::new());
    while let Some(inst) = pending.pop() {
        match func.op(inst) {
            _ if !seen.insert(inst) => {}
            Op::Load(_) => return true,
            Op::Store(_) if kills(func, inst) => {}
            Op::Store(_) => pending.extend(func.next_inst(inst)),
            _ => pending
                .extend(flow.cfg().succs(func.block_of(inst)).iter().flat_map(|&it| func.first_inst(it))),
        }
    }
    false
}

#[test]
fn a_write_is_read_if_some_path_leads_to_a_read() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let body = random_body(&mut random);
        with_flow(&body, |flow, _| {
            let ((writes, reads), ssa) = (accesses(flow), build(flow));
            let (read, unread): (Vec<_>, Vec<_>) =
                writes.iter().map(InstAccess::inst).partition(|&write| is_read_on_some_path(flow, write));
            assert_eq!(Vec::from_iter(ssa.reaching_writes().map(InstAccess::inst)), read, "{body}");
            assert_eq!(Vec::from_iter(ssa.unread_writes().map(InstAccess::inst)), unread, "{body}");
            assert!(
                !ssa.unread_writes().any(|it| it.is_read_in_own_block(flow.func(), &writes, &reads)),
                "{body}"
            );
        });
    }
}

#[test]
fn the_walker_has_the_same_state_on_both_ends_of_an_edge_unless_a_phi_joins_it() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..2000 {
        let body = random_body(&mut random);
        with_flow(&body, |flow, facts| {
            let (func, cfg, fields) = (flow.func(), flow.cfg(), FieldModRef::default());
            let walker = ClobberWalker::new(flow, facts, &fields);
            for &block in cfg.rpo() {
                let state = walker.before(func.first_inst(block).unwrap());
                let mut preds = cfg.preds(block).iter().filter(|&&pred| cfg.is_reachable(pred));
                let is_inherited = preds.all(|&pred| walker.at_end(pred) == state);
                assert!(is_inherited || walker.phi_block(state) == Some(block), "{body}");
            }
        });
    }
}

#[test]
fn the_walker_skips_the_writes_and_phis_that_leave_the_bytes_alone() {
    let body = "entry: store i64 1, ptr %p
                       call void @llvm.assume(i1 true)
                       br label %loop
                loop:  %of_p = load i64, ptr %p
                       %of_q = load i64, ptr %q
                       store i64 2, ptr %q
                       br i1 %c, label %loop, label %done
                done:  ret void";
    with_flow(body, |flow, facts| {
        let (func, fields) = (flow.func(), FieldModRef::default());
        let mut walker = ClobberWalker::new(flow, facts, &fields);
        let (writes, reads) = accesses(flow);
        let [of_p, of_q] = [reads[0].inst(), reads[1].inst()].map(|load| {
            let field = walker.aliases().field(Location::of(func, load).unwrap());
            walker.clobber_before(load, &field)
        });
        let (first, second) = (writes[0].inst(), writes[1].inst());
        assert_eq!(walker.writer(of_p), Some(first));
        assert_eq!(walker.phi_block(of_q), Some(func.block_of(second)));

        assert_eq!(walker.before(first), MemoryState::LiveOnEntry);
        assert_eq!(walker.at_end(func.block_of(first)), of_p, "a hint is no def");
        assert_eq!(walker.before(second), of_q);
        assert_eq!(walker.writer(walker.after(second)), Some(second));
    });
}
