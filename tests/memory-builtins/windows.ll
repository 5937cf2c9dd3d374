; RUN: llume-opt -disable-output -passes='print<memory-builtins>' %s 2>&1 | FileCheck %s
; Microsoft's operators on a 32-bit target, which has no POSIX.
target datalayout = "e-p:32:32"
target triple = "i686-pc-windows-msvc"

declare ptr @"??2@YAPAXI@Z"(i32)
declare ptr @"??_U@YAPAXIW4align_val_t@std@@ABUnothrow_t@1@@Z"(i32, i32, ptr)
declare void @"??3@YAXPAXI@Z"(ptr, i32)
declare ptr @_aligned_malloc(i32, i32)
declare ptr @valloc(i32)

; CHECK: function @f
; CHECK-NEXT: %one: family ??2@YAPAXI@Z, 64 bytes, align 1 to 16, undef, never null
; CHECK-NEXT: %many: family ??_U@YAPAXIW4align_val_t@std@@@Z, 64 bytes, align 32 to 32, undef
; CHECK-NEXT: frees %one: family ??2@YAPAXI@Z
; CHECK-NEXT: %aligned: family _aligned_malloc, 10 bytes, align 32 to 32, undef
; CHECK-NEXT: call @valloc: unknown
define void @f(ptr %tag) {
  %one = call ptr @"??2@YAPAXI@Z"(i32 64)
  %many = call ptr @"??_U@YAPAXIW4align_val_t@std@@ABUnothrow_t@1@@Z"(i32 64, i32 32, ptr %tag)
  call void @"??3@YAXPAXI@Z"(ptr %one, i32 64)
  %aligned = call ptr @_aligned_malloc(i32 10, i32 32)
  %page = call ptr @valloc(i32 1)
  ret void
}
