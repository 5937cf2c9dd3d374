//! The library on small modules: what it reports and what it does not, in which order, and against a baseline.

mod baseline;
mod blockers;
mod intended;
mod kinds;
mod ranking;
mod sources;

use llume_explain::{
    Chain, CorePasses, Diagnostics, Explainer, Finding, Format, IrText, Options, QueryError,
};

/// Declarations that every module may use.
const LIBRARY: &str = "
@kept = global ptr null
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @outside()
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
";

fn explain_all(texts: &[&str], edit: impl FnOnce(&mut Options)) -> Result<Diagnostics, QueryError> {
    let mut options = Options::default();
    edit(&mut options);
    let mut explainer = Explainer::new(&CorePasses, &options);
    for text in texts.iter().map(|text| format!("{text}\n{LIBRARY}")) {
        let (mut module, map) = llume_text::parse_with_source_map(&text).unwrap();
        let offset_of = Box::new(move |place| map.offset(place));
        explainer.add(&mut module, Some(&IrText { name: "m.ll".into(), bytes: text.into(), offset_of }));
    }
    explainer.finish()
}

fn explain_with(text: &str, edit: impl FnOnce(&mut Options)) -> Diagnostics {
    explain_all(&[text], edit).unwrap()
}

fn findings(text: &str) -> Vec<Finding> {
    explain_with(text, |_| ()).findings
}

fn the_finding(text: &str) -> Finding {
    let [finding] =
        findings(text).try_into().unwrap_or_else(|all| panic!("there is not one finding: {all:#?}"));
    finding
}

/// A function of `%p`, `%q` and `%n` that runs `before` and then `body` `%n` times. The body may define `%v`, an
/// `i32` that is summed, and may have basic blocks.
fn in_loop(name: &str, before: &str, body: &str) -> String {
    let value = if body.contains("%v =") { "%v" } else { "1" };
    format!(
        "define i32 @{name}(ptr %p, ptr %q, i32 %n) {{
         entry:
           {before}
           br label %loop
         loop:
           %i = phi i32 [ 0, %entry ], [ %next, %latch ]
           %sum = phi i32 [ 0, %entry ], [ %new_sum, %latch ]
           {body}
           br label %latch
         latch:
           %new_sum = add i32 %sum, {value}
           %next = add i32 %i, 1
           %again = icmp ult i32 %next, %n
           br i1 %again, label %loop, label %done
         done:
           ret i32 %new_sum
         }}\n"
    )
}

fn reasons(chain: &Chain) -> String {
    chain.iter().map(|cause| cause.reason).collect::<Vec<_>>().join(" ")
}

fn functions(findings: &[Finding]) -> Vec<&str> {
    findings.iter().map(|finding| finding.explanation.site.function.as_deref().unwrap()).collect()
}

fn written(diagnostics: &Diagnostics, format: Format) -> String {
    let mut bytes = Vec::new();
    diagnostics.write(&mut bytes, format).unwrap();
    String::from_utf8(bytes).unwrap()
}
