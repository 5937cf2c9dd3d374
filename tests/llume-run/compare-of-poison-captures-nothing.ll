; RUN: llume-run %s
; Poison has no address, so a compare of it lets nothing out.

define void @test(ptr captures(none) %p) {
  %is_null = icmp eq ptr %p, null
  call void @ignore(i1 %is_null)
  ret void
}

define weak void @ignore(i1 %unused) {
  ret void
}

define i32 @main() {
  call void @test(ptr poison)
  ret i32 0
}
