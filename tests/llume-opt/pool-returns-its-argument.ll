; RUN: llume-opt -S -verify-each -passes=attributor -allocator=get,size=1,align=16,zeroed %s | llume-run -
; RUN: llume-opt -S -verify-each -passes=default -allocator=get,size=1,align=16,zeroed %s | llume-run -
; An allocator that returns its argument is not deleted when its result is replaced.
target triple = "x86_64-pc-linux-gnu"

@one = global i32 1

define internal ptr @get(ptr %pool, i64 %n) {
  call void @llvm.memset.p0.i64(ptr %pool, i8 0, i64 %n, i1 false)
  ret ptr %pool
}

define internal i32 @run() {
  %buf = alloca [256 x i8], align 16
  %a = call ptr @get(ptr %buf, i64 256)
  %o = load volatile i32, ptr @one, align 4
  %k = getelementptr i8, ptr %a, i32 %o
  store i8 3, ptr %k, align 1
  %r = load i32, ptr %a, align 4
  %s = lshr i32 %r, 8
  ret i32 %s
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #0

attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: write) }

define i32 @main() {
  %result = call i32 @run()
  %error = sub i32 %result, 3
  ret i32 %error
}
