use llume_ir::{
    ArgId, BinOp, Builder, DebugOperand, DebugRecord, DebugRecordKind, Flags, InstId, MdNode, Op, Position,
    TypeId, Use, Value,
};

use crate::empty_function;

#[test]
fn order_and_uses_follow_random_edits() {
    let mut random = fastrand::Rng::with_seed(1);
    let (_module, mut body) = empty_function();
    let block = body.add_block();
    let arg = Value::from(ArgId::new(0));
    let add = Op::Binary(BinOp::Add);
    let mut expected = vec![body.insert(Position::End(block), add, TypeId::I32, &[arg, arg])];
    for round in 0..3000 {
        // Crowding the front of the block uses up the gaps between sequence numbers.
        let at = if random.bool() { 0 } else { random.usize(..expected.len()) };
        let (inst, other) = (expected[at], Value::from(expected[random.usize(..expected.len())]));
        match random.u8(..8) {
            0 if expected.len() > 1 => {
                body.replace_and_erase(inst, arg);
                expected.remove(at);
            }
            1 => body.set_operand(inst, 0, other),
            2 => body.set_operands(inst, &vec![other; random.usize(1..4)]),
            3 => {
                body.move_inst(inst, Position::End(block));
                expected[at..].rotate_left(1);
            }
            4 => expected.insert(at, body.insert(Position::Before(inst), add, TypeId::I32, &[other, arg])),
            _ => expected.insert(at + 1, body.insert(Position::After(inst), add, TypeId::I32, &[arg, other])),
        }
        assert!(body.insts(block).eq(expected.iter().copied()), "round {round}");
        assert!(expected.is_sorted_by(|&a, &b| body.comes_before(a, b)), "round {round}");
        let mut listed: Vec<Use> = body.uses(other).collect();
        let all = expected
            .iter()
            .flat_map(|&user| (0..body.operands(user).len()).map(move |operand| Use { user, operand }));
        let mut found: Vec<Use> =
            all.filter(|used| body.operands(used.user)[used.operand] == other).collect();
        listed.sort();
        found.sort();
        assert_eq!(listed, found, "round {round}");
    }
}

#[test]
fn debug_records_stay_in_place_and_never_show_an_erased_value() {
    let (module, mut body) = empty_function();
    let cx = module.context();
    let mut build = Builder::in_new_block(cx, &mut body);
    let arg = build.arg(0);
    let [first, second] = [BinOp::Add, BinOp::Mul].map(|op| build.binary(op, Flags::empty(), arg, arg));
    let ret = build.ret(Some(arg));
    let node = cx.intern_node(MdNode::tuple(&[]));
    let record = |value| DebugRecord {
        kind: DebugRecordKind::Value,
        operand: Some(DebugOperand::Value(value)),
        variable: node,
        expression: Some(node),
        assign: None,
        location: node,
    };
    let inst = |value: Value| -> InstId { value.as_inst().unwrap() };
    body.push_debug_record(inst(second), record(first));
    body.push_debug_record(ret, record(second));

    body.replace_and_erase(inst(first), arg);
    body.erase(inst(second));
    body.erase(ret);
    let entry = body.entry();
    let end = Builder::new(cx, &mut body, Position::End(entry)).unreachable();

    assert!(body.debug_records(end).eq(&[record(first), record(second)]));
    assert_eq!(body.debug_value(cx, first), arg);
    assert_eq!(body.debug_value(cx, second), cx.poison(TypeId::I32));
}

#[test]
fn fresh_names_do_not_clash() {
    let (_module, mut body) = empty_function();
    body.set_name(ArgId::new(0), "x");
    body.set_name(ArgId::new(1), "x1");
    let block = body.add_block();
    body.set_fresh_name(block, "x");
    assert_eq!(body.name(block), Some(&b"x2"[..]));
    assert_eq!(body.find("x1"), Some(ArgId::new(1).into()));
}
