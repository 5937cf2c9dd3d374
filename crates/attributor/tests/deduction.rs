//! The solver's promises, on random modules that are full of recursion.

use std::fmt::Write;

use fastrand::Rng;
use llume_attributor::{Deduction, Kind, Options};
use llume_ir::{Attr, AttrPosition, AttrSet, GlobalId, Module};

const FUNCTIONS: usize = 8;
const BLOCKS: usize = 4;
const POSITIONS: [AttrPosition; 5] = [
    AttrPosition::Function,
    AttrPosition::Result,
    AttrPosition::Param(0),
    AttrPosition::Param(1),
    AttrPosition::Param(2),
];

fn write_block(random: &mut Rng, text: &mut String, block: usize) {
    let mut pointers: Vec<String> = ["%p", "%q", "%slot", "@object", "null"].map(Into::into).into();
    let mut add = |line: String| writeln!(text, "{line}").unwrap();
    add(format!("b{block}:"));
    for inst in 0..random.usize(..4) {
        let [a, b] = [0; 2].map(|_| pointers[random.usize(..pointers.len())].clone());
        let (name, small, callee) = (format!("%v{block}.{inst}"), random.u32(..4), random.usize(..FUNCTIONS));
        let line = match random.u32(..16) {
            0..=2 => format!("{name} = getelementptr inbounds i32, ptr {a}, i64 {small}"),
            3..=6 => format!("{name} = call ptr @f{callee}(ptr {a}, ptr {b}, i32 {small})"),
            7 => format!("{name} = call ptr @f{callee}(ptr {a}, ptr {b}, i32 %n)"),
            8 => format!("{name} = select i1 %c, ptr {a}, ptr {b}"),
            9 => format!("{name} = load ptr, ptr {a}"),
            10 => format!("{name} = call ptr @malloc(i64 16)"),
            11 => format!("store ptr {a}, ptr {b}"),
            12 => format!("call void @free(ptr {a})"),
            13 if random.bool() => "call void @unknown()".into(),
            _ => format!("store i32 0, ptr {a}"),
        };
        pointers.extend(line.starts_with('%').then_some(name));
        add(line);
    }
    let next = (block + 1).min(BLOCKS - 1);
    add(match random.u32(..3) {
        1.. if block + 1 < BLOCKS => format!("br i1 %c, label %b{next}, label %b{}", random.usize(..BLOCKS)),
        _ => format!("ret ptr {}", pointers[random.usize(..pointers.len())]),
    });
}

fn random_module(seed: u64) -> Module {
    let random = &mut Rng::with_seed(seed);
    let mut text = String::from(
        "@object = global [64 x i8] zeroinitializer, align 16
         declare void @unknown()
         declare noalias ptr @malloc(i64) nofree nounwind willreturn memory(inaccessiblemem: readwrite)
         declare void @free(ptr allocptr captures(none)) nounwind willreturn allockind(\"free\") \"alloc-family\"=\"m\"\n",
    );
    for function in 0..FUNCTIONS {
        let linkage = if function == 0 { "" } else { "internal" };
        let attrs = ["", "mustprogress", "nounwind willreturn"][random.usize(..3)];
        writeln!(text, "define {linkage} ptr @f{function}(ptr %p, ptr %q, i32 %n) {attrs} {{").unwrap();
        text += "%slot = alloca [4 x ptr]\n%c = icmp eq i32 %n, 0\nbr label %b0\n";
        (0..BLOCKS).for_each(|block| write_block(random, &mut text, block));
        text += "}\n";
    }
    llume_text::parse(text.as_bytes()).unwrap()
}

fn places(module: &Module) -> impl Iterator<Item = (GlobalId, AttrPosition)> {
    module.funcs().flat_map(|func| POSITIONS.map(|position| (func.id(), position)))
}

fn deduce(module: &Module, edit: impl FnOnce(&mut Options)) -> Vec<AttrSet> {
    let mut options = Options::default();
    edit(&mut options);
    let deduction = Deduction::new(module, &options);
    places(module).map(|(function, position)| deduction.attributes(function, position)).collect()
}

#[test]
fn the_order_of_the_worklist_changes_nothing() {
    for seed in 0..100 {
        let module = random_module(seed);
        let in_order = deduce(&module, |_| {});
        // Without causes, a shuffle also cuts the call graph into small parts.
        for (shuffle, keep_causes) in (0..6).flat_map(|shuffle| [(shuffle, true), (shuffle, false)]) {
            let shuffled =
                |options: &mut Options| (options.shuffle, options.keep_causes) = (Some(shuffle), keep_causes);
            assert_eq!(deduce(&module, shuffled), in_order, "module {seed}, shuffle {shuffle}");
        }
    }
}

#[test]
fn a_chosen_kind_is_found_as_among_all_and_no_other_is() {
    for (kind, flag) in
        [(Kind::NoUnwind, Attr::NoUnwind), (Kind::NoFree, Attr::NoFree), (Kind::NonNull, Attr::NonNull)]
    {
        let mut found = 0;
        for module in (0..20).map(random_module) {
            let (all, chosen) =
                (deduce(&module, |_| {}), deduce(&module, |options| options.kinds = vec![kind]));
            for ((function, position), (all, chosen)) in places(&module).zip(all.iter().zip(&chosen)) {
                let mut expected = module.context().function_attrs(function, position).clone();
                if all.has(flag) && !expected.has(flag) {
                    expected.insert(flag);
                    found += 1;
                }
                assert_eq!(*chosen, expected);
            }
        }
        assert!(found > 0);
    }
}

#[test]
fn a_fact_has_a_chain_just_if_it_is_missing() {
    let whole = [
        (Kind::NoUnwind, Attr::NoUnwind),
        (Kind::NoRecurse, Attr::NoRecurse),
        (Kind::WillReturn, Attr::WillReturn),
    ];
    for module in (0..50).map(random_module) {
        let deduction = Deduction::new(&module, &Options::default());
        for function in module.funcs().map(|func| func.id()) {
            let is_explained = |position, kind| !deduction.explain(function, position, kind).is_empty();
            let attrs = deduction.attributes(function, AttrPosition::Function);
            for (kind, flag) in whole {
                assert_ne!(attrs.has(flag), is_explained(AttrPosition::Function, kind));
            }
            let (param, attrs) =
                (AttrPosition::Param(0), deduction.attributes(function, AttrPosition::Param(0)));
            assert_eq!(attrs.pointer_access().writes(), is_explained(param, Kind::ReadOnly));
            assert_eq!(!attrs.captures().overall().is_empty(), is_explained(param, Kind::Captures));
            assert_ne!(attrs.has(Attr::NoAlias), is_explained(param, Kind::NoAlias));
        }
    }
}
