; RUN: llume-opt -disable-output -passes='print<memory-builtins>' %s 2>&1 | FileCheck %s
; The allocators of C, POSIX, C++ and Rust, with nothing but their names and prototypes.
target triple = "x86_64-unknown-linux-gnu"

@word = constant [6 x i8] c"four\00\00"

declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare ptr @aligned_alloc(i64, i64)
declare ptr @valloc(i64)
declare ptr @realloc(ptr, i64)
declare ptr @strdup(ptr)
declare i32 @posix_memalign(ptr, i64, i64)
declare void @free(ptr)
declare ptr @_Znwm(i64)
declare ptr @_ZnamSt11align_val_tRKSt9nothrow_t(i64, i64, ptr)
declare void @_ZdlPvm(ptr, i64)
declare void @_ZdaPvmSt11align_val_t(ptr, i64, i64)
declare ptr @_RNvCs1234_7___rustc19___rust_alloc_zeroed(i64, i64)
declare void @__rust_dealloc(ptr, i64, i64)

; CHECK: function @c
; CHECK-NEXT: %small: family malloc, 6 bytes, align 4 to 16, undef
; CHECK-NEXT: %large: family malloc, 100 bytes, align 16 to 16, undef
; CHECK-NEXT: %too.large: family malloc, size -1, align 1 to 16, undef
; CHECK-NEXT: %zeroed: family malloc, 24 bytes, align 16 to 16, zero
; CHECK-NEXT: %overflows: family malloc, size 4294967296 * 4294967296, align 1 to 16, zero
; CHECK-NEXT: %aligned: family malloc, size %n, align 64 to 64, undef
; CHECK-NEXT: %misaligned: family malloc, 48 bytes, align 1 to unknown, undef
; CHECK-NEXT: %page: family malloc, size %n, align 16 to unknown, undef
; CHECK-NEXT: %grown: family malloc, 32 bytes, align 16 to 16, moved from %small, must stay
; CHECK-NEXT: %copy: family malloc, size of string %text, align 1 to 16, has contents
; CHECK-NEXT: %literal: family malloc, 5 bytes, align 4 to 16, has contents
; CHECK-NEXT: into %text: family malloc, 96 bytes, align 32 to 32, undef, must stay
; CHECK-NEXT: frees %grown: family malloc
define void @c(i64 %n, ptr %text) {
  %small = call ptr @malloc(i64 6)
  %large = call ptr @malloc(i64 100)
  %too.large = call ptr @malloc(i64 -1)
  %zeroed = call ptr @calloc(i64 3, i64 8)
  %overflows = call ptr @calloc(i64 4294967296, i64 4294967296)
  %aligned = call ptr @aligned_alloc(i64 64, i64 %n)
  %misaligned = call ptr @aligned_alloc(i64 24, i64 48)
  %page = call ptr @valloc(i64 %n)
  %grown = call ptr @realloc(ptr %small, i64 32)
  %copy = call ptr @strdup(ptr %text)
  %literal = call ptr @strdup(ptr @word)
  %status = call i32 @posix_memalign(ptr %text, i64 32, i64 96)
  call void @free(ptr %grown)
  ret void
}

; CHECK-NEXT: function @cxx
; CHECK-NEXT: %one: family _Znwm, 16 bytes, align 1 to 16, undef, never null
; CHECK-NEXT: %many: family _ZnamSt11align_val_t, 256 bytes, align 128 to 128, undef
; CHECK-NEXT: frees %one: family _Znwm
; CHECK-NEXT: frees %many: family _ZnamSt11align_val_t
define void @cxx(ptr %tag) {
  %one = call ptr @_Znwm(i64 16)
  %many = call ptr @_ZnamSt11align_val_tRKSt9nothrow_t(i64 256, i64 128, ptr %tag)
  call void @_ZdlPvm(ptr %one, i64 16)
  call void @_ZdaPvmSt11align_val_t(ptr %many, i64 256, i64 128)
  ret void
}

; CHECK-NEXT: function @rust
; CHECK-NEXT: %box: family __rust_alloc, 12 bytes, align 4 to 4, zero
; CHECK-NEXT: frees %box: family __rust_alloc
define void @rust() {
  %box = call ptr @_RNvCs1234_7___rustc19___rust_alloc_zeroed(i64 12, i64 4)
  call void @__rust_dealloc(ptr %box, i64 12, i64 4)
  ret void
}
