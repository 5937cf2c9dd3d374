; RUN: llume-opt -disable-output -passes='print<points-to>' %s 2>&1 | FileCheck %s
; RUN: llume-opt -disable-output -passes='print<points-to-mod-ref>' %s 2>&1 | FileCheck %s --check-prefix=TOUCH
declare ptr @malloc(i64)
declare ptr @unknown(ptr)

@shared = internal global ptr null
@pair = internal global { i32, i32 } zeroinitializer

define internal ptr @allocate() {
  %new = call ptr @malloc(i64 64)
  ret ptr %new
}

; TOUCH-LABEL: function @set_second
; TOUCH-NEXT: modifies 4 bytes at @pair + 4
; TOUCH-NEXT: function @copy_first
; TOUCH-NEXT: reads 4 bytes at @pair{{$}}
; TOUCH-NEXT: modifies 4 bytes at @pair + 4
; TOUCH-NEXT: function @entry
; TOUCH: modifies any escaped
define internal void @set_second(ptr %p, i32 %x) {
  %second = getelementptr i8, ptr %p, i64 4
  store i32 %x, ptr %second
  ret void
}

define internal void @copy_first() {
  %x = load i32, ptr @pair
  call void @set_second(ptr @pair, i32 %x)
  ret void
}

; CHECK-LABEL: function @entry
; CHECK: %kept: {%new in @allocate for %kept in @entry}
; CHECK: %element: {%new in @allocate for %kept in @entry + 8.. step 16}
; CHECK: %result: {any escaped}
; CHECK-LABEL: objects
; CHECK-DAG: %lent in @entry: escaped
; CHECK-DAG: %new in @allocate for %kept in @entry: thread-local
; CHECK-NOT: %published in @entry: thread-local
define void @entry(i64 %i) {
  %lent = alloca i32
  %kept = call ptr @allocate()
  %published = call ptr @allocate()
  %element = getelementptr inbounds nuw { i64, i64 }, ptr %kept, i64 %i, i32 1
  store ptr %published, ptr @shared
  %result = call ptr @unknown(ptr %lent)
  ret void
}
