; RUN: llume-opt -S -passes=called-value-propagation %s | FileCheck %s
; RUN: llume-opt -disable-output -passes=called-value-propagation -pass-remarks-output=- %s | FileCheck %s --check-prefix=REMARK
; RUN: llume-opt -disable-output -passes='print<callgraph-dot>' %s 2>&1 | FileCheck %s --check-prefix=DOT
@hook = internal global ptr null

define internal void @a() { ret void }
define internal void @"b\22"() { ret void }

; CHECK-LABEL: define void @calls(
; CHECK: call void %closed(), !callees ![[BOTH:[0-9]+]]
; CHECK-NEXT: call void %open(){{$}}
; CHECK: call void %never(), !callees ![[NONE:[0-9]+]]
; CHECK: ![[BOTH]] = !{ptr @a, ptr @"b\22"}
; CHECK: ![[NONE]] = !{}
; REMARK: --- !Missed
; REMARK: may come from code outside the module
; DOT: digraph calls {
; DOT: [[B:f[0-9]+]] [label="@\"b\\22\""];
; DOT: outside -> [[CALLS:f[0-9]+]];
; DOT: [[CALLS]] -> [[B]] [style=dashed];
; DOT: [[CALLS]] -> outside [style=dashed];
define void @calls(i1 %which, ptr %open) {
  %closed = select i1 %which, ptr @a, ptr @"b\22"
  call void %closed()
  call void %open()
  %never = load ptr, ptr @hook
  call void %never()
  ret void
}
