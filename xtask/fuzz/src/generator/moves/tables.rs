//! Constant tables of pointers, with the reads that let a field become relative and those that must stop it.

use super::writer::Writer;

const ROW: &str = "{ ptr, i64, ptr }";
const CELLS: u32 = 4;

impl Writer<'_> {
    pub(super) fn look_up(&mut self) {
        let rows = self.dice.between(9, 14);
        let table = self.new_table(rows);
        for _ in 0..self.dice.between(1, 3) {
            let index = self.number_below(rows);
            let flags = self.dice.pick(&["inbounds nuw", "inbounds", "inbounds", ""]);
            let mut row = define!(self, "getelementptr {flags} {ROW}, ptr {table}, i64 {index}");
            if self.dice.chance(15) {
                let other = if self.dice.chance(50) { table.clone() } else { self.new_table(rows) };
                let condition = self.coin(4);
                row = define!(self, "select i1 {condition}, ptr {row}, ptr {other}");
            }
            match self.dice.below(10) {
                0 => self.walk_rows(&table, rows),
                1 => {
                    let (copy, memcpy) = (self.hidden_slot(3), "llvm.memcpy.p0.p0.i64");
                    let memcpy = self.runtime.intrinsic("void", memcpy, "ptr, ptr, i64, i1");
                    emit!(
                        self,
                        "call {memcpy}(ptr {copy}, ptr {row}, i64 {}, i1 false)",
                        self.dice.pick(&[8, 24])
                    );
                    self.show_target(&copy);
                }
                2 => {
                    let slot = self.hidden_slot(1);
                    emit!(self, "store ptr {row}, ptr {slot}");
                    let reloaded = define!(self, "load ptr, ptr {slot}");
                    self.show_target(&reloaded);
                }
                3 => {
                    let number = define!(self, "getelementptr inbounds i8, ptr {row}, i64 8");
                    self.show(&number);
                }
                _ => {
                    let offset = self.dice.pick(&[0, 16]);
                    let field = define!(self, "getelementptr inbounds i8, ptr {row}, i64 {offset}");
                    self.show_target(&field);
                }
            }
        }
    }

    fn new_table(&mut self, rows: u32) -> String {
        let dice = self.dice;
        for cell in 0..CELLS {
            let (name, linkage) = (format!("@cell{cell}"), dice.maybe(95, "internal "));
            let kind = if dice.chance(95) { "constant" } else { "global" };
            self.runtime
                .add(&name, || format!("{name} = {linkage}{kind} [2 x i64] [i64 {cell}, i64 1{cell}]"));
        }
        let nulls = dice.pick(&[0, 10]);
        let pointer = || match dice.below(CELLS) {
            _ if dice.chance(nulls) => "null".into(),
            cell if dice.chance(70) => format!("@cell{cell}"),
            cell => format!("getelementptr (i8, ptr @cell{cell}, i64 8)"),
        };
        let row = |index| format!("{ROW} {{ ptr {}, i64 {index}, ptr {} }}", pointer(), pointer());
        let contents = (0..rows).map(row).collect::<Vec<_>>().join(", ");
        let name = self.runtime.fresh_name("table");
        let kind = dice.pick(&["internal constant", "internal constant", "private constant", "constant"]);
        self.runtime.add(&name, || format!("{name} = {kind} [{rows} x {ROW}] [{contents}]"));
        self.runtime.add("!llvm.module.flags", || {
            "!llvm.module.flags = !{!19}\n!19 = !{i32 8, !\"PIC Level\", i32 2}".into()
        });
        name
    }

    /// A number that no pass can know.
    pub(super) fn number_below(&mut self, bound: u32) -> String {
        let random = define!(self, "call i32 {}()", self.require("@rand"));
        let bounded = define!(self, "urem i32 {random}, {bound}");
        define!(self, "zext i32 {bounded} to i64")
    }

    /// Shows what the pointer in `field` points to, or the first cell if it is null.
    fn show_target(&mut self, field: &str) {
        let pointer = define!(self, "load {}ptr, ptr {field}", self.dice.maybe(4, "volatile "));
        let is_null = define!(self, "icmp eq ptr {pointer}, null");
        let target = define!(self, "select i1 {is_null}, ptr @cell0, ptr {pointer}");
        self.show(&target);
    }

    fn walk_rows(&mut self, table: &str, rows: u32) {
        let (before, head, done, next) =
            (self.block.clone(), self.fresh("b"), self.fresh("b"), self.fresh("%v"));
        emit!(self, "br label %{head}");
        self.start_block(&head);
        let row = define!(self, "phi ptr [ {table}, %{before} ], [ {next}, %{head} ]");
        self.show_target(&row);
        emit!(self, "{next} = getelementptr inbounds i8, ptr {row}, i64 24");
        let is_end = define!(self, "icmp eq ptr {next}, getelementptr ({ROW}, ptr {table}, i64 {rows})");
        emit!(self, "br i1 {is_end}, label %{done}, label %{head}");
        self.start_block(&done);
        self.cost += 8 * rows * self.iterations;
    }
}
