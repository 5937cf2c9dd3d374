; The checks are what LLVM 22 prints.
; RUN: llume-opt -S %s | FileCheck --match-full-lines --strict-whitespace %s

target datalayout = "E-p:32:32"
target triple = "powerpc-unknown-linux-gnu"
module asm "first\0Asecond"

%unused = type { i8 }
%second = type opaque
%7 = type <{ i8 }>
%"first one" = type { %7, [2 x %inner] }
%inner = type { <2 x float> }

$shared = comdat largest
$own = comdat any

define weak_odr hidden cc99 noundef signext i8 @own(ptr byval(%inner) align 8 %s, ...) unnamed_addr nounwind "key"="\01" alignstack(16) section "s" partition "p" comdat align 16 gc "shadow-stack" prefix i32 1 prologue i8 2 !b !{} !a !{null} {
  call void @2(ptr null, ptr null, ptr null) cold
  ret i8 0
}

@1 = private thread_local(initialexec) unnamed_addr addrspace(1) constant %"first one" zeroinitializer, section "s", comdat($shared), align 4
@"a b" = external dllimport externally_initialized global %second "mark"
@c = dso_local local_unnamed_addr global i8 0, code_model "large", no_sanitize_address, !a !{!"text", ptr @c}
@alias = protected alias i8, getelementptr (i8, ptr @c, i32 1)
@picked = internal ifunc void (), ptr @resolver

define internal ptr @resolver() {
  ret ptr null
}

declare extern_weak void @2(ptr captures(none) dereferenceable(8), ptr captures(address, ret: address, read_provenance), ptr captures(ret: address_is_null) initializes((0, 4), (8, 12))) memory(read, argmem: readwrite, errnomem: none)
declare range(i8 1, -128) i8 @ranged(float nofpclass(nan pinf zero), <vscale x 2 x i1>, target("spirv.Image", void, 1)) memory(inaccessiblemem: write) uwtable(sync) vscale_range(1,16)
declare noalias ptr @allocate(i32, i32) allockind("alloc,zeroed") allocsize(0,1) uwtable

!named\20list = !{!5, !3}
!3 = !{i32 1}
!5 = distinct !{!5, !3}

; CHECK:source_filename = {{.*}}
; CHECK-NEXT:target datalayout = "E-p:32:32"
; CHECK-NEXT:target triple = "powerpc-unknown-linux-gnu"
; CHECK-EMPTY:
; CHECK-NEXT:module asm "first"
; CHECK-NEXT:module asm "second"
; CHECK-EMPTY:
; CHECK-NEXT:%0 = type <{ i8 }>
; CHECK-NEXT:%"first one" = type { %0, [2 x %inner] }
; CHECK-NEXT:%inner = type { <2 x float> }
; CHECK-NEXT:%second = type opaque
; CHECK-EMPTY:
; CHECK-NEXT:$own = comdat any
; CHECK-EMPTY:
; CHECK-NEXT:$shared = comdat largest
; CHECK-EMPTY:
; CHECK-NEXT:@0 = private thread_local(initialexec) unnamed_addr addrspace(1) constant %"first one" zeroinitializer, section "s", comdat($shared), align 4
; CHECK-NEXT:@"a b" = external dllimport externally_initialized global %second #0
; CHECK-NEXT:@c = dso_local local_unnamed_addr global i8 0, code_model "large", no_sanitize_address, !a !0
; CHECK-EMPTY:
; CHECK-NEXT:@alias = protected alias i8, getelementptr (i8, ptr @c, i32 1)
; CHECK-EMPTY:
; CHECK-NEXT:@picked = internal ifunc void (), ptr @resolver
; CHECK-EMPTY:
; CHECK-NEXT:; Function Attrs: nounwind alignstack(16)
; CHECK-NEXT:define weak_odr hidden cc99 noundef signext i8 @own(ptr byval(%inner) align 8 %s, ...) unnamed_addr #1 section "s" partition "p" comdat align 16 gc "shadow-stack" prefix i32 1 prologue i8 2 !b !3 !a !4 {
; CHECK-NEXT:  call void @1(ptr null, ptr null, ptr null) #5
; CHECK-NEXT:  ret i8 0
; CHECK-NEXT:}
; CHECK-EMPTY:
; CHECK-NEXT:define internal ptr @resolver() {
; CHECK-NEXT:  ret ptr null
; CHECK-NEXT:}
; CHECK-EMPTY:
; CHECK-NEXT:; Function Attrs: memory(read, argmem: readwrite, errnomem: none)
; CHECK-NEXT:declare extern_weak void @1(ptr captures(none) dereferenceable(8), ptr captures(address, ret: address, read_provenance), ptr captures(ret: address_is_null) initializes((0, 4), (8, 12))) #2
; CHECK-EMPTY:
; CHECK-NEXT:; Function Attrs: memory(inaccessiblemem: write) uwtable(sync) vscale_range(1,16)
; CHECK-NEXT:declare range(i8 1, -128) i8 @ranged(float nofpclass(nan pinf zero), <vscale x 2 x i1>, target("spirv.Image", void, 1)) #3
; CHECK-EMPTY:
; CHECK-NEXT:; Function Attrs: allockind("alloc,zeroed") allocsize(0,1) uwtable
; CHECK-NEXT:declare noalias ptr @allocate(i32, i32) #4
; CHECK-EMPTY:
; CHECK-NEXT:attributes #0 = { "mark" }
; CHECK-NEXT:attributes #1 = { nounwind alignstack=16 "key"="\01" }
; CHECK-NEXT:attributes #2 = { memory(read, argmem: readwrite, errnomem: none) }
; CHECK-NEXT:attributes #3 = { memory(inaccessiblemem: write) uwtable(sync) vscale_range(1,16) }
; CHECK-NEXT:attributes #4 = { allockind("alloc,zeroed") allocsize(0,1) uwtable }
; CHECK-NEXT:attributes #5 = { cold }
; CHECK-EMPTY:
; CHECK-NEXT:!named\20list = !{!1, !2}
; CHECK-EMPTY:
; CHECK-NEXT:!0 = !{!"text", ptr @c}
; CHECK-NEXT:!1 = distinct !{!1, !2}
; CHECK-NEXT:!2 = !{i32 1}
; CHECK-NEXT:!3 = !{}
; CHECK-NEXT:!4 = !{null}
