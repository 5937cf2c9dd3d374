; RUN: llume-opt -disable-output -passes='print<callgraph>' %s 2>&1 | FileCheck %s
; Every way of carrying a pointer reaches the call, and @other, which travels beside it, does not.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.va_start.p0(ptr)
declare void @llvm.va_copy.p0(ptr, ptr)
declare ptr @llvm.load.relative.i32(ptr, i32)
declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
declare void @llvm.masked.scatter.v2p0.v2p0(<2 x ptr>, <2 x ptr>, <2 x i1>)
declare <2 x ptr> @llvm.masked.load.v2p0.p0(ptr, <2 x i1>, <2 x ptr>)
declare void @llvm.masked.store.v2p0.p0(<2 x ptr>, ptr, <2 x i1>)

define internal void @target() { ret void }
define internal void @second() { ret void }
define internal void @other() { ret void }

@rows = internal constant [2 x { ptr, ptr }] [{ ptr, ptr } { ptr @other, ptr @target }, { ptr, ptr } { ptr @other, ptr @second }]

; CHECK-LABEL: function @table
; CHECK-NEXT: %any calls @target, @second{{$}}
; CHECK-NEXT: %one calls @second{{$}}
define void @table(i64 %i) {
  %entry = getelementptr inbounds { ptr, ptr }, ptr @rows, i64 %i, i32 1
  %any = load ptr, ptr %entry
  call void %any()
  %one = load ptr, ptr getelementptr (i8, ptr @rows, i64 24)
  call void %one()
  ret void
}

; CHECK-LABEL: function @walked_table
; CHECK-NEXT: %f calls @target, @second{{$}}
define void @walked_table(i1 %more) {
entry:
  br label %loop
loop:
  %row = phi ptr [ @rows, %entry ], [ %next, %loop ]
  %field = getelementptr inbounds i8, ptr %row, i64 8
  %f = load ptr, ptr %field
  call void %f()
  %next = getelementptr inbounds i8, ptr %row, i64 16
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: function @negative_offset
; CHECK-NEXT: %f calls @target{{$}}
define void @negative_offset() {
  %pair = alloca [2 x ptr]
  %inner = getelementptr i8, ptr %pair, i64 8
  store ptr @target, ptr %pair
  store ptr @other, ptr %inner
  %outer = getelementptr i8, ptr %inner, i64 -8
  %f = load ptr, ptr %outer
  call void %f()
  ret void
}

; An index may leave its array.
; CHECK-LABEL: function @beyond_the_inner_array
; CHECK-NEXT: %f calls @target{{$}}
define void @beyond_the_inner_array(i64 %i) {
  %object = alloca { ptr, [2 x ptr] }
  store ptr @target, ptr %object
  %element = getelementptr inbounds { ptr, [2 x ptr] }, ptr %object, i64 0, i32 1, i64 %i
  %f = load ptr, ptr %element
  call void %f()
  ret void
}

define internal { ptr, ptr } @swap({ ptr, ptr } %pair) {
  %a = extractvalue { ptr, ptr } %pair, 0
  %b = extractvalue { ptr, ptr } %pair, 1
  %half = insertvalue { ptr, ptr } poison, ptr %b, 0
  %whole = insertvalue { ptr, ptr } %half, ptr %a, 1
  ret { ptr, ptr } %whole
}

; CHECK-LABEL: function @aggregate
; CHECK: %f calls @target{{$}}
define void @aggregate() {
  %swapped = call { ptr, ptr } @swap({ ptr, ptr } { ptr @other, ptr @target })
  %slot = alloca { ptr, ptr }
  store { ptr, ptr } %swapped, ptr %slot
  %f = load ptr, ptr %slot
  call void %f()
  ret void
}

; CHECK-LABEL: function @large_aggregate
; CHECK-NEXT: %f calls @target{{$}}
define void @large_aggregate() {
  %slot = alloca [20 x ptr]
  %array = insertvalue [20 x ptr] zeroinitializer, ptr @target, 17
  store [20 x ptr] %array, ptr %slot
  %element = getelementptr ptr, ptr %slot, i64 17
  %f = load ptr, ptr %element
  call void %f()
  ret void
}

; CHECK-LABEL: function @vector
; CHECK-NEXT: %f calls @target{{$}}
; CHECK-NEXT: %g calls @target, @other{{$}}
define void @vector(i32 %lane) {
  %slot = alloca <2 x ptr>
  %lanes = insertelement <2 x ptr> <ptr @other, ptr null>, ptr @target, i32 1
  store <2 x ptr> %lanes, ptr %slot
  %loaded = load <2 x ptr>, ptr %slot
  %f = extractelement <2 x ptr> %loaded, i32 1
  call void %f()
  %g = extractelement <2 x ptr> %loaded, i32 %lane
  call void %g()
  ret void
}

; CHECK-LABEL: function @masked
; CHECK-NEXT: %f calls @target{{$}}
define void @masked(<2 x i1> %mask) {
  %first = alloca [2 x ptr]
  %second = alloca [2 x ptr]
  %addresses = getelementptr ptr, ptr %first, <2 x i64> <i64 1, i64 0>
  call void @llvm.masked.scatter.v2p0.v2p0(<2 x ptr> splat (ptr @target), <2 x ptr> %addresses, <2 x i1> %mask)
  %loaded = call <2 x ptr> @llvm.masked.load.v2p0.p0(ptr %first, <2 x i1> %mask, <2 x ptr> zeroinitializer)
  call void @llvm.masked.store.v2p0.p0(<2 x ptr> %loaded, ptr %second, <2 x i1> %mask)
  %f = load ptr, ptr %second
  call void %f()
  ret void
}

; An `inttoptr` may also give any other address that has become an integer.
; CHECK-LABEL: function @tag_bits
; CHECK-NEXT: %f calls @target, @second{{$}}
; CHECK-NEXT: %g calls @target{{$}}
define void @tag_bits() {
  %slot = alloca i64
  %address = ptrtoint ptr @target to i64
  %tagged = or i64 %address, 1
  store i64 %tagged, ptr %slot
  %loaded = load i64, ptr %slot
  %plain = and i64 %loaded, -2
  %f = inttoptr i64 %plain to ptr
  call void %f()
  %punned = load ptr, ptr %slot
  %g = call ptr @llvm.ptrmask.p0.i64(ptr %punned, i64 -2)
  call void %g()
  ret void
}

; No edge leads from the address to this integer, as it is rebuilt by comparing.
; CHECK-LABEL: function @guessed_address
; CHECK-NEXT: %f calls @target, @second{{$}}
define void @guessed_address() {
entry:
  br label %loop
loop:
  %guess = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %guess, 1
  %is_right = icmp eq i64 %guess, ptrtoint (ptr @second to i64)
  br i1 %is_right, label %found, label %loop
found:
  %f = inttoptr i64 %guess to ptr
  call void %f()
  ret void
}

; CHECK-LABEL: function @in_a_double
; CHECK-NEXT: %f calls @target{{$}}
define void @in_a_double() {
  %from = alloca ptr
  %to = alloca ptr
  store ptr @target, ptr %from
  %bits = load double, ptr %from
  store double %bits, ptr %to
  %f = load ptr, ptr %to
  call void %f()
  ret void
}

; CHECK-LABEL: function @atomics
; CHECK-NEXT: %f calls @target, @second{{$}}
define void @atomics() {
  %slot = alloca ptr
  %old = atomicrmw xchg ptr %slot, ptr @target seq_cst
  %result = cmpxchg ptr %slot, ptr @other, ptr @second seq_cst seq_cst
  %f = extractvalue { ptr, i1 } %result, 0
  call void %f()
  ret void
}

; CHECK-LABEL: function @variadic
; CHECK-NEXT: %f calls @target{{$}}
; CHECK-NEXT: %g calls @target{{$}}
define internal void @variadic(ptr %named, ...) {
  %list = alloca { i32, i32, ptr, ptr }
  %copy = alloca { i32, i32, ptr, ptr }
  call void @llvm.va_start.p0(ptr %list)
  call void @llvm.va_copy.p0(ptr %copy, ptr %list)
  %f = va_arg ptr %list, ptr
  call void %f()
  %area_field = getelementptr i8, ptr %copy, i64 16
  %area = load ptr, ptr %area_field
  %argument = getelementptr i8, ptr %area, i64 8
  %g = load ptr, ptr %argument
  call void %g()
  ret void
}

define void @pass_varargs() {
  call void (ptr, ...) @variadic(ptr @other, ptr @target)
  ret void
}

; CHECK-LABEL: function @by_value
; CHECK-NEXT: %f calls @target, @second{{$}}
define internal void @by_value(ptr byval(ptr) %copy) {
  %f = load ptr, ptr %copy
  call void %f()
  store ptr @second, ptr %copy
  ret void
}

; CHECK-LABEL: function @pass_by_value
; CHECK: %f calls @target{{$}}
define void @pass_by_value() {
  %slot = alloca ptr
  store ptr @target, ptr %slot
  call void @by_value(ptr byval(ptr) %slot)
  %f = load ptr, ptr %slot
  call void %f()
  ret void
}

; CHECK-LABEL: function @memcpy_keeps_fields
; CHECK-NEXT: %f calls @target{{$}}
; CHECK-NEXT: %g calls @target{{$}}
define void @memcpy_keeps_fields(i64 %length) {
  %first = alloca [32 x i8]
  %second = alloca [32 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %first, ptr getelementptr (i8, ptr @rows, i64 8), i64 16, i1 false)
  %f = load ptr, ptr %first
  call void %f()
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %first, i64 %length, i1 false)
  %g = load ptr, ptr %second
  call void %g()
  ret void
}

; CHECK-LABEL: function @byte_by_byte
; CHECK-NEXT: %f calls @target{{$}}
define void @byte_by_byte() {
entry:
  %from = alloca ptr
  %to = alloca [9 x i8]
  %unaligned = getelementptr i8, ptr %to, i64 1
  store ptr @target, ptr %from
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %source = getelementptr i8, ptr %from, i64 %i
  %destination = getelementptr i8, ptr %unaligned, i64 %i
  %byte = load i8, ptr %source
  store i8 %byte, ptr %destination
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 8
  br i1 %more, label %loop, label %done
done:
  %f = load ptr, ptr %unaligned, align 1
  call void %f()
  ret void
}

@relative = internal constant i32 trunc (i64 sub (i64 ptrtoint (ptr @target to i64), i64 ptrtoint (ptr @relative to i64)) to i32)

; CHECK-LABEL: function @relative_table
; CHECK-NEXT: %f calls @target{{$}}
; CHECK-NEXT: %g calls @target{{$}}
define void @relative_table() {
  %f = call ptr @llvm.load.relative.i32(ptr @relative, i32 0)
  call void %f()
  %distance = load i32, ptr @relative
  %g = getelementptr i8, ptr @relative, i32 %distance
  call void %g()
  ret void
}
