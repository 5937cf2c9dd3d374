//! A scene in which much is known only late: once a load has been forwarded, and the function is solved again.
//!
//! ```llvm
//! store i64 8, ptr %late
//! store i64 4, ptr %late
//! %len = load i64, ptr %late     ; 4, though at first the solver sees both stores
//! ```
//!
//! Such values decide the lengths of copies, which object a pointer is, and whether an object escapes. All objects are
//! written first, and each access is in bounds, so the scene is always defined.

use super::builder::Builder;
use super::dice::Dice;
use super::effects::Origins;
use super::plan::Linkage;
use super::values::{I32, Number};

const OBJECTS: u32 = 3;

/// The callees of a scene.
struct Helpers {
    fill: String,
    set: String,
    get: String,
    copy: String,
}

struct Scene<'a> {
    dice: &'a Dice,
    helpers: Helpers,
    body: String,
    names: u32,
    /// A hash of all that has been loaded.
    seen: String,
}

impl Scene<'_> {
    fn line(&mut self, text: &str) {
        self.body += text;
        self.body.push('\n');
    }

    fn define(&mut self, instruction: &str) -> String {
        self.names += 1;
        let name = format!("%v{}", self.names);
        self.line(&format!("{name} = {instruction}"));
        name
    }

    /// `value`, by way of a slot that held `other` before.
    fn late(&mut self, ty: &str, value: &str, other: &str) -> String {
        let slot = self.define(&format!("alloca {ty}"));
        self.line(&format!("store {ty} {other}, ptr {slot}\nstore {ty} {value}, ptr {slot}"));
        self.define(&format!("load {ty}, ptr {slot}"))
    }

    fn maybe_late(&mut self, ty: &str, value: &str, other: &str) -> String {
        if self.dice.chance(30) { self.late(ty, value, other) } else { value.into() }
    }

    fn object(&mut self) -> String {
        let [object, other] = [(); 2].map(|()| format!("%object{}", self.dice.below(OBJECTS)));
        self.maybe_late("ptr", &object, &other)
    }

    fn step(&mut self) {
        let (dice, first, second) = (self.dice, self.object(), self.object());
        match dice.below(9) {
            0..=2 => {
                let len = self.maybe_late("i64", dice.pick(&["4", "8"]), "0");
                self.line(&format!(
                    "call void @llvm.memmove.p0.p0.i64(ptr {first}, ptr {second}, i64 {len}, i1 false)"
                ));
            }
            3 => self.line(&format!("call void {}(ptr {first}, ptr {second})", self.helpers.copy)),
            4 | 5 => {
                let index = self.maybe_late("i64", dice.pick(&["0", "0", "1"]), "1");
                let second = dice.pick(&[&first, &second]);
                self.line(&format!("call void {}(ptr {first}, ptr {second}, i64 {index})", self.helpers.set));
                self.observe(&first);
            }
            6 => {
                let never = self.late("i1", "false", "true");
                let [leak, on] = ["leak", "on"].map(|stem| format!("{stem}{}", self.names));
                self.line(&format!("br i1 {never}, label %{leak}, label %{on}\n{leak}:"));
                self.line(&format!("store volatile ptr {first}, ptr {second}\nbr label %{on}\n{on}:"));
            }
            _ => self.observe(&first),
        }
    }

    fn observe(&mut self, object: &str) {
        let value = match self.dice.chance(30) {
            true => self.define(&format!("call i32 {}(ptr {object})", self.helpers.get)),
            false => self.define(&format!("load i32, ptr {object}")),
        };
        let scaled = self.define(&format!("mul i32 {}, 31", self.seen));
        self.seen = self.define(&format!("add i32 {scaled}, {value}"));
    }
}

impl Builder<'_> {
    pub(super) fn learn_late(&mut self) {
        let dice = self.dice;
        self.runtime.intrinsic("void", "llvm.memmove.p0.p0.i64", "ptr, ptr, i64, i1");
        let mut helper = |stem, head: &str, body: &str| {
            self.helper(
                dice.pick(&[Linkage::Internal, Linkage::Internal, Linkage::any(dice)]),
                stem,
                head,
                body,
            )
        };
        let fill = "%y = mul i32 %x, 3\nstore i32 %y, ptr %p\n%high = getelementptr i32, ptr %p, i64 1\nstore i32 %x, ptr %high\nret void";
        let set = "store i32 1, ptr %p\n%element = getelementptr i32, ptr %q, i64 %i\nstore i32 2, ptr %element\nret void";
        let get = format!("%v = load i32, ptr %p\nret i32 %v{}", dice.maybe(50, "\ndead:\nunreachable"));
        let copy = "call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false)\nret void";
        let helpers = Helpers {
            fill: helper("fill", "void @(ptr %p, i32 %x)$", fill),
            set: helper(
                "set",
                &format!("void @(ptr %p, ptr{} %q, i64 %i)$", dice.maybe(70, " captures(none)")),
                set,
            ),
            get: helper("get", "i32 @(ptr %p)$", &get),
            copy: helper("copy", "void @(ptr %p, ptr %q)$", copy),
        };
        let mut scene = Scene { dice, helpers, body: String::new(), names: 0, seen: "0".into() };
        for object in 0..OBJECTS {
            scene.line(&format!("%object{object} = alloca i64, align 8"));
            let x = scene.define(&format!("add i32 %x, {object}"));
            scene.line(&format!("call void {}(ptr %object{object}, i32 {x})", scene.helpers.fill));
        }
        (0..dice.between(2, 6)).for_each(|_| scene.step());
        let last = scene.object();
        scene.observe(&last);
        let body = format!("{}ret i32 {}", scene.body, scene.seen);
        let (function, x) =
            (self.helper(Linkage::any(dice), "late", "i32 @(i32 %x)$", &body), self.exact(I32));
        self.effects.add_unknown_code(Origins::OTHER);
        self.cost += 100 * self.iterations;
        let seen = define!(self, "call i32 {function}({x})");
        self.show(&Number::exact(seen, I32));
    }
}
