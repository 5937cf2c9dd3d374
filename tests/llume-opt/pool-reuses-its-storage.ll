; RUN: llume-opt -S -verify-each -passes=attributor -allocator=get,size=0,align=16,uninitialized,free=put %s | llume-run -
; RUN: llume-opt -S -verify-each -passes=default -allocator=get,size=0,align=16,uninitialized,free=put %s | llume-run -
; A pool may hand out the same bytes again, so its object is no `noalias` argument.
target triple = "x86_64-pc-linux-gnu"

@ar = global [256 x i8] zeroinitializer, align 16
@top = internal global i64 0
@one = global i32 1
@G = global ptr null

define internal ptr @get(i64 %n) {
  %t = load volatile i64, ptr @top, align 8
  %u = add i64 %t, %n
  store i64 %u, ptr @top, align 8
  %p = getelementptr i8, ptr @ar, i64 %t
  ret ptr %p
}

define internal void @put(ptr %p) {
  store i64 0, ptr @top, align 8
  ret void
}

; Function Attrs: noinline
define internal void @f(ptr %a, i32 %n) #0 {
e:
  br label %l

l:                                                ; preds = %l, %e
  %i = phi i32 [ 0, %e ], [ %j, %l ]
  %v = load i32, ptr %a, align 4
  %w = add i32 %v, %i
  store i32 %w, ptr %a, align 4
  %j = add i32 %i, 1
  %c = icmp slt i32 %j, %n
  br i1 %c, label %l, label %x

x:                                                ; preds = %l
  call void @put(ptr %a)
  %b = call ptr @get(i64 256)
  store i32 9, ptr %b, align 4
  store ptr %b, ptr @G, align 8
  ret void
}

define internal i32 @run() {
  %o = load volatile i32, ptr @one, align 4
  %a = call ptr @get(i64 256)
  store i32 %o, ptr %a, align 4
  call void @f(ptr %a, i32 %o)
  %p = load ptr, ptr @G, align 8
  %r = load i32, ptr %p, align 4
  ret i32 %r
}

attributes #0 = { noinline }

define i32 @main() {
  %result = call i32 @run()
  %error = sub i32 %result, 9
  ret i32 %error
}
