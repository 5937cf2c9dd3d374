; RUN: llume-opt -S -verify-each -passes=attributor -allocator=get,size=0,align=16,uninitialized,free=put %s | llume-run -
; RUN: llume-opt -S -verify-each -passes=default -allocator=get,size=0,align=16,uninitialized,free=put %s | llume-run -
; A deallocator that is called through a pointer keeps the object off the stack.
target triple = "x86_64-pc-linux-gnu"

@ar = internal global [32 x i8] zeroinitializer, align 16

define internal ptr @get(i64 %n) {
  %u = load i64, ptr @ar, align 8
  %c = icmp eq i64 %u, 0
  br i1 %c, label %y, label %no

y:                                                ; preds = %0
  store i64 1, ptr @ar, align 8
  ret ptr getelementptr (i8, ptr @ar, i64 16)

no:                                               ; preds = %0
  call void @abort()
  unreachable
}

define internal void @put(ptr %q) {
  %p = getelementptr i8, ptr %q, i64 -16
  store i64 0, ptr %p, align 8
  ret void
}

declare void @abort()

define internal void @d(ptr %f, ptr %p) {
  call void %f(ptr %p)
  ret void
}

define internal i32 @run() {
  %a = call ptr @get(i64 8)
  store i32 3, ptr %a, align 4
  %r = load i32, ptr %a, align 4
  call void @d(ptr @put, ptr %a)
  ret i32 %r
}

define i32 @main() {
  %result = call i32 @run()
  %error = sub i32 %result, 3
  ret i32 %error
}
