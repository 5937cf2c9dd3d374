; RUN: llume-opt -disable-output -passes=aa-eval -print-all-alias-modref-info -evaluate-aa-metadata %s 2>&1 | FileCheck %s
declare void @fill(ptr) memory(argmem: write)
declare void @scan() nosync memory(read)

define void @f(ptr %p, ptr noalias %own) {
  %inner = getelementptr i8, ptr %p, i64 2
  %x = load i32, ptr %p
  store i8 0, ptr %inner
  store i16 0, ptr %own
  call void @fill(ptr %own)
  call void @scan()
  ret void
}

; CHECK: Function: f: 3 pointers, 2 call sites
; CHECK-NEXT: PartialAlias (off -2): i8* %inner, i32* %p
; CHECK-NEXT: NoAlias: i16* %own, i32* %p
; CHECK-NEXT: NoAlias: i8* %inner, i16* %own
; CHECK-NEXT: PartialAlias (off 2): %x = load i32, ptr %p, align 4 <-> store i8 0, ptr %inner, align 1
; CHECK-NEXT: NoAlias: %x = load i32, ptr %p, align 4 <-> store i16 0, ptr %own, align 2
; CHECK-NEXT: NoAlias: store i16 0, ptr %own, align 2 <-> store i8 0, ptr %inner, align 1
; CHECK-NEXT: NoModRef: Ptr: i32* %p <-> call void @fill(ptr %own)
; CHECK-NEXT: NoModRef: Ptr: i8* %inner <-> call void @fill(ptr %own)
; CHECK-NEXT: Just Mod: Ptr: i16* %own <-> call void @fill(ptr %own)
; CHECK-NEXT: Just Ref: Ptr: i32* %p <-> call void @scan()
; CHECK-NEXT: Just Ref: Ptr: i8* %inner <-> call void @scan()
; CHECK-NEXT: Just Ref: Ptr: i16* %own <-> call void @scan()
; CHECK-NEXT: Just Mod: call void @fill(ptr %own) <-> call void @scan()
; CHECK-NEXT: Just Ref: call void @scan() <-> call void @fill(ptr %own)
; CHECK-NEXT: ===== Alias Analysis Evaluator Report =====
; CHECK-NEXT: 6 Total Alias Queries Performed
; CHECK-NEXT: 4 no alias responses (66.6%)
; CHECK-NEXT: 0 may alias responses (0.0%)
; CHECK-NEXT: 2 partial alias responses (33.3%)
; CHECK-NEXT: 0 must alias responses (0.0%)
; CHECK-NEXT: Alias Analysis Evaluator Pointer Alias Summary: 66%/0%/33%/0%
; CHECK-NEXT: 8 Total ModRef Queries Performed
; CHECK-NEXT: 2 no mod/ref responses (25.0%)
; CHECK-NEXT: 2 mod responses (25.0%)
; CHECK-NEXT: 4 ref responses (50.0%)
; CHECK-NEXT: 0 mod & ref responses (0.0%)
; CHECK-NEXT: Alias Analysis Evaluator Mod/Ref Summary: 25%/25%/50%/0%
