//! Functions that mostly return at once, and now and then keep many values across a call that may be cold or unwind.

use super::super::values::I64;
use super::writer::Writer;

/// What may come before a function's test: harmless if it runs twice, or not.
const BEFORE_TEST: &[&str] = &[
    "",
    "",
    "store i64 %a, ptr %slot",
    "store i64 %next, ptr @turns",
    "%seen = load volatile i64, ptr @turns",
    "%drawn = call i32 @rand()",
];

impl Writer<'_> {
    pub(super) fn call_with_fast_path(&mut self) {
        if self.has_thread {
            return;
        }
        let function = self.new_function_with_fast_path();
        for _ in 0..self.dice.between(2, 3) {
            let argument = |_| match self.dice.chance(30) {
                true => format!("i64 {}", self.dice.below(3)),
                false => format!("i64 {}", self.number_below(50)),
            };
            let arguments = (0..4).map(argument).collect::<Vec<_>>().join(", ");
            self.call(&format!("{function}({arguments})"));
            self.show("@turns");
            self.cost += 30 * self.iterations;
        }
    }

    fn new_function_with_fast_path(&mut self) -> String {
        let dice = self.dice;
        self.runtime.add("@turns", || "@turns = internal global i64 0".into());
        let (show, throw) = (self.runtime.show(dice, I64), self.require("@throw_unless"));
        let (name, rare) = (self.runtime.fresh_name("fast"), self.runtime.fresh_name("rare"));
        let may_throw = format!("%fine = icmp ne i64 %x, 7\n  call void {throw}(i1 %fine)");
        let (attributes, failure) = dice.pick(&[("cold nounwind", ""), ("cold", &may_throw), ("", "")]);
        self.runtime.add(&rare, || {
            format!(
                "define internal void {rare}(i64 %x) noinline {attributes} {{
  call void {show}(i64 %x)
  {failure}
  ret void
}}"
            )
        });
        let weights = self.runtime.node(|_| "!{!\"branch_weights\", i32 1, i32 2000}".into());
        let (linkage, before_test) =
            (dice.pick(&["internal", "internal", "", "weak"]), dice.pick(BEFORE_TEST));
        let (inlining, after_slow) = (dice.maybe(50, "noinline"), dice.pick(&["br label %fast", "ret void"]));
        self.runtime.add(&name, || {
            format!(
                "define {linkage} void {name}(i64 %a, i64 %b, i64 %c, i64 %d) {inlining} {{
  %slot = alloca i64
  %turn = load i64, ptr @turns
  %next = add i64 %turn, 1
  {before_test}
  %sum = add i64 %turn, %a
  %low = and i64 %sum, 3
  %is_slow = icmp eq i64 %low, 0
  br i1 %is_slow, label %slow, label %fast, !prof {weights}
slow:
  call void {rare}(i64 %b)
  %ab = mul i64 %a, %b
  %cd = mul i64 %c, %d
  %all = xor i64 %ab, %cd
  %mixed = add i64 %all, %turn
  %small = and i64 %mixed, 255
  store i64 %small, ptr @turns
  {after_slow}
fast:
  %now = load i64, ptr @turns
  %later = add i64 %now, %c
  store i64 %later, ptr @turns
  ret void
}}"
            )
        });
        name
    }
}
