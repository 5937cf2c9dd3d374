; The example of the README. Each of the three passes has something to do here.
; RUN: llume-opt -S -passes=attributor,instsimplify,licm %s -o %t
; RUN: FileCheck %s < %t
; RUN: llume-run %t

declare ptr @malloc(i64)
declare void @free(ptr)

define internal void @configure(ptr %options) {
  store i32 3, ptr %options
  ret void
}

; The block goes, its contents become a constant, and the total stays in a register until the loop ends.
; CHECK: define void @sum(ptr {{.*}}nonnull {{.*}}dereferenceable(4) %total,
; CHECK-NOT: {{malloc|freeze}}
; CHECK: mul i32 %item, 3
; CHECK-NOT: store
; CHECK: done:
; CHECK: store i32
define void @sum(ptr noalias %total, ptr %items, i64 noundef %count) {
entry:
  %options = call ptr @malloc(i64 4)
  call void @configure(ptr %options)
  %limit = freeze i64 %count
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr %items, i64 %i
  %item = load i32, ptr %at
  %weight = load i32, ptr %options
  %weighted = mul i32 %item, %weight
  %old = load i32, ptr %total
  %new = add i32 %old, %weighted
  store i32 %new, ptr %total
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %limit
  br i1 %more, label %loop, label %done

done:
  call void @free(ptr %options)
  ret void
}

@items = constant [3 x i32] [i32 1, i32 2, i32 4]

define i32 @main() {
  %total = alloca i32
  store i32 -21, ptr %total
  call void @sum(ptr %total, ptr @items, i64 3)
  %status = load i32, ptr %total
  ret i32 %status
}
