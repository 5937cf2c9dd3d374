; RUN: llume-opt -S -verify-each -passes=attributor -allocator=get,size=1,align=16,zeroed %s | llume-run -
; RUN: llume-opt -S -verify-each -passes=default -allocator=get,size=1,align=16,zeroed %s | llume-run -
; The objects of a pool lie in its buffer, so the reset between two uses must stay.
target triple = "x86_64-pc-linux-gnu"

@buf = global [512 x i8] zeroinitializer, align 16
@one = global i32 1
@G = global ptr null

; Function Attrs: noinline
define internal ptr @get(ptr %pool, i64 %n) #0 {
  %p = load ptr, ptr %pool, align 8
  %q = getelementptr i8, ptr %p, i64 %n
  store ptr %q, ptr %pool, align 8
  ret ptr %p
}

; Function Attrs: noinline
define internal i32 @use(ptr %pl, i32 %o) #0 {
  %a = call ptr @get(ptr %pl, i64 256)
  %k = getelementptr i8, ptr %a, i32 %o
  store i8 3, ptr %k, align 1
  %r = load i32, ptr %a, align 4
  %s = lshr i32 %r, 8
  ret i32 %s
}

define internal i32 @run() {
  %pl = alloca ptr, align 8
  store ptr @buf, ptr %pl, align 8
  %o = load volatile i32, ptr @one, align 4
  %t = add i32 %o, 1
  %x = call i32 @use(ptr %pl, i32 %t)
  store volatile i32 %x, ptr @G, align 4
  call void @llvm.memset.p0.i64(ptr @buf, i8 0, i64 512, i1 false)
  store ptr @buf, ptr %pl, align 8
  %r = call i32 @use(ptr %pl, i32 %o)
  call void @llvm.memset.p0.i64(ptr @buf, i8 0, i64 512, i1 false)
  %c = icmp eq i32 %r, 3
  %z = zext i1 %c to i32
  ret i32 %z
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #1

attributes #0 = { noinline }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: write) }

define i32 @main() {
  %result = call i32 @run()
  %error = sub i32 %result, 1
  ret i32 %error
}
