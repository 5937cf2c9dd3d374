; RUN: llume-opt -S -verify-each -passes=calling-conventions %s | FileCheck %s
; A cold call goes through a thunk that preserves the registers.

target triple = "x86_64-unknown-linux-gnu"

define void @rare() cold nounwind { ret void }
define void @throws() cold { ret void }

define fastcc signext i8 @with_result(i8 zeroext %x) cold nounwind optsize uwtable "target-cpu"="x86-64" !dbg !3 {
  ret i8 %x
}

; CHECK-NOT: noinline
; CHECK-LABEL: define internal i8 @plain(
; CHECK: call preserve_mostcc void @rare.preserving()
define internal i8 @plain(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @rare()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

; CHECK-LABEL: define internal i8 @shares_thunk(
; CHECK: call preserve_mostcc void @rare.preserving()
; CHECK-NEXT: call preserve_mostcc signext i8 @with_result.preserving(i8 zeroext %x)
define internal i8 @shares_thunk(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @rare()
  call fastcc signext i8 @with_result(i8 zeroext %x)
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

; Inlining could make an `invoke` of the call.
; CHECK: Function Attrs: noinline
; CHECK-NEXT: define internal i8 @may_unwind(
; CHECK: call preserve_mostcc void @throws.preserving()
define internal i8 @may_unwind(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @throws()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

; CHECK-LABEL: define internal preserve_mostcc void @rare.preserving()
; CHECK-NEXT: call void @rare() [[CALL:#[0-9]+]]
; CHECK-NEXT: ret void
; CHECK: define internal preserve_mostcc signext i8 @with_result.preserving(i8 zeroext %0) unnamed_addr [[THUNK:#[0-9]+]] {
; CHECK-NEXT: [[RESULT:%.+]] = call fastcc signext i8 @with_result(i8 zeroext %0) [[CALL]]
; CHECK-NEXT: ret i8 [[RESULT]]
; CHECK-DAG: attributes [[CALL]] = { noinline }
; CHECK-DAG: attributes [[THUNK]] = { cold noinline nounwind uwtable "target-cpu"="x86-64" }

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "with_result", file: !2, type: !DISubroutineType(types: !{null}), unit: !1, spFlags: DISPFlagDefinition)

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}
