//! Points-to sets tell apart what the pointers of one body cannot.

use std::sync::Arc;

use llume_alias_analysis::{Alias, AliasAnalysis, Extent, Location, ModuleFacts, Proof, Trips};
use llume_flow::Flow;
use llume_points_to::PointsTo;

#[test]
fn the_callers_decide_whether_arguments_alias() {
    let module = llume_text::parse(
        "define internal void @f(ptr %a, ptr %b, ptr %either) { ret void }
         define void @caller() {
           %first = alloca i32
           %second = alloca i32
           call void @f(ptr %first, ptr %second, ptr %first)
           call void @f(ptr %first, ptr %second, ptr %second)
           ret void
         }",
    )
    .unwrap();
    let (flow, plain) = (Flow::new(module.find_func("f").unwrap()), ModuleFacts::new(&module));
    let sharpened = plain.clone().with_points_to(Arc::new(PointsTo::new(&module, plain.builtins())));
    let alias = |facts, names: [&str; 2]| {
        let [a, b] = names.map(|name| Location::new(flow.func().find(name).unwrap(), Extent::Exactly(4)));
        AliasAnalysis::new(&flow, facts).alias(&a, &b, Trips::Same)
    };
    assert!(!alias(&plain, ["a", "b"]).is_no());
    assert_eq!(alias(&sharpened, ["a", "b"]), Alias::No(Proof::PointsTo));
    assert!(!alias(&sharpened, ["a", "either"]).is_no());
}
