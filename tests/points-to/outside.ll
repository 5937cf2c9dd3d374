; RUN: llume-opt -disable-output -passes='print<callgraph>' %s 2>&1 | FileCheck %s
; What code outside the module can reach is open, and the rest stays closed.
; CHECK: called from outside: @handed_out, @in_escaped_slot, @named_in_assembly, @from_argument,
declare ptr @dlsym(ptr, ptr)
declare void @unknown(ptr)
declare i64 @unknown_number()
declare i64 @read(i32, ptr, i64)
declare i32 @link(ptr, ptr)

@exported = global ptr null
@in_section = internal global ptr null, section "hooks"
@listed = internal global ptr null
@set_by_host = internal externally_initialized global ptr null
@replaceable = weak constant ptr null
@private_table = internal constant [2 x ptr] [ptr @target, ptr @target]
@llvm.used = appending global [1 x ptr] [ptr @listed], section "llvm.metadata"
@resolved = ifunc void (), ptr @resolver

define internal void @target() { ret void }

; CHECK-LABEL: function @handed_out
; CHECK-NEXT: %f calls unknown code
define internal void @handed_out(ptr %f) {
  call void %f()
  ret void
}

define internal void @in_escaped_slot() { ret void }
define internal void @named_in_assembly() { ret void }

; CHECK-LABEL: function @from_argument
; CHECK-NEXT: %f calls unknown code
; CHECK-NEXT: %either calls @target, unknown code
define void @from_argument(i1 %which) {
  %f = call ptr asm "", "=r"()
  call void %f()
  %either = select i1 %which, ptr @target, ptr inttoptr (i64 65536 to ptr)
  call void %either()
  ret void
}

; CHECK-LABEL: function @from_functions
; CHECK: %symbol calls unknown code
; CHECK-NEXT: %number calls unknown code
; CHECK-NEXT: %stored calls unknown code
; CHECK-NEXT: %input calls unknown code
; CHECK-NEXT: %linked calls unknown code
; CHECK-NEXT: %picked calls unknown code
; CHECK-NEXT: @resolved calls unknown code
define void @from_functions() {
  %slot = alloca ptr
  %buffer = alloca ptr
  %node = alloca ptr
  %symbol = call ptr @dlsym(ptr null, ptr null)
  call void %symbol()
  %bits = call i64 @unknown_number()
  %number = inttoptr i64 %bits to ptr
  call void %number()
  store ptr @in_escaped_slot, ptr %slot
  call void @unknown(ptr %slot)
  %stored = load ptr, ptr %slot
  call void %stored()
  call i64 @read(i32 0, ptr %buffer, i64 8)
  %input = load ptr, ptr %buffer
  call void %input()
  call i32 @link(ptr %node, ptr null)
  %linked = load ptr, ptr %node
  call void %linked()
  %picked = call ptr @pick()
  call void %picked()
  call void @resolved()
  call void @unknown(ptr @handed_out)
  call void asm sideeffect "call named_in_assembly", ""()
  ret void
}

define linkonce_odr ptr @pick() { ret ptr null }
define internal ptr @resolver() { ret ptr null }

; CHECK-LABEL: function @from_variables
; CHECK-NEXT: %a calls unknown code
; CHECK-NEXT: %b calls unknown code
; CHECK-NEXT: %c calls unknown code
; CHECK-NEXT: %d calls unknown code
; CHECK-NEXT: %e calls unknown code
define void @from_variables() {
  %a = load ptr, ptr @exported
  call void %a()
  %b = load ptr, ptr @in_section
  call void %b()
  %c = load ptr, ptr @listed
  call void %c()
  %d = load ptr, ptr @set_by_host
  call void %d()
  %e = load ptr, ptr @replaceable
  call void %e()
  ret void
}

; CHECK-LABEL: function @generated_code
; CHECK: %code calls unknown code
define void @generated_code() {
  %code = alloca [16 x i8]
  call void @unknown(ptr %code)
  call void %code()
  ret void
}

; CHECK-LABEL: function @unknown_index
; CHECK: %f calls @target{{$}}
define void @unknown_index() {
  %i = call i64 @unknown_number()
  %entry = getelementptr ptr, ptr @private_table, i64 %i
  %f = load ptr, ptr %entry
  call void %f()
  ret void
}

; CHECK-LABEL: function @code_at_null
; CHECK-NEXT: %f calls @target, unknown code
define void @code_at_null(i1 %which) null_pointer_is_valid {
  %f = select i1 %which, ptr @target, ptr null
  call void %f()
  ret void
}

; CHECK-LABEL: function @offset_from_null
; CHECK-NEXT: %f calls @target, unknown code
define internal void @offset_from_null(ptr %base, i64 %index, i1 %c) {
  %computed = getelementptr i16, ptr %base, i64 %index
  %f = select i1 %c, ptr %computed, ptr @target
  call void %f()
  ret void
}

define void @passes_null(i64 %index, i1 %c) {
  call void @offset_from_null(ptr null, i64 %index, i1 %c)
  ret void
}
