//! Each rule on a module that breaks it, and on modules that only come close.

use llume_ir::{Body, Builder, Id, InstId, Module, Op, Place, Position, TypeId, Value};
use llume_verify::{verify, verify_debug_info};

/// A file holds modules with empty lines between them. Each starts with a comment: `valid`, a part of the
/// message of its one fault, or that after `debug info:`.
fn check_file(text: &str) {
    let mut wrong = Vec::new();
    for case in text.split("\n\n") {
        let expected =
            case.lines().next().and_then(|line| line.strip_prefix("; ")).expect("a comment comes first");
        let found = match llume_text::parse(case) {
            Err(error) => format!("unreadable: {error}"),
            Ok(module) => match verify(&module).map(|()| verify_debug_info(&module)) {
                Ok(Ok(())) => "valid".into(),
                Ok(Err(faults)) => format!("debug info: {faults}"),
                Err(faults) => faults.to_string(),
            },
        };
        let is_as_expected = match expected.strip_prefix("debug info: ") {
            _ if expected == "valid" => found == "valid",
            Some(part) => found.starts_with("debug info: ") && found.contains(part),
            None => {
                found.contains(expected)
                    && !found.starts_with("debug info: ")
                    && !found.starts_with("unreadable")
            }
        };
        if !is_as_expected {
            wrong.push(format!("{case}\n  gives: {found}\n"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

macro_rules! files {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            check_file(include_str!(concat!("rules/", stringify!($name), ".txt")));
        }
    )*};
}

files!(attributes calls debug_info flow globals instructions intrinsics metadata pads);

const DIAMOND: &str = "
@counter = internal global i32 0
define i32 @pick(i1 %c, i32 %x) {
entry:
  %old = load i32, ptr @counter
  br i1 %c, label %left, label %join
left:
  %sum = add i32 %x, %old
  br label %join
join:
  %result = phi i32 [ %sum, %left ], [ 0, %entry ]
  ret i32 %result
}";

/// The messages for `DIAMOND` after an edit that a faulty pass might make.
fn after_edit(edit: impl FnOnce(&mut Body, &dyn Fn(&str) -> Value)) -> Vec<String> {
    let mut module = llume_text::parse(DIAMOND).unwrap();
    let id = module.context().find_global("pick").unwrap();
    let original = module.body(id).unwrap().clone();
    edit(module.body_mut(id).unwrap().1, &|name| original.find(name).unwrap());
    verify(&module).unwrap_err().into_iter().map(|fault| fault.message).collect()
}

#[test]
fn what_a_faulty_pass_leaves_is_reported_without_a_panic() {
    let inst = |value: Value| value.as_inst().unwrap();
    let block = |value: Value| value.as_block().unwrap();
    assert_eq!(
        after_edit(|body, find| body.erase(inst(find("old")))),
        ["operand 1 has been erased, or is in another function"]
    );
    assert_eq!(
        after_edit(|body, find| body.set_operand(inst(find("sum")), 0, InstId::new(999))),
        ["operand 0 has been erased, or is in another function"]
    );
    assert_eq!(
        after_edit(|body, find| body.erase_block(block(find("left")))),
        ["the target is not a block of this function"]
    );
    assert_eq!(
        after_edit(|body, find| body.erase(body.terminator(block(find("left"))).unwrap())),
        ["a block must end in a terminator"]
    );
    assert_eq!(
        after_edit(|body, find| body.set_operands(inst(find("sum")), &[find("x")])),
        ["`add` cannot have these 1 operands"]
    );
    assert_eq!(
        after_edit(|body, find| body.set_operands(inst(find("result")), &[find("x")])),
        ["`phi` cannot have these 1 operands"]
    );
    assert_eq!(
        after_edit(|body, find| {
            body.insert(Position::Start(block(find("left"))), Op::Unreachable, TypeId::VOID, &[]);
        }),
        ["`unreachable` ends a block, so nothing may follow it"]
    );
    assert_eq!(
        after_edit(|body, find| body.set_flags(inst(find("old")), llume_ir::Flags::NSW)),
        ["this `load` has a flag that does not apply to it"]
    );
}

#[test]
fn a_removed_global_must_not_be_used() {
    let mut module = llume_text::parse(DIAMOND).unwrap();
    module.remove_global(module.context().find_global("counter").unwrap());
    assert_eq!(verify(&module).unwrap_err().to_string(), "a global that has been removed is still used");
}

#[test]
fn faults_come_in_the_order_of_the_module() {
    let mut module = Module::new();
    let signature = module.context().function_type(TypeId::I32, &[]);
    let mut places = Vec::new();
    for index in 0..100 {
        let id = module.context_mut().add_function(format!("f{index}"), signature).unwrap();
        let mut body = Body::new(module.context(), id);
        places.push(Place::Inst(id, Builder::in_new_block(module.context(), &mut body).ret(None)));
        module.set_body(body);
    }
    let faults = verify(&module).unwrap_err();
    assert_eq!(faults.iter().map(|fault| fault.place).collect::<Vec<_>>(), places);
    assert_eq!(faults.to_string(), "the returned value must be i32, not void (and 99 more)");
}
