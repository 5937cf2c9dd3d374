; RUN: not llume-run %s 2>&1 | FileCheck %s
; CHECK: llume-run: error: {{.*}}no-main.ll does not define @main

declare i32 @main()
