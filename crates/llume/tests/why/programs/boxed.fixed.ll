; ModuleID = 'boxed.10d505432339afe3-cgu.0'
source_filename = "boxed.10d505432339afe3-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@_ZN5boxed4LAST17hd127c61723f721fbE = local_unnamed_addr global [8 x i8] zeroinitializer, align 8

; boxed::double
; Function Attrs: noinline nounwind nonlazybind uwtable
define noundef range(i64 0, -1) i64 @_ZN5boxed6double17hf0ea43efb73afb91E(i64 noundef %number) unnamed_addr #0 personality ptr @rust_eh_personality {
start:
; call __rustc::__rust_no_alloc_shim_is_unstable_v2
  tail call void @_RNvCsfLfy6EI15iL_7___rustc35___rust_no_alloc_shim_is_unstable_v2() #3
; call boxed::remember
  tail call fastcc void @_ZN5boxed8remember17h5c60a97a1c6bcd7dE(i64 %number) #4
  %_0 = shl i64 %number, 1
  ret i64 %_0
}

; boxed::remember
; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind nonlazybind willreturn memory(write, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define internal fastcc void @_ZN5boxed8remember17h5c60a97a1c6bcd7dE(i64 %value.0.val) unnamed_addr #1 {
start:
  %0 = inttoptr i64 %value.0.val to ptr
  store ptr %0, ptr @_ZN5boxed4LAST17hd127c61723f721fbE, align 8
  ret void
}

; __rustc::__rust_no_alloc_shim_is_unstable_v2
; Function Attrs: nounwind nonlazybind uwtable
declare void @_RNvCsfLfy6EI15iL_7___rustc35___rust_no_alloc_shim_is_unstable_v2() unnamed_addr #2

; Function Attrs: nounwind nonlazybind uwtable
declare noundef range(i32 0, 10) i32 @rust_eh_personality(i32 noundef, i32 noundef, i64 noundef, ptr noundef, ptr noundef) unnamed_addr #2

attributes #0 = { noinline nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { mustprogress nofree noinline norecurse nosync nounwind nonlazybind willreturn memory(write, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #3 = { nounwind }
attributes #4 = { noinline }

!llvm.module.flags = !{!0, !1}
!llvm.ident = !{!2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
