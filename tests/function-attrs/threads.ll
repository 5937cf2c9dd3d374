; RUN: llume-opt -S -passes=function-attrs %s | FileCheck %s
; A callee that may synchronize shows what other threads do through a published pointer.

@mailbox = global ptr null
@callees = internal constant [2 x ptr] [ptr @acquire, ptr @idle]

declare void @lock(ptr) memory(argmem: readwrite)
declare void @wait(ptr) memory(argmem: read)
declare void @compute(ptr) nosync memory(argmem: readwrite)
declare double @log(double) nounwind willreturn nosync memory(errnomem: write)

; CHECK: define void @locks(ptr {{(nofree )?}}%published,
define void @locks(ptr %published, ptr %mutex) {
  store ptr %published, ptr @mailbox
  call void @lock(ptr %mutex)
  ret void
}

; CHECK: define void @waits(ptr {{(nofree )?}}%published,
define void @waits(ptr %published, ptr %flag) {
  store ptr %published, ptr @mailbox
  call void @wait(ptr %flag)
  ret void
}

; CHECK: define void @keeps_it_private(ptr {{.*}}readnone {{.*}}%private,
define void @keeps_it_private(ptr %private, ptr %mutex) {
  call void @lock(ptr %mutex)
  ret void
}

; CHECK: define void @publishes_errno(ptr {{.*}}writeonly %published)
define void @publishes_errno(ptr %published) {
  store ptr %published, ptr @mailbox
  call double @log(double 0.0)
  ret void
}

define internal void @acquire(ptr %flag) memory(argmem: read) {
  load atomic i32, ptr %flag acquire, align 4
  ret void
}

define internal void @idle(ptr %flag) {
  ret void
}

; CHECK-LABEL: define void @through_a_table(
; CHECK: call void %callee(ptr %flag) [[INDIRECT:#[0-9]+]]
; CHECK: attributes [[INDIRECT]] = { nofree nounwind willreturn }
define void @through_a_table(i64 %which, ptr %flag) {
  %entry = getelementptr inbounds ptr, ptr @callees, i64 %which
  %callee = load ptr, ptr %entry
  call void %callee(ptr %flag)
  ret void
}
