; RUN: llume-run %s
; RUN: llume-opt -S -passes=attributor %s -o %t && llume-run %t && FileCheck %s --input-file=%t
; RUN: llume-opt -S -passes=function-attrs %s | FileCheck %s
; RUN: llume-opt -S -passes=default %s | FileCheck %s
; Both `noalias` and `memory(argmem: readwrite)` are true of @count. But LLVM turns its store into one to @log, and would
; then move the loads across it, here and in @main.
; CHECK-NOT: {{noalias|memory\(argmem}}
; CHECK: define {{.*}} @count(
; CHECK-NOT: {{noalias|memory\(argmem}}
@log = internal global i32 0

define internal i32 @count(ptr %p) noinline {
entry:
  %before = load i32, ptr %p
  %is_log = icmp eq ptr %p, @log
  br i1 %is_log, label %hit, label %done
hit:
  store i32 1, ptr %p
  br label %done
done:
  %after = load i32, ptr %p
  %added = sub i32 %after, %before
  ret i32 %added
}

define i32 @main() {
  %other = alloca i32
  store i32 5, ptr %other
  %none = call i32 @count(ptr %other)
  %one = call i32 @count(ptr @log)
  %sum = add i32 %none, %one
  %status = sub i32 %sum, 1
  ret i32 %status
}
