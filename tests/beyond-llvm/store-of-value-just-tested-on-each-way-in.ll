; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; Both ways into %clear have just read zero from the word, with no write or call since.
; Storing zero there changes nothing.
; CHECK-LABEL: define {{.*}}@settle(
; CHECK-NOT: store
; CHECK-LABEL: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@word = global i32 3

define weak void @wait() {
  store i32 0, ptr @word
  ret void
}

define void @settle(ptr %state) {
entry:
  %first = load i32, ptr %state
  %idle = icmp eq i32 %first, 0
  br i1 %idle, label %clear, label %retry
retry:
  call void @wait()
  %second = load i32, ptr %state
  %idle.now = icmp eq i32 %second, 0
  br i1 %idle.now, label %clear, label %done
clear:
  store i32 0, ptr %state
  br label %done
done:
  ret void
}

define i32 @main() {
  call void @settle(ptr @word)
  %got = load i32, ptr @word
  %bad = icmp ne i32 %got, 0
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
