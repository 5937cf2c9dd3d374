; RUN: llume-opt -S -verify-each -passes=calling-conventions %s | FileCheck %s
; LLVM's argpromotion could move arguments into the registers that a stack probe overwrites. Inlining may bring one.

; CHECK: @llvm.compiler.used = appending global [3 x ptr] [ptr @work, ptr @probed, ptr @no_probe], section "llvm.metadata"
; CHECK: define internal preserve_nonecc void @probed(
; CHECK: define internal preserve_nonecc void @no_pointer(
; CHECK: define internal preserve_nonecc void @no_probe(

target triple = "x86_64-unknown-linux-gnu"

declare void @work()
declare void @use(...)

@llvm.compiler.used = appending global [1 x ptr] [ptr @work], section "llvm.metadata"

define internal void @probed(ptr %a, i8 %b, i8 %c, i8 %d) nounwind "probe-stack"="inline-asm" {
  call void @work()
  call void (...) @use(ptr %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define void @calls_probed(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @probed(ptr zeroinitializer, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

define internal void @no_pointer(i8 %a, i8 %b, i8 %c, i8 %d) nounwind "probe-stack"="inline-asm" {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define void @calls_no_pointer(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @no_pointer(i8 zeroinitializer, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

define internal void @no_probe(ptr %a, i8 %b, i8 %c, i8 %d) nounwind {
  call void @work()
  call void (...) @use(ptr %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define void @calls_no_probe(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @no_probe(ptr zeroinitializer, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}
