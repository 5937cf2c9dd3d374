//! The queries that no printer shows, and what happens past the budget.

use llume_flow::CallGraphNode;
use llume_ir::{Func, ModRef, Module, Outcome, Place, Report};
use llume_memory_builtins::{Allocator, Builtins};
use llume_points_to::{Explainer, ModRefAnalysis, ObjectId, PointsTo, PointsToSet, called_value_propagation};

struct Analysed {
    module: Module,
    points_to: PointsTo,
}

impl Analysed {
    fn new(text: &str) -> Self {
        let module = llume_text::parse(text).unwrap();
        Self { points_to: PointsTo::new(&module, &Builtins::new(module.context())), module }
    }

    fn main(&self) -> Func<'_> {
        self.module.find_func("main").unwrap()
    }

    fn set(&self, name: &str) -> PointsToSet {
        self.points_to.of(self.main(), self.main().find(name).unwrap())
    }

    fn global(&self, name: &str) -> ObjectId {
        self.points_to.object_of(self.module.context().find_global(name).unwrap()).unwrap()
    }

    fn may_overlap(&self, first: &str, second: &str, size: u64) -> bool {
        self.points_to.may_overlap((&self.set(first), Some(size)), (&self.set(second), Some(size)))
    }
}

fn each(count: usize, template: &str) -> String {
    (0..count).map(|i| template.replace('#', &i.to_string())).collect()
}

#[test]
fn a_chain_leads_from_the_value_back_to_the_object() {
    let it = Analysed::new(
        "@target = internal global i32 0
         @unrelated = internal global i32 0
         define internal ptr @fetch(ptr %from) {
           %value = load ptr, ptr %from
           ret ptr %value
         }
         define i32 @main() {
           %slot = alloca ptr
           store ptr @target, ptr %slot
           %found = call ptr @fetch(ptr %slot)
           ret i32 0
         }",
    );
    let (explainer, found) = (Explainer::new(&it.module, &it.points_to), it.main().find("found").unwrap());
    let chain = explainer.membership(it.main(), found, it.global("target"));
    let reasons: Vec<_> = chain.iter().map(|step| step.reason.name).collect();
    assert_eq!(reasons, ["through-call", "returned", "loaded", "stored", "address-taken"]);
    assert_eq!(chain[0].place, Place::Inst(it.main().id(), found.as_inst().unwrap()));
    assert!(explainer.membership(it.main(), found, it.global("unrelated")).is_empty());
}

#[test]
fn accesses_overlap_by_object_and_field() {
    let it = Analysed::new(
        "declare ptr @unknown(ptr)
         declare ptr @getenv(ptr)
         define i32 @main() {
           %kept = alloca [2 x i32]
           %lent = alloca i32
           %second = getelementptr i32, ptr %kept, i64 1
           %foreign = call ptr @unknown(ptr %lent)
           %variable = call ptr @getenv(ptr null)
           ret i32 0
         }",
    );
    assert!(!it.may_overlap("kept", "second", 4) && it.may_overlap("kept", "second", 5));
    assert!(!it.may_overlap("kept", "foreign", 4) && !it.may_overlap("variable", "kept", 4));
    for (first, second) in [("lent", "foreign"), ("lent", "variable"), ("variable", "foreign")] {
        assert!(it.may_overlap(first, second, 4) && it.may_overlap(second, first, 4), "{first}, {second}");
    }
}

#[test]
fn a_call_of_unknown_code_may_run_the_functions_that_escaped() {
    let it = Analysed::new(
        "@counter = internal global i32 0
         @limit = internal global i32 0
         declare i32 @unknown(ptr)
         define internal void @count() {
           store i32 1, ptr @counter
           ret void
         }
         define i32 @main() {
           %status = call i32 @unknown(ptr @count)
           ret i32 0
         }",
    );
    let call = it.main().find("status").unwrap().as_inst().unwrap();
    let footprint = ModRefAnalysis::new(&it.module, &it.points_to).of_instruction(it.main(), call);
    let effect_on = |name| {
        let set = it.points_to.of(it.main(), it.module.context().find_global(name).unwrap().into());
        footprint.mod_ref(&it.points_to, &set, Some(4))
    };
    assert_eq!((effect_on("counter"), effect_on("limit")), (ModRef::WRITE, ModRef::NONE));
}

#[test]
fn what_a_new_thread_can_reach_is_not_thread_local() {
    let it = Analysed::new(
        "declare i32 @pthread_create(ptr, ptr, ptr, ptr)
         declare i32 @__gxx_personality_v0(...)
         define internal ptr @worker(ptr %argument) { ret ptr null }
         define i32 @main() {
           %thread = alloca i64
           %argument = alloca ptr
           %behind = alloca i32
           store ptr %behind, ptr %argument
           call i32 @pthread_create(ptr %thread, ptr null, ptr @worker, ptr %argument)
           ret i32 0
         }",
    );
    let is_local = |name| it.points_to.is_thread_local(&it.module, it.set(name).locations()[0].object);
    assert_eq!(["thread", "argument", "behind"].map(is_local), [true, false, false]);
}

#[test]
fn a_registered_allocator_gives_separate_objects() {
    let mut it = Analysed::new(
        "declare ptr @gc_new(i64)
         define i32 @main() {
           %first = call ptr @gc_new(i64 8)
           %second = call ptr @gc_new(i64 8)
           ret i32 0
         }",
    );
    assert!(it.may_overlap("first", "second", 8));
    let mut builtins = Builtins::new(it.module.context());
    builtins
        .register(it.module.context().find_global("gc_new").unwrap(), Allocator::allocating("gc").size(0));
    it.points_to = PointsTo::new(&it.module, &builtins);
    assert!(!it.may_overlap("first", "second", 8));
}

#[test]
fn closed_calls_are_edges_of_the_call_graph() {
    let it = Analysed::new(
        "@next = internal global ptr @main
         define i32 @main() {
           %again = load ptr, ptr @next
           call i32 %again()
           ret i32 0
         }",
    );
    let graph = it.points_to.call_targets().call_graph(&it.module);
    assert!(graph.is_recursive(it.main().id()));
    assert!(
        graph.successors(CallGraphNode::Function(it.main().id())).all(|next| next != CallGraphNode::External)
    );
}

/// A pointer to any of `count` pairs, whose first fields hold `@first` and whose second fields hold `@second`.
fn many_pairs(count: usize, rest: &str) -> String {
    format!(
        "declare void @unknown(ptr)
         define internal void @first() {{ ret void }}
         define internal void @second() {{ ret void }}
         @cell = internal global ptr null
         {}
         define i32 @main() {{
           {}
           %pair = load ptr, ptr @cell
           %callee = load ptr, ptr %pair
           call void %callee()
           {rest}
           ret i32 0
         }}",
        each(count, "@pair# = internal global [2 x ptr] [ptr @first, ptr @second]\n"),
        each(count, "store ptr @pair#, ptr @cell\n"),
    )
}

/// The number of callees of the first call through a pointer, if that is closed.
fn callee_count(it: &Analysed) -> Option<usize> {
    let (_, callees) = it.points_to.call_targets().iter().next().unwrap();
    callees.is_closed().then_some(callees.functions().len())
}

#[test]
fn past_the_budget_objects_lose_their_fields_and_a_remark_says_so() {
    for (count, callees, remarks) in [(200, 1, false), (400, 2, true)] {
        let mut it = Analysed::new(&many_pairs(count, ""));
        assert_eq!(callee_count(&it), Some(callees));
        assert!((0..count).all(|i| it.points_to.includes(&it.set("pair"), it.global(&format!("pair{i}")))));
        let (builtins, mut report) =
            (Builtins::new(it.module.context()), Report::new().keeping(Outcome::Missed));
        called_value_propagation(&mut it.module, &builtins, &mut report);
        assert_eq!(report.remarks().iter().any(|remark| remark.action.name == "keep-fields"), remarks);
    }
}

#[test]
fn one_merged_object_that_escapes_opens_the_call() {
    assert_eq!(callee_count(&Analysed::new(&many_pairs(400, "call void @unknown(ptr @pair7)"))), None);
}

#[test]
fn a_set_of_callees_has_no_cap() {
    let text = format!(
        "{} @table = internal constant [3001 x ptr] [{} ptr null]
         define void @dispatch(i64 %i) {{
           %entry = getelementptr ptr, ptr @table, i64 %i
           %callee = load ptr, ptr %entry
           call void %callee()
           ret void
         }}",
        each(3000, "define internal void @f#() { ret void }\n"),
        each(3000, "ptr @f#, "),
    );
    assert_eq!(callee_count(&Analysed::new(&text)), Some(3000));
}
