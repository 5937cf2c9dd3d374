; The checks are what LLVM 22 prints.
; RUN: llume-opt -S %s | FileCheck --match-full-lines --strict-whitespace %s

@info = external global ptr

declare i32 @personality(...)
declare void @callee(i32)
declare i32 @variadic(ptr, ...)
declare float @llvm.sqrt.f32(float)
declare i64 @llvm.read_register.i64(metadata)

define void @arithmetic(i32 %a, float %x, <4 x i32> %v, { i32, [2 x i8] } %s, ptr %p) {
  %1 = add nuw nsw i32 %a, -1
  %2 = lshr exact i32 %1, 2
  %3 = or disjoint i32 %2, %a
  %4 = zext nneg i32 %3 to i64
  %5 = icmp samesign ult i64 %4, 9
  %6 = fadd fast float %x, %x
  %7 = fneg nnan ninf nsz float %6
  %8 = fcmp reassoc arcp contract afn uno float %7, %x
  %9 = select i1 %8, i32 %a, i32 0
  %"odd name\0A" = freeze i32 %9
  %"1st" = trunc nuw i32 %a to i8
  %10 = extractelement <4 x i32> %v, i64 1
  %11 = shufflevector <4 x i32> %v, <4 x i32> poison, <2 x i32> <i32 1, i32 1>
  %12 = shufflevector <4 x i32> %v, <4 x i32> %v, <2 x i32> <i32 undef, i32 7>
  %13 = insertvalue { i32, [2 x i8] } %s, i8 1, 1, 0
  %14 = getelementptr inbounds nuw i8, ptr %p, i64 %4
  %15 = getelementptr nusw [2 x i8], ptr %p, i64 0, i64 1
  %16 = va_arg ptr %p, i32
  ret void
}

define void @memory(ptr %p, i64 %n) {
  %one = alloca i32
  %wide = alloca i32, i64 1
  %many = alloca inalloca i8, i64 %n, align 16, addrspace(5)
  %a = load atomic volatile i32, ptr %p syncscope("singlethread") acquire, align 4
  store atomic i32 %a, ptr %p release, align 4, !nontemporal !{i32 1}
  %b = cmpxchg weak volatile ptr %p, i32 0, i32 1 syncscope("agent") acq_rel monotonic, align 4
  %c = atomicrmw volatile umax ptr %p, i32 1 seq_cst, align 8
  fence seq_cst
  ret void
}

define i32 @calls(ptr %f, ...) {
  tail call fastcc void %f(i32 signext 1) nounwind [ "deopt"(i32 1, ptr null), "empty"() ]
  %r = call nnan float @llvm.sqrt.f32(float 4.0)
  %sp = call i64 @llvm.read_register.i64(metadata !{!"sp"})
  call void asm sideeffect alignstack inteldialect "nop\0A", "~{memory}"()
  %n = musttail call noundef i32 (ptr, ...) @variadic(ptr %f, ...)
  ret i32 %n
}

define i32 @branches(i32 %x, ptr %p) {
  switch i32 %x, label %1 [ i32 1, label %"two words" i32 2, label %"two words" ]
1:
  indirectbr ptr blockaddress(@branches, %2), [label %2, label %"two words"]
2:
  callbr void asm "", "!i"() to label %"two words" [label %1]
"two words":
  %r = phi i32 [ 0, %0 ], [ 0, %0 ], [ 1, %1 ], [ %x, %2 ]
  ret i32 %r
a_label_that_is_so_long_that_it_passes_the_comment_column:
  unreachable
}

define void @landing() personality ptr @personality {
entry:
  invoke void @callee(i32 0) to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr @info filter [1 x ptr] [ptr @info]
  resume { ptr, i32 } %e
done:
  ret void
}

define void @funclets() personality ptr @personality {
entry:
  invoke void @callee(i32 0) to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %clean
handler:
  %catch = catchpad within %switch [ptr @info, i32 0]
  catchret from %catch to label %done
clean:
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind to caller
done:
  ret void
}

; CHECK:source_filename = {{.*}}
; CHECK-EMPTY:
; CHECK-NEXT:@info = external global ptr
; CHECK-EMPTY:
; CHECK-NEXT:declare i32 @personality(...)
; CHECK-EMPTY:
; CHECK-NEXT:declare void @callee(i32)
; CHECK-EMPTY:
; CHECK-NEXT:declare i32 @variadic(ptr, ...)
; CHECK-EMPTY:
; CHECK-NEXT:; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
; CHECK-NEXT:declare float @llvm.sqrt.f32(float) #0
; CHECK-EMPTY:
; CHECK-NEXT:; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
; CHECK-NEXT:declare i64 @llvm.read_register.i64(metadata) #1
; CHECK-EMPTY:
; CHECK-NEXT:define void @arithmetic(i32 %a, float %x, <4 x i32> %v, { i32, [2 x i8] } %s, ptr %p) {
; CHECK-NEXT:  %1 = add nuw nsw i32 %a, -1
; CHECK-NEXT:  %2 = lshr exact i32 %1, 2
; CHECK-NEXT:  %3 = or disjoint i32 %2, %a
; CHECK-NEXT:  %4 = zext nneg i32 %3 to i64
; CHECK-NEXT:  %5 = icmp samesign ult i64 %4, 9
; CHECK-NEXT:  %6 = fadd fast float %x, %x
; CHECK-NEXT:  %7 = fneg nnan ninf nsz float %6
; CHECK-NEXT:  %8 = fcmp reassoc arcp contract afn uno float %7, %x
; CHECK-NEXT:  %9 = select i1 %8, i32 %a, i32 0
; CHECK-NEXT:  %"odd name\0A" = freeze i32 %9
; CHECK-NEXT:  %"1st" = trunc nuw i32 %a to i8
; CHECK-NEXT:  %10 = extractelement <4 x i32> %v, i64 1
; CHECK-NEXT:  %11 = shufflevector <4 x i32> %v, <4 x i32> poison, <2 x i32> <i32 1, i32 1>
; CHECK-NEXT:  %12 = shufflevector <4 x i32> %v, <4 x i32> %v, <2 x i32> <i32 poison, i32 7>
; CHECK-NEXT:  %13 = insertvalue { i32, [2 x i8] } %s, i8 1, 1, 0
; CHECK-NEXT:  %14 = getelementptr inbounds nuw i8, ptr %p, i64 %4
; CHECK-NEXT:  %15 = getelementptr nusw [2 x i8], ptr %p, i64 0, i64 1
; CHECK-NEXT:  %16 = va_arg ptr %p, i32
; CHECK-NEXT:  ret void
; CHECK-NEXT:}
; CHECK-EMPTY:
; CHECK-NEXT:define void @memory(ptr %p, i64 %n) {
; CHECK-NEXT:  %one = alloca i32, align 4
; CHECK-NEXT:  %wide = alloca i32, i64 1, align 4
; CHECK-NEXT:  %many = alloca inalloca i8, i64 %n, align 16, addrspace(5)
; CHECK-NEXT:  %a = load atomic volatile i32, ptr %p syncscope("singlethread") acquire, align 4
; CHECK-NEXT:  store atomic i32 %a, ptr %p release, align 4, !nontemporal !0
; CHECK-NEXT:  %b = cmpxchg weak volatile ptr %p, i32 0, i32 1 syncscope("agent") acq_rel monotonic, align 4
; CHECK-NEXT:  %c = atomicrmw volatile umax ptr %p, i32 1 seq_cst, align 8
; CHECK-NEXT:  fence seq_cst
; CHECK-NEXT:  ret void
; CHECK-NEXT:}
; CHECK-EMPTY:
; CHECK-NEXT:define i32 @calls(ptr %f, ...) {
; CHECK-NEXT:  tail call fastcc void %f(i32 signext 1) #2 [ "deopt"(i32 1, ptr null), "empty"() ]
; CHECK-NEXT:  %r = call nnan float @llvm.sqrt.f32(float 4.000000e+00)
; CHECK-NEXT:  %sp = call i64 @llvm.read_register.i64(metadata !1)
; CHECK-NEXT:  call void asm sideeffect alignstack inteldialect "nop\0A", "~{memory}"()
; CHECK-NEXT:  %n = musttail call noundef i32 (ptr, ...) @variadic(ptr %f, ...)
; CHECK-NEXT:  ret i32 %n
; CHECK-NEXT:}
; CHECK-EMPTY:
; CHECK-NEXT:define i32 @branches(i32 %x, ptr %p) {
; CHECK-NEXT:  switch i32 %x, label %1 [
; CHECK-NEXT:    i32 1, label %"two words"
; CHECK-NEXT:    i32 2, label %"two words"
; CHECK-NEXT:  ]
; CHECK-EMPTY:
; CHECK-NEXT:1:                                                ; preds = %2, %0
; CHECK-NEXT:  indirectbr ptr blockaddress(@branches, %2), [label %2, label %"two words"]
; CHECK-EMPTY:
; CHECK-NEXT:2:                                                ; preds = %1
; CHECK-NEXT:  callbr void asm "", "!i"()
; CHECK-NEXT:          to label %"two words" [label %1]
; CHECK-EMPTY:
; CHECK-NEXT:"two words":                                      ; preds = %2, %1, %0, %0
; CHECK-NEXT:  %r = phi i32 [ 0, %0 ], [ 0, %0 ], [ 1, %1 ], [ %x, %2 ]
; CHECK-NEXT:  ret i32 %r
; CHECK-EMPTY:
; CHECK-NEXT:a_label_that_is_so_long_that_it_passes_the_comment_column: ; No predecessors!
; CHECK-NEXT:  unreachable
; CHECK-NEXT:}
; CHECK-EMPTY:
; CHECK-NEXT:define void @landing() personality ptr @personality {
; CHECK-NEXT:entry:
; CHECK-NEXT:  invoke void @callee(i32 0)
; CHECK-NEXT:          to label %done unwind label %pad
; CHECK-EMPTY:
; CHECK-NEXT:pad:                                              ; preds = %entry
; CHECK-NEXT:  %e = landingpad { ptr, i32 }
; CHECK-NEXT:          cleanup
; CHECK-NEXT:          catch ptr @info
; CHECK-NEXT:          filter [1 x ptr] [ptr @info]
; CHECK-NEXT:  resume { ptr, i32 } %e
; CHECK-EMPTY:
; CHECK-NEXT:done:                                             ; preds = %entry
; CHECK-NEXT:  ret void
; CHECK-NEXT:}
; CHECK-EMPTY:
; CHECK-NEXT:define void @funclets() personality ptr @personality {
; CHECK-NEXT:entry:
; CHECK-NEXT:  invoke void @callee(i32 0)
; CHECK-NEXT:          to label %done unwind label %dispatch
; CHECK-EMPTY:
; CHECK-NEXT:dispatch:                                         ; preds = %entry
; CHECK-NEXT:  %switch = catchswitch within none [label %handler] unwind label %clean
; CHECK-EMPTY:
; CHECK-NEXT:handler:                                          ; preds = %dispatch
; CHECK-NEXT:  %catch = catchpad within %switch [ptr @info, i32 0]
; CHECK-NEXT:  catchret from %catch to label %done
; CHECK-EMPTY:
; CHECK-NEXT:clean:                                            ; preds = %dispatch
; CHECK-NEXT:  %cleanup = cleanuppad within none []
; CHECK-NEXT:  cleanupret from %cleanup unwind to caller
; CHECK-EMPTY:
; CHECK-NEXT:done:                                             ; preds = %handler, %entry
; CHECK-NEXT:  ret void
; CHECK-NEXT:}
; CHECK-EMPTY:
; CHECK-NEXT:attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
; CHECK-NEXT:attributes #1 = { nocallback nofree nosync nounwind willreturn memory(read) }
; CHECK-NEXT:attributes #2 = { nounwind }
; CHECK-EMPTY:
; CHECK-NEXT:!0 = !{i32 1}
; CHECK-NEXT:!1 = !{!"sp"}
