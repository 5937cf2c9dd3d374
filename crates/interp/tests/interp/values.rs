//! What instructions compute, and when that is poison or undefined.

use llume_interp::Promise::*;
use llume_interp::{Freeze, run};

use crate::{breaks, clean, options, outcome, parse, spoils, with_main};

fn used(ty: &str, instruction: &str) -> String {
    format!(
        "define void @use({ty} noundef %x) {{ ret void }} main: %v = {instruction}\n call void @use({ty} %v)"
    )
}

#[test]
fn flags() {
    let nan = "0x7FF8000000000000";
    for (promise, ty, instruction) in [
        (Nsw, "i8", "add nsw i8 100, ${27|28}"),
        (Nuw, "i8", "add nuw i8 200, ${55|56}"),
        (Nsw, "i8", "sub nsw i8 ${-1|0}, -128"),
        (Nuw, "i8", "sub nuw i8 3, ${3|4}"),
        (Nsw, "i8", "mul nsw i8 ${-64|64}, 2"),
        (Nuw, "i128", "mul nuw i128 18446744073709551616, ${18446744073709551615|18446744073709551616}"),
        (Nsw, "i8", "shl nsw i8 ${-1|1}, 7"),
        (Nuw, "i8", "shl nuw i8 ${1|2}, 7"),
        (Nsw, "i8", "trunc nsw i16 ${-128|128} to i8"),
        (Nuw, "i8", "trunc nuw i16 ${255|256} to i8"),
        (Exact, "i8", "udiv exact i8 ${6|7}, 2"),
        (Exact, "i8", "sdiv exact i8 ${-6|-7}, 3"),
        (Exact, "i8", "lshr exact i8 ${4|6}, 2"),
        (Exact, "i8", "ashr exact i8 ${-4|-2}, 2"),
        (Disjoint, "i8", "or disjoint i8 ${4|5}, 3"),
        (NonNegative, "i16", "zext nneg i8 ${0|-1} to i16"),
        (NonNegative, "float", "uitofp nneg i8 ${0|-1} to float"),
        (SameSign, "i1", "icmp samesign ult i8 ${-2|2}, -1"),
        (NoNan, "double", "fdiv nnan double ${1.0|0.0}, 0.0"),
        (NoNan, "i1", &format!("fcmp nnan oeq double ${{1.0|{nan}}}, 0.0")),
        (NoNan, "double", &format!("select nnan i1 ${{true|false}}, double 1.0, double {nan}")),
        (NoInfinity, "double", "fmul ninf double 1.0e308, ${1.0|2.0}"),
        (InBounds, "ptr", "getelementptr inbounds i8, ptr @g, i64 ${4|5}"),
        (InBounds, "ptr", "getelementptr inbounds [2 x i8], ptr @g, i64 ${2|3}, i64 -2"),
        (InBounds, "ptr", "getelementptr inbounds i8, ptr null, i64 ${0|1}"),
        (Nusw, "ptr", "getelementptr nusw i32, ptr @g, i64 ${1000|4611686018427387904}"),
        (Nuw, "ptr", "getelementptr nuw [2 x i8], ptr @g, i64 1, i64 ${1|-1}"),
        (OperandRange, "i8", "shl i8 1, ${7|8}"),
        (OperandRange, "i8", "fptosi double ${-128.5|128.0} to i8"),
        (OperandRange, "i8", "extractelement <2 x i8> <i8 1, i8 2>, i8 ${1|2}"),
        (OperandRange, "i8", "call i8 @llvm.cttz(i8 0, i1 ${false|true})"),
        (OperandRange, "i8", "call i8 @llvm.abs(i8 ${-127|-128}, i1 true)"),
        (Nsw, "<2 x i8>", "add nsw <2 x i8> <i8 0, i8 ${126|127}>, splat (i8 1)"),
    ] {
        spoils(promise, &used(ty, instruction));
    }
}

#[test]
fn immediate_undefined_behaviour() {
    breaks(Division, "udiv i8 1, ${1|0}");
    breaks(Division, "srem i8 -128, ${1|-1}");
    breaks(DefinedValue, "udiv i8 ${poison, 1|1, poison}");
    breaks(DefinedValue, "%odd = or i8 undef, ${1|0} udiv i8 1, %odd");
    breaks(DefinedValue, "br i1 ${true|undef}, label %next, label %next next:");
    breaks(DefinedValue, "switch i8 ${0|poison}, label %next [] next:");
    breaks(Unreachable, "br i1 ${true|false}, label %next, label %never never: unreachable next:");
    breaks(Target, "indirectbr ptr ${blockaddress(@main, %next)|@g}, [label %next] next:");
}

/// Asserts that `instruction` gives exactly `expected`.
#[track_caller]
fn gives(instruction: &str, expected: &str) {
    let program = format!(
        "%v = {instruction}\n %same = icmp eq {expected}, %v\n %r = zext i1 %same to i32\n ret i32 %r"
    );
    assert_eq!(clean(&with_main(&program)).0, 1, "{instruction}");
}

#[test]
fn integers() {
    for (instruction, expected) in [
        ("sdiv i7 -7, 2", "i7 -3"),
        ("srem i128 -7, 2", "i128 -1"),
        ("ashr i65 -8, 2", "i65 -2"),
        ("sext i1 true to i100", "i100 -1"),
        ("icmp slt i1 true, false", "i1 true"),
        ("call i8 @llvm.sadd.sat(i8 100, i8 100)", "i8 127"),
        ("call i8 @llvm.ssub.sat(i8 -100, i8 100)", "i8 -128"),
        ("call i8 @llvm.usub.sat(i8 1, i8 2)", "i8 0"),
        ("call i8 @llvm.ushl.sat(i8 3, i8 7)", "i8 -1"),
        ("call i8 @llvm.fshl(i8 1, i8 -128, i8 9)", "i8 3"),
        ("call i8 @llvm.fshr(i8 1, i8 -128, i8 1)", "i8 -64"),
        ("call i24 @llvm.ctlz(i24 1, i1 false)", "i24 23"),
        ("call i16 @llvm.bswap(i16 258)", "i16 513"),
        ("call i3 @llvm.bitreverse(i3 1)", "i3 -4"),
        ("call i32 @llvm.scmp(i8 -1, i8 1)", "i32 -1"),
        ("call i8 @llvm.vector.reduce.smax(<3 x i8> <i8 -1, i8 5, i8 2>)", "i8 5"),
        ("bitcast <4 x i1> <i1 1, i1 0, i1 1, i1 0> to i4", "i4 5"),
        ("extractvalue { i8, [2 x i8] } { i8 1, [2 x i8] c\"\\02\\03\" }, 1, 1", "i8 3"),
        ("atomicrmw udec_wrap ptr @g, i32 9 monotonic", "i32 7"),
    ] {
        gives(instruction, expected);
    }
}

#[test]
fn floats() {
    for (instruction, expected) in [
        ("fcmp ult double 0x7FF8000000000000, 0.0", "i1 true"),
        ("fcmp oge half -0.0, 0.0", "i1 true"),
        ("fcmp one x86_fp80 0xK3FFF8000000000000001, 0xK3FFF8000000000000000", "i1 true"),
        ("fptoui float 255.5 to i8", "i8 -1"),
        ("call i8 @llvm.fptosi.sat(double -1000.0)", "i8 -128"),
        ("call i64 @llvm.lround(double -2.5)", "i64 -3"),
        ("call i1 @llvm.is.fpclass(double 4.9e-324, i32 128)", "i1 true"),
    ] {
        gives(instruction, expected);
    }
}

#[test]
fn undef_bits_go_where_they_can_have_an_effect() {
    let with_low_bits = |instruction: &str| format!("and i8 undef, 3\n %w = {instruction}");
    for instruction in [
        "add i8 %v, 4\n %x = and i8 %w, ${-4|-2}",
        "add i8 %v, ${0|1}\n %x = and i8 %w, -4",
        "mul i8 %v, 4\n %x = and i8 %w, ${3|4}",
        "lshr i8 %v, ${2|1}\n %x = add i8 %w, 0",
        "icmp ult i8 %v, ${4|3}\n %x = zext i1 %w to i8",
        "icmp eq i8 %v, ${4|0}\n %x = zext i1 %w to i8",
        "trunc i8 %v to i1\n %x = select i1 %w, i8 1, i8 ${1|2}",
        "add nuw i8 %v, ${-4|-3}\n %x = and i8 %w, 0",
    ] {
        breaks(NoUndef, &used("i8", &with_low_bits(instruction)).replace("@use(i8 %v)", "@use(i8 %x)"));
    }
}

#[test]
fn select_and_shuffle_stop_poison_that_they_do_not_pick() {
    breaks(NoUndef, &used("i8", "select i1 ${true|false}, i8 1, i8 poison"));
    breaks(
        NoUndef,
        &used("<1 x i8>", "shufflevector <2 x i8> <i8 1, i8 poison>, <2 x i8> undef, <1 x i32> <i32 ${0|1}>"),
    );
}

#[test]
fn freeze_picks_only_the_open_bits() {
    let module = parse(&with_main("%v = and i32 undef, 65520\n %r = freeze i32 %v\n ret i32 %r"));
    let pick = |freeze| run(&module, &options(|options| options.freeze = freeze)).clean_exit().unwrap();
    assert_eq!([pick(Freeze::Zeros), pick(Freeze::Ones)], [0, 65520]);
    assert_eq!(pick(Freeze::Seeded(1)), pick(Freeze::Seeded(1)));
    assert_ne!(pick(Freeze::Seeded(1)), pick(Freeze::Seeded(2)));
    assert_eq!(outcome(&with_main("freeze i8 1\n freeze i8 poison")).choices, 1);
}

#[test]
fn phis_are_set_together() {
    let program = "entry: br label %loop
        loop: %a = phi i32 [ 1, %entry ], [ %b, %loop ]
        %b = phi i32 [ 2, %entry ], [ %a, %loop ]
        %first = phi i1 [ true, %entry ], [ false, %loop ]
        br i1 %first, label %loop, label %done
        done: %r = sub i32 %a, %b
        ret i32 %r";
    assert_eq!(clean(&with_main(program)).0, 1);
}

#[test]
fn assembly_that_needs_no_processor() {
    gives("call i32 asm \"# hide\", \"=r,0\"(i32 5)", "i32 5");
    gives("call i32 asm \"cpuid\", \"={ax},{ax}\"(i32 1)", "i32 0");
    let bytes = format!("<16 x i8> <i8 -1, i8 1, {} i8 -128>", "i8 0, ".repeat(13));
    let program =
        "declare i32 @llvm.x86.sse2.pmovmskb.128(<16 x i8>) main: %r = call i32 @llvm.x86.sse2.pmovmskb.128";
    assert_eq!(clean(&with_main(&format!("{program}({bytes})\n ret i32 %r"))).0, 0x8001);
}
