; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; A store may give memory a new type, so a type tag shows only that a read does not see an earlier write.

; CHECK-LABEL: @load_passes_earlier_write(
; CHECK: load i64
; CHECK: {{^}}loop:
define void @load_passes_earlier_write(ptr %long, ptr %double) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %real = sitofp i64 %i to double
  store double %real, ptr %double, !tbaa !3
  %v = load i64, ptr %long, !tbaa !4
  call void @use(i64 %v, i64 %i)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @store_stays_behind_read(
; CHECK: {{^}}loop:
; CHECK: store i64 9
; CHECK: {{^}}done:
define void @store_stays_behind_read(ptr %long, ptr %double) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr double, ptr %double, i64 %i
  %v = load i32, ptr %p, !tbaa !6
  %w = zext i32 %v to i64
  call void @use(i64 %w, i64 %i)
  store i64 9, ptr %long, !tbaa !4
  call void @may_unwind()
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @store_stays_ahead_of_write(
; CHECK: {{^}}loop:
; CHECK: store i64
; CHECK: {{^}}done:
define void @store_stays_ahead_of_write(ptr %long, ptr %double) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i64 %i, ptr %long, !tbaa !4
  %p = getelementptr double, ptr %double, i64 %i
  store double 1.0, ptr %p, !tbaa !3
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The store comes last in each iteration, as it does at the exit.
; CHECK-LABEL: @last_store_sinks(
; CHECK: {{^}}done:
; CHECK: store i64
define void @last_store_sinks(ptr %long, ptr %double) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr double, ptr %double, i64 %i
  store double 1.0, ptr %p, !tbaa !3
  store i64 %i, ptr %long, !tbaa !4
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @load_stays_ahead_of_write(
; CHECK: {{^}}loop:
; CHECK: load i64
; CHECK: {{^}}done:
define i64 @load_stays_ahead_of_write(ptr %long, ptr %double) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i64, ptr %long, i64 %i
  %v = load i64, ptr %from, !tbaa !4
  %p = getelementptr double, ptr %double, i64 %i
  store double 1.0, ptr %p, !tbaa !3
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret i64 %v
}

; CHECK-LABEL: @fill_stays_behind_write(
; CHECK: {{^}}loop:
; CHECK: call void @llvm.memset
; CHECK: {{^}}done:
define void @fill_stays_behind_write(ptr %long, ptr %double) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr double, ptr %double, i64 %i
  store double 1.0, ptr %p, !tbaa !3
  call void @llvm.memset.p0.i64(ptr %long, i8 0, i64 8, i1 false), !tbaa !4
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

declare void @use(i64, i64) nounwind willreturn memory(inaccessiblemem: write)
declare void @may_unwind() memory(inaccessiblemem: write)

!0 = !{!"root"}
!1 = !{!"double", !0, i64 0}
!2 = !{!"long", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!"int", !0, i64 0}
!6 = !{!5, !5, i64 0}
