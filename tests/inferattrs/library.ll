; RUN: llume-opt -S -passes=inferattrs %s | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"

; CHECK: declare noalias noundef ptr @calloc(i64 noundef, i64 noundef) [[CALLOC:#[0-9]+]]
declare ptr @calloc(i64, i64)
; CHECK: declare void @free(ptr allocptr noundef captures(none)) [[FREE:#[0-9]+]]
declare void @free(ptr)
; CHECK: declare ptr @strchr(ptr readonly captures(ret: address, provenance), i32) [[SCANS:#[0-9]+]]
declare ptr @strchr(ptr, i32)
; The string is captured through the end pointer.
; CHECK: declare i64 @strtol(ptr readonly, ptr writeonly captures(none), i32) [[PARSES:#[0-9]+]]
declare i64 @strtol(ptr, ptr, i32)
; CHECK: declare float @logf(float) [[ERRNO:#[0-9]+]]
declare float @logf(float)
; What is already promised stays promised.
; CHECK: declare double @sin(double) [[PURE:#[0-9]+]]
declare double @sin(double) memory(none)
; A cancelled thread unwinds out of it.
; CHECK: declare noundef i64 @read(i32 noundef, ptr noundef captures(none), i64 noundef) [[CANCELLED:#[0-9]+]]
declare i64 @read(i32, ptr, i64)

; These are not the library's functions.
; CHECK: declare double @cosf(double){{$}}
declare double @cosf(double)
; CHECK: declare i32 @printf(ptr){{$}}
declare i32 @printf(ptr)
; CHECK: declare fastcc i64 @strlen(ptr){{$}}
declare fastcc i64 @strlen(ptr)
; CHECK: declare void @memset_pattern16(ptr, ptr, i64){{$}}
declare void @memset_pattern16(ptr, ptr, i64)
; CHECK: declare ptr @malloc(i64){{$}}
declare ptr @malloc(i64)
; CHECK: define i32 @abs(i32 %x) {
define i32 @abs(i32 %x) {
  %block = call ptr @malloc(i64 1) nobuiltin
  ret i32 %x
}

; CHECK-DAG: [[CALLOC]] = { mustprogress nofree nounwind willreturn allockind("alloc,zeroed") allocsize(0,1) memory(inaccessiblemem: readwrite, errnomem: write) "alloc-family"="malloc" }
; CHECK-DAG: [[FREE]] = { mustprogress nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite) "alloc-family"="malloc" }
; CHECK-DAG: [[SCANS]] = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: read) }
; CHECK-DAG: [[PARSES]] = { {{.*}} memory(read, argmem: readwrite, errnomem: readwrite) }
; CHECK-DAG: [[ERRNO]] = { mustprogress nocallback nofree nosync nounwind willreturn memory(errnomem: write) }
; CHECK-DAG: [[PURE]] = { {{.*}} memory(none) }
; CHECK-DAG: [[CANCELLED]] = { nofree }
