; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; A write through the function's own name would break the callee's `memory(argmem: write)`.

declare void @target()

; CHECK-LABEL: define {{.*}}@patch(
; CHECK: store i8 -61, ptr %code
define internal void @patch(ptr %code) memory(argmem: write) {
  store i8 195, ptr %code
  ret void
}

; CHECK-LABEL: define {{.*}}@run(
; CHECK: call void @target()
define internal void @run(ptr %code) {
  call void %code()
  ret void
}

define void @install() {
  call void @patch(ptr @target)
  call void @run(ptr @target)
  ret void
}
