; RUN: llume-opt -disable-output -passes=instsimplify,deadargelim -pass-remarks-missed=instsimplify %s 2>&1 | FileCheck %s
; A remark of an earlier pass still names the right parameter after another has gone.

; CHECK: could not drop a freeze
; CHECK: because {{.*}}%second
define internal i32 @callee(i32 %first, i32 %second) {
  %frozen = freeze i32 %second
  ret i32 %frozen
}

define i32 @caller(i32 %x) {
  %result = call i32 @callee(i32 1, i32 %x)
  ret i32 %result
}
