; ModuleID = 'cell.d0a70b4566935e38-cgu.0'
source_filename = "cell.d0a70b4566935e38-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; cell::advance
; Function Attrs: nofree noinline norecurse nosync nounwind nonlazybind memory(argmem: readwrite) uwtable
define void @_ZN4cell7advance17h63aff70a0258f37eE(ptr noundef nonnull align 4 captures(address) %positions.0, i64 noundef range(i64 0, 2305843009213693952) %positions.1, ptr noalias noundef readonly align 4 captures(none) dereferenceable(4) %speed) unnamed_addr #0 {
start:
  %_13.idx = shl nuw nsw i64 %positions.1, 2
  %_13 = getelementptr inbounds nuw i8, ptr %positions.0, i64 %_13.idx
  %_201 = icmp eq i64 %positions.1, 0
  br i1 %_201, label %bb2, label %bb3.lr.ph

bb3.lr.ph:                                        ; preds = %start
  %_8 = load i32, ptr %speed, align 4, !noundef !3
  br label %bb3

bb3:                                              ; preds = %bb3.lr.ph, %bb3
  %iter.sroa.0.02 = phi ptr [ %positions.0, %bb3.lr.ph ], [ %_26, %bb3 ]
  %_26 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.02, i64 4
  %_7 = load i32, ptr %iter.sroa.0.02, align 4, !noundef !3
  %_6 = add i32 %_8, %_7
  store i32 %_6, ptr %iter.sroa.0.02, align 4
  %_20 = icmp eq ptr %_26, %_13
  br i1 %_20, label %bb2, label %bb3

bb2:                                              ; preds = %bb3, %start
  ret void
}

attributes #0 = { nofree noinline norecurse nosync nounwind nonlazybind memory(argmem: readwrite) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }

!llvm.module.flags = !{!0, !1}
!llvm.ident = !{!2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!3 = !{}
