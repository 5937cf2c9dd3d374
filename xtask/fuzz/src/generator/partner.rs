//! A second thread, the *partner*, which `main` starts and any function may send requests to.
//!
//! The two threads pass a turn back and forth, and only the one that has the turn touches what they share. So the
//! program has no data race, and does the same under every schedule. To the passes, though, a call that only
//! touches the turn is a place where memory is read, written and freed behind their back.

use super::Audience;
use super::builder::Builder;
use super::dice::Dice;
use super::effects::Origins;
use super::function::CHECKSUM;
use super::plan::Linkage;
use super::runtime::Runtime;
use super::values::{I8, I64, Need, Number, Pointer, Target, Type};

/// What the partner can be asked to do. The *item* is a pointer that comes with the request.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Request {
    WriteItem,
    /// Copies the item's first byte to `@request.value`.
    ReadItem,
    /// Adds to `@tally`, whose address is never taken.
    Count,
    /// Writes `@g1` by its name.
    WriteGlobal,
    FreeItem,
    UnmapItem,
}

/// How the turn is passed.
#[derive(Clone, Copy, PartialEq)]
enum Protocol {
    /// By atomic stores and loads with these orderings.
    Ordered(&'static str, &'static str),
    Fences,
    Exchanges,
    Mutex,
    Semaphores,
}

/// Who has the turn.
#[derive(Clone, Copy)]
enum Side {
    Asker = 0,
    Partner = 1,
}

/// The instructions of a wait for the turn, in the order in which they run.
#[derive(Default)]
struct Waiting {
    before: String,
    /// Sets the flag that ends the wait.
    test: String,
    /// Runs before each further test.
    idle: String,
    after: String,
}

pub(super) struct Partner {
    protocol: Protocol,
    pub(super) requests: Vec<Request>,
    audience: Audience,
}

impl Partner {
    pub(super) fn new(dice: &Dice, audience: Audience) -> Self {
        use {Protocol::*, Request::*};
        let mut requests = vec![dice.pick(&[WriteItem, WriteItem, ReadItem, Count, WriteGlobal])];
        let others = [WriteItem, ReadItem, Count, WriteGlobal, FreeItem, UnmapItem];
        requests
            .extend(Vec::from_iter(others.into_iter().filter(|it| *it != requests[0] && dice.chance(35))));
        let ordered = [Ordered("release", "acquire"), Ordered("seq_cst", "seq_cst")];
        let protocol = dice.pick(&[ordered[0], ordered[0], ordered[1], Fences, Exchanges, Mutex, Semaphores]);
        Self { protocol, requests, audience }
    }

    /// Gives the turn, whose state is behind `state`, to `side`. `temporary` is a prefix for names.
    fn give(&self, state: &str, side: Side, temporary: &str) -> String {
        let side = side as u32;
        match self.protocol {
            Protocol::Ordered(ordering, _) => {
                format!("store atomic i32 {side}, ptr {state} {ordering}, align 4")
            }
            Protocol::Fences => {
                format!("fence release\nstore atomic i32 {side}, ptr {state} monotonic, align 4")
            }
            Protocol::Exchanges => format!("atomicrmw xchg ptr {state}, i32 {side} acq_rel"),
            Protocol::Mutex => format!(
                "{}\nstore i32 {side}, ptr {state}\ncall i32 @pthread_cond_broadcast(ptr {temporary}.condition)\n\
                 call i32 @pthread_mutex_unlock(ptr {temporary}.mutex)",
                lock(state, temporary)
            ),
            Protocol::Semaphores => format!(
                "{temporary}.own = getelementptr i8, ptr {state}, i64 {}\ncall i32 @sem_post(ptr {temporary}.own)",
                32 * side
            ),
        }
    }

    /// Waits until `side` has the turn. The test defines `ready`.
    fn take(&self, state: &str, side: Side, ready: &str) -> Waiting {
        let side = side as u32;
        let compare =
            |read: String| format!("{ready}.now = {read}\n{ready} = icmp eq i32 {ready}.now, {side}");
        let load = |ordering| compare(format!("load atomic i32, ptr {state} {ordering}, align 4"));
        // A processor that spins would keep the other thread from running.
        let idle = if self.audience == Audience::Llvm { "call i32 @sched_yield()" } else { "" }.to_owned();
        match self.protocol {
            Protocol::Ordered(_, ordering) => Waiting { test: load(ordering), idle, ..Waiting::default() },
            Protocol::Fences => {
                Waiting { test: load("monotonic"), idle, after: "fence acquire".into(), ..Waiting::default() }
            }
            Protocol::Exchanges => Waiting {
                test: compare(format!("atomicrmw or ptr {state}, i32 0 acquire")),
                idle,
                ..Waiting::default()
            },
            Protocol::Mutex => Waiting {
                before: lock(state, ready),
                test: compare(format!("load i32, ptr {state}")),
                idle: format!("call i32 @pthread_cond_wait(ptr {ready}.condition, ptr {ready}.mutex)"),
                after: format!("call i32 @pthread_mutex_unlock(ptr {ready}.mutex)"),
            },
            Protocol::Semaphores => Waiting {
                before: format!("{ready}.own = getelementptr i8, ptr {state}, i64 {}", 32 * side),
                test: format!(
                    "{ready}.code = call i32 @sem_wait(ptr {ready}.own)\n{ready} = icmp eq i32 {ready}.code, 0"
                ),
                ..Waiting::default()
            },
        }
    }

    /// The wait as basic blocks, for a function whose parameter is `%state`. It ends inside the block `%taken`.
    fn take_in_blocks(&self, side: Side) -> String {
        let Waiting { before, test, idle, after } = self.take("%state", side, "%ready");
        format!(
            "{before}\nbr label %test\ntest:\n{test}\nbr i1 %ready, label %taken, label %idle\n\
             idle:\n{idle}\nbr label %test\ntaken:\n{after}"
        )
    }

    /// Attributes that are true of a function that only passes the turn, and hide what the partner does meanwhile.
    /// LLVM takes such a call to leave all other memory alone, so its programs have none.
    fn modest_attributes(&self, dice: &Dice, only_waits: bool) -> &'static str {
        let only_reads = only_waits && matches!(self.protocol, Protocol::Ordered(..) | Protocol::Fences);
        match dice.below(6) {
            _ if self.audience == Audience::Llvm => dice.maybe(50, " nounwind"),
            0 => "",
            1 | 2 if only_reads => " nounwind memory(argmem: read)",
            1 => " nounwind willreturn nofree memory(argmem: readwrite)",
            2 => " nounwind nofree memory(argmem: readwrite)",
            _ => " nounwind memory(argmem: readwrite)",
        }
    }

    /// Adds the partner's function, and all that the two threads share.
    fn define(&self, dice: &Dice, runtime: &mut Runtime) {
        let variables = [
            ("@turn", "[96 x i8] zeroinitializer, align 8"),
            ("@request.kind", "i32 0"),
            ("@request.item", "ptr null"),
            ("@request.value", "i8 0"),
            ("@tally", "i64 0"),
        ];
        for (name, contents) in variables {
            runtime.add(name, || format!("{name} = {}global {contents}", dice.maybe(70, "internal ")));
        }
        let library: &[&str] = match self.protocol {
            Protocol::Mutex => &[
                "i32 @pthread_mutex_lock(ptr)",
                "i32 @pthread_mutex_unlock(ptr)",
                "i32 @pthread_cond_broadcast(ptr)",
                "i32 @pthread_cond_wait(ptr, ptr)",
            ],
            Protocol::Semaphores => {
                &["i32 @sem_init(ptr, i32, i32)", "i32 @sem_post(ptr)", "i32 @sem_wait(ptr)"]
            }
            _ => &["i32 @sched_yield()"],
        };
        for prototype in library {
            runtime.declare(&format!("{prototype}{}", self.modest_attributes(dice, false)));
        }

        let (post, wait) = (self.give("%state", Side::Partner, "%given"), self.take_in_blocks(Side::Asker));
        let by_calls = "call void @post(ptr %state)\ncall void @wait(ptr %state)".to_owned();
        let [meet, meet_again] = [(); 2].map(|()| dice.pick(&[format!("{post}\n{wait}"), by_calls.clone()]));
        for (name, body) in [("@post", post), ("@wait", wait), ("@meet", meet), ("@meet.again", meet_again)] {
            let attributes = self.modest_attributes(dice, name == "@wait");
            runtime.define(
                Linkage::any(dice),
                &format!("void {name}(ptr %state){attributes}"),
                &format!("{body}\nret void"),
            );
        }
        runtime.add("@meetings", || {
            "@meetings = internal constant [2 x ptr] [ptr @meet, ptr @meet.again]".into()
        });
        runtime.define(
            Linkage::any(dice),
            &format!("void @request(ptr{} %item, i32 %kind)", dice.dare(" noalias")),
            "store i32 %kind, ptr @request.kind\nstore ptr %item, ptr @request.item\ncall void @meet(ptr @turn)\nret void",
        );
        let linkage = dice.pick(&[Linkage::Internal, Linkage::Internal, Linkage::External]);
        let body = self.server(dice, runtime);
        runtime.define(linkage, "ptr @partner(ptr %state)", &body);
    }

    /// The body of the partner's function. What it writes differs from one request to the next.
    fn server(&self, dice: &Dice, runtime: &mut Runtime) -> String {
        let (mut cases, mut arms) = (String::new(), String::new());
        for &request in &self.requests {
            let (kind, item) = (request as u32, format!("%item{}", request as u32));
            let fetch = format!("{item} = load ptr, ptr @request.item");
            let work = match request {
                Request::WriteItem => format!("{fetch}\nstore i8 %value, ptr {item}"),
                Request::ReadItem => {
                    format!("{fetch}\n%seen = load i8, ptr {item}\nstore i8 %seen, ptr @request.value")
                }
                Request::Count => {
                    "%old = load i64, ptr @tally\n%new = add i64 %old, 3\nstore i64 %new, ptr @tally".into()
                }
                Request::WriteGlobal => "store i8 %value, ptr @g1".into(),
                Request::FreeItem => {
                    format!("{fetch}\ncall void {}(ptr {item})", runtime.require(dice, "@free"))
                }
                Request::UnmapItem => {
                    format!("{fetch}\ncall i32 {}(ptr {item}, i64 4096)", runtime.require(dice, "@munmap"))
                }
            };
            cases += &format!(" i32 {kind}, label %request{kind}");
            arms += &format!("request{kind}:\n{work}\nbr label %answer\n");
        }
        format!(
            "br label %serve\nserve:\n%value = phi i8 [ 50, %0 ], [ %next, %answer ]\n{}\n\
             %kind = load i32, ptr @request.kind\nswitch i32 %kind, label %answer [{cases} ]\n{arms}\
             answer:\n%next = add i8 %value, 7\n{}\nbr label %serve",
            self.take_in_blocks(Side::Partner),
            self.give("%state", Side::Asker, "%given"),
        )
    }
}

fn lock(state: &str, temporary: &str) -> String {
    format!(
        "{temporary}.mutex = getelementptr i8, ptr {state}, i64 8\n\
         {temporary}.condition = getelementptr i8, ptr {state}, i64 48\n\
         call i32 @pthread_mutex_lock(ptr {temporary}.mutex)"
    )
}

impl<'a> Builder<'a> {
    fn partner(&self) -> &'a Partner {
        self.plan.partner.as_ref().expect("only a program with a partner has statements that ask it")
    }

    /// At the start of `main`. The partner runs until the process exits.
    pub(super) fn start_partner(&mut self) {
        let Some(partner) = &self.plan.partner else { return };
        partner.define(self.dice, self.runtime);
        self.note_request(Origins::OTHER);
        if partner.protocol == Protocol::Semaphores {
            for offset in [0, 32] {
                emit!(
                    self,
                    "call i32 @sem_init(ptr getelementptr (i8, ptr @turn, i64 {offset}), i32 0, i32 0)"
                );
            }
        }
        let [create, thread] =
            ["@pthread_create", "@thread"].map(|name| self.runtime.require(self.dice, name));
        emit!(self, "call i32 {create}(ptr {thread}, ptr null, ptr @partner, ptr @turn)");
    }

    fn note_request(&mut self, item: Origins) {
        self.effects.add_unknown_code(item);
        self.cost += 30 * self.iterations;
    }

    fn post_request(&mut self) {
        if self.dice.chance(50) {
            return emit!(self, "call void @post(ptr @turn)");
        }
        let temporary = self.fresh_name();
        self.line(&self.partner().give("@turn", Side::Partner, &temporary));
    }

    fn wait_for_answer(&mut self) {
        if self.dice.chance(60) {
            return emit!(self, "call void @wait(ptr @turn)");
        }
        let ready = self.fresh_name();
        let Waiting { before, test, idle, after } = self.partner().take("@turn", Side::Asker, &ready);
        let [testing, idling, taken] = [(); 3].map(|()| self.label());
        self.line(&before);
        self.goto(testing);
        self.enter(testing);
        self.line(&test);
        self.branch(&ready, taken, idling);
        self.enter(idling);
        self.line(&idle);
        self.goto(testing);
        self.enter(taken);
        self.line(&after);
    }

    fn write_request(&mut self, request: Request, item: &Pointer) {
        self.note_request(item.origins);
        emit!(self, "store i32 {}, ptr @request.kind", request as u32);
        if matches!(request, Request::WriteItem | Request::ReadItem) {
            emit!(self, "store ptr {}, ptr @request.item", item.name);
        }
    }

    /// The address of one of the two functions that pass the turn and wait for it, by a way that hides which.
    fn some_meeting(&mut self) -> String {
        let condition = self.condition();
        if self.dice.chance(50) {
            return define!(self, "select i1 {condition}, ptr @meet, ptr @meet.again");
        }
        let index = define!(self, "zext i1 {condition} to i64");
        define!(self, "load ptr, ptr {}", define!(self, "getelementptr ptr, ptr @meetings, i64 {index}"))
    }

    /// Has the partner touch memory, once or in a loop, between accesses of our own to the same bytes.
    pub(super) fn ask_partner(&mut self) {
        let dice = self.dice;
        let keeps_item = |request: &&Request| !matches!(request, Request::FreeItem | Request::UnmapItem);
        let request = *dice.pick(&Vec::from_iter(self.partner().requests.iter().filter(keeps_item)));
        let item = match request {
            Request::Count => Pointer { name: "@tally".into(), ..self.plan.globals[1].pointer.clone() },
            Request::WriteGlobal => self.plan.globals[1].pointer.clone(),
            _ if dice.chance(25) => self.object(Target::Data(8)),
            _ => self.pointer(Need::to_write(Target::Data(1))),
        };
        let ty = if request == Request::Count { I64 } else { I8 };
        let meeting = if dice.chance(35) { self.some_meeting() } else { "@meet".into() };
        let (way, is_written_first) =
            (dice.below(6), dice.chance(if request == Request::ReadItem { 85 } else { 30 }));
        // A request that stands ahead of the loop leaves only the call in it, for the passes to see through.
        let (value, is_repeated) = (self.exact(ty), way != 0 && dice.chance(60));
        if is_repeated {
            self.write_request(request, &item);
        }
        let round = |builder: &mut Self| {
            if is_written_first {
                let sum = Number::exact(builder.read(CHECKSUM), Type::Int(builder.plan.width));
                let sum = builder.resize(&sum, ty);
                let stored = define!(builder, "add {value}, {}", dice.pick(&[&sum.name, "1"]));
                emit!(builder, "store {ty} {stored}, ptr {}, align 1", item.name);
            }
            if !is_repeated && way != 0 {
                builder.write_request(request, &item);
            }
            match way {
                0 => {
                    builder.note_request(item.origins);
                    let passed = if request == Request::Count { "null" } else { &item.name };
                    emit!(builder, "call void @request(ptr {passed}, i32 {})", request as u32);
                }
                1 | 2 => {
                    builder.post_request();
                    builder.wait_for_answer();
                }
                _ => emit!(builder, "call void {meeting}(ptr @turn)"),
            }
            let place = if request == Request::ReadItem { "@request.value" } else { &item.name };
            let seen = define!(builder, "load {ty}, ptr {place}, align 1");
            builder.keep(Number::exact(seen, ty), 100);
        };
        if self.may_loop() && (is_repeated || dice.chance(40)) {
            // Nothing that the loop sets up may send a request of its own.
            let budget = std::mem::take(&mut self.budget);
            self.repeat(&Number::exact("3".into(), I64), false, round);
            self.budget = budget;
        } else {
            round(self);
        }
        if is_written_first && dice.chance(50) {
            emit!(self, "store {value}, ptr {}, align 1", item.name);
        }
    }

    /// While the partner writes an object, a loop has accesses to it that never run. Any store that a pass adds
    /// for them is a data race.
    pub(super) fn loop_beside_partner(&mut self) {
        if !self.partner().requests.contains(&Request::WriteItem) {
            return self.ask_partner();
        }
        let (never, budget) = (self.never(), std::mem::take(&mut self.budget));
        let item = self.hiding(|builder| builder.object(Target::Data(8)));
        self.write_request(Request::WriteItem, &item);
        self.post_request();
        self.repeat(&Number::exact("3".into(), I64), false, |builder| {
            builder.when(&never, |builder| {
                let old = define!(builder, "load i8, ptr {}", item.name);
                emit!(builder, "store i8 {}, ptr {}", define!(builder, "add i8 {old}, 1"), item.name);
            });
        });
        self.wait_for_answer();
        self.budget = budget;
        let seen = define!(self, "load i8, ptr {}", item.name);
        self.keep(Number::exact(seen, I8), 100);
    }
}
