//! `aa-eval`: asks the questions that LLVM's pass of that name asks, and reports in its words.

use std::collections::HashSet;
use std::io::{self, Write};

use llume_alias_analysis::{Alias, AliasAnalysis, Extent, Location, Trips};
use llume_flow::Flow;
use llume_ir::{AddrSpace, Func, InstId, ModRef, Module, Op, TypeId, Value};
use llume_text::{FunctionRenderer, Renderer};

use crate::Options;

/// How often each answer was given, in the order of the report.
#[derive(Default)]
struct Counts {
    alias: [u64; 4],
    mod_ref: [u64; 4],
}

struct Listing<'a> {
    module: &'a Renderer<'a>,
    function: FunctionRenderer<'a>,
    out: &'a mut dyn Write,
}

struct Evaluation<'a, 'b> {
    func: Func<'a>,
    analysis: AliasAnalysis<'a>,
    counts: &'b mut Counts,
    listing: Option<Listing<'b>>,
}

pub(crate) fn print(module: &Module, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let (facts, renderer) = (options.module_facts(module), Renderer::new(module));
    let mut counts = Counts::default();
    for func in module.funcs() {
        let flow = Flow::new(func);
        let lists = options.print_all_alias_modref_info;
        let listing = lists.then(|| Listing { module: &renderer, function: renderer.function(func), out });
        let analysis = AliasAnalysis::new(&flow, &facts);
        Evaluation { func, analysis, counts: &mut counts, listing }.run(options)?;
    }
    if module.funcs().next().is_none() {
        return Ok(());
    }
    writeln!(out, "===== Alias Analysis Evaluator Report =====")?;
    let answers = ["no alias", "may alias", "partial alias", "must alias"];
    report(out, ("Alias", "Pointer Alias Summary", "Summary: No pointers!"), answers, counts.alias)?;
    let answers = ["no mod/ref", "mod", "ref", "mod & ref"];
    report(
        out,
        ("ModRef", "Mod/Ref Summary", "Mod/Ref Evaluator Summary: no mod/ref!"),
        answers,
        counts.mod_ref,
    )
}

fn report(
    out: &mut dyn Write,
    titles: (&str, &str, &str),
    answers: [&str; 4],
    counts: [u64; 4],
) -> io::Result<()> {
    let ((kind, summary, nothing), total) = (titles, counts.iter().sum::<u64>());
    if total == 0 {
        return writeln!(
            out,
            "  Alias Analysis {}{nothing}",
            if kind == "Alias" { "Evaluator " } else { "" }
        );
    }
    writeln!(out, "  {total} Total {kind} Queries Performed")?;
    for (answer, count) in answers.into_iter().zip(counts) {
        writeln!(
            out,
            "  {count} {answer} responses ({}.{}%)",
            count * 100 / total,
            count * 1000 / total % 10
        )?;
    }
    let shares = counts.map(|count| format!("{}%", count * 100 / total));
    writeln!(out, "  Alias Analysis Evaluator {summary}: {}", shares.join("/"))
}

impl Evaluation<'_, '_> {
    fn run(&mut self, options: &Options) -> io::Result<()> {
        let func = self.func;
        let those =
            |is: fn(Op) -> bool| func.all_insts().filter(|&inst| is(func.op(inst))).collect::<Vec<_>>();
        let calls = those(|op| matches!(op, Op::Call(_)));
        let mut seen = HashSet::new();
        let accesses = those(|op| matches!(op, Op::Load(_) | Op::Store(_))).into_iter();
        let pointers =
            accesses.filter_map(|inst| func.memory_access(inst)).map(|access| (access.pointer, access.ty));
        let pointers: Vec<_> = pointers.filter(|&pointer| seen.insert(pointer)).collect();
        if let Some(listing) = &mut self.listing {
            let name = listing.module.value(func.id());
            let name = name[1..].trim_matches('"');
            writeln!(
                listing.out,
                "Function: {name}: {} pointers, {} call sites",
                pointers.len(),
                calls.len()
            )?;
        }
        for (position, &first) in pointers.iter().enumerate() {
            pointers[..position].iter().try_for_each(|&second| self.ask_pointers(first, second))?;
        }
        if options.evaluate_aa_metadata {
            let stores = those(|op| matches!(op, Op::Store(_)));
            for load in those(|op| matches!(op, Op::Load(_))) {
                stores.iter().try_for_each(|&store| self.ask_accesses(load, store))?;
            }
            for (position, &first) in stores.iter().enumerate() {
                stores[..position].iter().try_for_each(|&second| self.ask_accesses(first, second))?;
            }
        }
        for &call in &calls {
            pointers.iter().try_for_each(|&pointer| self.ask_call(call, pointer))?;
        }
        for &first in &calls {
            calls
                .iter()
                .filter(|&&second| second != first)
                .try_for_each(|&second| self.ask_calls(first, second))?;
        }
        Ok(())
    }

    fn location(&self, (pointer, ty): (Value, TypeId)) -> Location {
        let mut location = Location::new(pointer, Extent::of_type(self.func.cx, ty));
        // With no access at hand, the conditions that hold where the pointer is computed are those that count.
        location.at = pointer.as_inst();
        location
    }

    fn ask_pointers(&mut self, first: (Value, TypeId), second: (Value, TypeId)) -> io::Result<()> {
        let mut answer = self.ask_alias(self.location(first), self.location(second));
        let Some(listing) = &mut self.listing else { return Ok(()) };
        let mut sides = [first, second].map(|(pointer, ty)| {
            let space = match self.func.cx.addr_space(self.func.type_of(pointer)) {
                Some(AddrSpace(space @ 1..)) => format!(" addrspace({space})"),
                _ => String::new(),
            };
            (listing.module.ty(ty) + &space, listing.function.value(pointer))
        });
        if sides[1].1 < sides[0].1 {
            sides.reverse();
            if let Alias::Partial(Some(offset)) = &mut answer {
                *offset = offset.wrapping_neg();
            }
        }
        let [(first_type, first), (second_type, second)] = sides;
        writeln!(listing.out, "  {}:\t{first_type}* {first}, {second_type}* {second}", alias_name(answer))
    }

    fn ask_accesses(&mut self, first: InstId, second: InstId) -> io::Result<()> {
        let Some((a, b)) = Location::of(self.func, first).zip(Location::of(self.func, second)) else {
            return Ok(());
        };
        let answer = self.ask_alias(a, b);
        self.list_pair(&alias_name(answer), first, second)
    }

    fn ask_alias(&mut self, first: Location, second: Location) -> Alias {
        let answer = self.analysis.alias(&first, &second, Trips::Same);
        self.counts.alias[match answer {
            Alias::No(_) => 0,
            Alias::May(_) => 1,
            Alias::Partial(_) => 2,
            Alias::Must => 3,
        }] += 1;
        answer
    }

    fn ask_call(&mut self, call: InstId, pointer: (Value, TypeId)) -> io::Result<()> {
        let location = self.location(pointer);
        // LLVM does not count a read of what never changes.
        let is_constant = self.analysis.is_in_constant_global(pointer.0);
        let answer =
            if is_constant { ModRef::NONE } else { self.analysis.mod_ref(call, &location, Trips::Same) };
        let name = self.count(answer);
        let Some(Listing { module, function, out }) = &mut self.listing else { return Ok(()) };
        let (ty, pointer) = (module.ty(pointer.1), function.value(pointer.0));
        writeln!(out, "  {name}:  Ptr: {ty}* {pointer}\t<->  {}", function.full_instruction(call))
    }

    fn ask_calls(&mut self, first: InstId, second: InstId) -> io::Result<()> {
        let answer = self.analysis.mod_ref_between(first, second, Trips::Same);
        let name = self.count(answer);
        self.list_pair(name, first, second)
    }

    fn count(&mut self, answer: ModRef) -> &'static str {
        let kind = usize::from(answer.writes()) + 2 * usize::from(answer.reads());
        self.counts.mod_ref[kind] += 1;
        ["NoModRef", "Just Mod", "Just Ref", "Both ModRef"][kind]
    }

    fn list_pair(&mut self, answer: &str, first: InstId, second: InstId) -> io::Result<()> {
        let Some(Listing { function, out, .. }) = &mut self.listing else { return Ok(()) };
        writeln!(
            out,
            "  {answer}:   {} <->   {}",
            function.full_instruction(first),
            function.full_instruction(second)
        )
    }
}

fn alias_name(answer: Alias) -> String {
    match answer {
        Alias::No(_) => "NoAlias".into(),
        Alias::May(_) => "MayAlias".into(),
        Alias::Partial(Some(offset)) => format!("PartialAlias (off {offset})"),
        Alias::Partial(None) => "PartialAlias".into(),
        Alias::Must => "MustAlias".into(),
    }
}
