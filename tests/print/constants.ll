; The checks are what LLVM 22 prints.
; RUN: llume-opt -S %s | FileCheck --match-full-lines --strict-whitespace %s

@tenth = global [4 x double] [double 0.1, double 0.7, double -0.0, double 1234567.0]
@special = global [4 x double] [double 0x7FF0000000000000, double 0xFFF8000000000001, double 0x1, double 1.0e300]
@single = global [4 x float] [float 0.5, float 0x3FB99999A0000000, float 0x7FF4000000000000, float 1.0e10]
@formats = global { half, bfloat, x86_fp80, fp128, ppc_fp128 } { half 1.0, bfloat 0xR3F80, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000013FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000001 }
@ints = global <{ i1, i8, i200, {} }> <{ i1 1, i8 255, i200 -1180591620717411303424, {} {} }>
@text = constant [6 x i8] c"a\22\5C\0A\FF\00"
@zeros = global [2 x i32] [i32 0, i32 0]
@splat = global <2 x i32> <i32 7, i32 7>
@lanes = global <2 x ptr> <ptr @text, ptr @text>
@mixed = global <2 x i8> <i8 undef, i8 poison>
@inside = global ptr getelementptr inbounds inrange(-1, 2) (i8, ptr @text, i64 1)
@distance = global i32 trunc (i64 sub nsw (i64 ptrtoint (ptr @text to i64), i64 ptrtoint (ptr @ints to i64)) to i32)
@far = global ptr addrspace(1) addrspacecast (ptr @text to ptr addrspace(1))
@signed = global ptr ptrauth (ptr @text, i32 2, i64 5)
@local = global [2 x ptr] [ptr dso_local_equivalent @f, ptr no_cfi @f]

declare void @f()

; CHECK:source_filename = {{.*}}
; CHECK-EMPTY:
; CHECK-NEXT:@tenth = global [4 x double] [double 1.000000e-01, double 0x3FE6666666666666, double -0.000000e+00, double 0x4132D68700000000]
; CHECK-NEXT:@special = global [4 x double] [double 0x7FF0000000000000, double 0xFFF8000000000001, double 4.940660e-324, double 1.000000e+300]
; CHECK-NEXT:@single = global [4 x float] [float 5.000000e-01, float 0x3FB99999A0000000, float 0x7FF4000000000000, float 1.000000e+10]
; CHECK-NEXT:@formats = global { half, bfloat, x86_fp80, fp128, ppc_fp128 } { half 0xH3C00, bfloat 0xR3F80, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000013FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000001 }
; CHECK-NEXT:@ints = global <{ i1, i8, i200, {} }> <{ i1 true, i8 -1, i200 -1180591620717411303424, {} zeroinitializer }>
; CHECK-NEXT:@text = constant [6 x i8] c"a\22\\\0A\FF\00"
; CHECK-NEXT:@zeros = global [2 x i32] zeroinitializer
; CHECK-NEXT:@splat = global <2 x i32> splat (i32 7)
; CHECK-NEXT:@lanes = global <2 x ptr> <ptr @text, ptr @text>
; CHECK-NEXT:@mixed = global <2 x i8> <i8 undef, i8 poison>
; CHECK-NEXT:@inside = global ptr getelementptr inbounds inrange(-1, 2) (i8, ptr @text, i64 1)
; CHECK-NEXT:@distance = global i32 trunc (i64 sub nsw (i64 ptrtoint (ptr @text to i64), i64 ptrtoint (ptr @ints to i64)) to i32)
; CHECK-NEXT:@far = global ptr addrspace(1) addrspacecast (ptr @text to ptr addrspace(1))
; CHECK-NEXT:@signed = global ptr ptrauth (ptr @text, i32 2, i64 5)
; CHECK-NEXT:@local = global [2 x ptr] [ptr dso_local_equivalent @f, ptr no_cfi @f]
; CHECK-EMPTY:
; CHECK-NEXT:declare void @f()
