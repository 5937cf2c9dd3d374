; RUN: llume-opt -disable-output -passes='print<callgraph>' %s 2>&1 | FileCheck %s
; A pointer that is written to a file may be read back. The file may also hold a fixed address.
declare i64 @fwrite(ptr, i64, i64, ptr)
declare i64 @fread(ptr, i64, i64, ptr)
declare ptr @tmpfile()

define internal void @first(i32 %x) { ret void }
define internal void @second(i32 %x) { ret void }

; CHECK-LABEL: function @main
; CHECK: %f calls @first, unknown code
define void @main() {
  %written = alloca [2 x ptr]
  %read = alloca ptr
  store [2 x ptr] [ptr @first, ptr @second], ptr %written
  %file = call ptr @tmpfile()
  call i64 @fwrite(ptr %written, i64 8, i64 1, ptr %file)
  call i64 @fread(ptr %read, i64 8, i64 1, ptr %file)
  %f = load ptr, ptr %read
  call void %f(i32 0)
  ret void
}
