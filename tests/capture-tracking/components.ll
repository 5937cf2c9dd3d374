; RUN: llume-opt -disable-output -passes='print<capture-tracking>' %s 2>&1 | FileCheck %s
; What each kind of use lets out.
@global = global ptr null

declare void @keep(ptr)
declare void @lend(ptr captures(none))
declare void @look(ptr captures(address, read_provenance))
declare void @silent(ptr) nounwind willreturn memory(read)
declare void @may_throw(ptr) willreturn memory(read)
declare ptr @find(ptr captures(ret: address, provenance))

; CHECK: function @accesses
; CHECK-NEXT: %plain: none
; CHECK-NEXT: %volatile: address, provenance (volatile-access)
; CHECK-NEXT: earliest escape: %byte = load volatile i8, ptr %volatile, align 1
; CHECK-NEXT: %stored: address, provenance (stored-to-global @global)
; CHECK-NEXT: earliest escape: store ptr %stored, ptr @global, align 8
; CHECK-NEXT: %tagged: address (stored %plain)
; CHECK-NEXT: %expected: address (compared)
; CHECK-NEXT: %new: address, provenance (stored %plain)
; CHECK-NEXT: earliest escape: %pair = cmpxchg ptr %plain, ptr %expected, ptr %new seq_cst seq_cst, align 8
define void @accesses(ptr %plain, ptr %volatile, ptr %stored, ptr %tagged, ptr %expected, ptr %new) {
  store i8 0, ptr %plain
  %byte = load volatile i8, ptr %volatile
  store ptr %stored, ptr @global
  store ptr %tagged, ptr %plain, !captures !{!"address"}
  %pair = cmpxchg ptr %plain, ptr %expected, ptr %new seq_cst seq_cst
  ret void
}

; `p + x == null` is `p == -x`, unless the offset stays in bounds.
; CHECK-NEXT: function @addresses
; CHECK-NEXT: %tested: address_is_null (compared)
; CHECK-NEXT: observed by %is.null (same)
; CHECK-NEXT: %inside: address_is_null (compared)
; CHECK-NEXT: observed by %field.is.null (inbounds)
; CHECK-NEXT: %anywhere: address (compared)
; CHECK-NEXT: observed by %far.is.null (offset)
; CHECK-NEXT: %ordered: address (compared)
; CHECK-NEXT: %address: address (converted-to-integer)
; CHECK-NEXT: %integer: address, provenance (converted-to-integer)
; CHECK-NEXT: earliest escape: %exposed = ptrtoint ptr %integer to i64
define void @addresses(ptr %tested, ptr %inside, ptr %anywhere, ptr %ordered, ptr %address, ptr %integer, i64 %x) {
  %is.null = icmp eq ptr %tested, null
  %field = getelementptr inbounds i8, ptr %inside, i64 %x
  %field.is.null = icmp eq ptr null, %field
  %far = getelementptr i8, ptr %anywhere, i64 %x
  %far.is.null = icmp eq ptr %far, null
  %below = icmp slt ptr %ordered, null
  %bits = ptrtoaddr ptr %address to i64
  %exposed = ptrtoint ptr %integer to i64
  ret void
}

; CHECK-NEXT: function @calls
; CHECK-NEXT: %kept: address, provenance (passed-to-call @keep)
; CHECK-NEXT: earliest escape: call void @keep(ptr %kept)
; CHECK-NEXT: %lent: none
; CHECK-NEXT: %looked: address, read_provenance (passed-to-call @look)
; CHECK-NEXT: earliest escape: call void @look(ptr %looked)
; CHECK-NEXT: %unheard: none
; CHECK-NEXT: %thrown: address, provenance (passed-to-call @may_throw)
; CHECK-NEXT: earliest escape: call void @may_throw(ptr %thrown)
; CHECK-NEXT: %copied: none
; CHECK-NEXT: %called: none
; CHECK-NEXT: %deopt: none
; CHECK-NEXT: %bundled: address, provenance (in-operand-bundle %bundled)
; CHECK-NEXT: earliest escape: call void %called() [ "deopt"(ptr %deopt), "other"(ptr %bundled) ]
define void @calls(ptr %kept, ptr %lent, ptr %looked, ptr %unheard, ptr %thrown, ptr %copied, ptr %called, ptr %deopt, ptr %bundled) {
  call void @keep(ptr %kept)
  call void @lend(ptr %lent)
  call void @look(ptr %looked)
  call void @silent(ptr %unheard)
  call void @may_throw(ptr %thrown)
  call void @keep(ptr byval(i64) %copied)
  call void %called() [ "deopt"(ptr %deopt), "other"(ptr %bundled) ]
  ret void
}

; CHECK-NEXT: function @results
; CHECK-NEXT: %used: none
; CHECK-NEXT: %passed.on: address, provenance (handed-back %passed.on <- stored-to-global @global)
; CHECK-NEXT: earliest escape: store ptr %second, ptr @global, align 8
; CHECK-NEXT: %returned: none; returned: address, provenance (returned)
; CHECK-NEXT: %length.only: none
define { ptr, i64 } @results(ptr %used, ptr %passed.on, ptr %returned, ptr %length.only) {
  %first = call ptr @find(ptr %used)
  store i8 0, ptr %first
  %second = call ptr @find(ptr %passed.on)
  store ptr %second, ptr @global
  %slice = insertvalue { ptr, i64 } poison, ptr %returned, 0
  %other = insertvalue { ptr, i64 } { ptr null, i64 1 }, ptr %length.only, 0
  %length = extractvalue { ptr, i64 } %other, 1
  ret { ptr, i64 } %slice
}

; The escape is found through a cycle of phis, against the order of the text.
; CHECK-NEXT: function @cycle
; CHECK-NEXT: %first: address, provenance (passed-to-call @keep)
; CHECK-NEXT: earliest escape: call void @keep(ptr %a)
; CHECK-NEXT: not yet at the end of: %entry
; CHECK-NEXT: %second: address, provenance (passed-to-call @keep)
; CHECK-NEXT: earliest escape: call void @keep(ptr %a)
; CHECK-NEXT: not yet at the end of: %entry
define void @cycle(ptr %first, ptr %second, i1 %c) {
entry:
  br label %loop
loop:
  %a = phi ptr [ %first, %entry ], [ %b, %loop ]
  %b = phi ptr [ %second, %entry ], [ %b, %loop ]
  call void @keep(ptr %a)
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-NEXT: function @compares
; CHECK-NEXT: %other: address (compared)
; CHECK-NEXT: observed by %itself (same)
; CHECK-NEXT: observed by %offset (same)
; CHECK-NEXT: observed by %mixed (choice)
; CHECK-NEXT: %slot: address (compared)
; CHECK-NEXT: observed by %itself (same)
; CHECK-NEXT: observed by %offset (inbounds)
; CHECK-NEXT: observed by %mixed (choice)
define void @compares(ptr %other, i1 %c) {
  %slot = alloca [2 x i8]
  %second = getelementptr inbounds i8, ptr %slot, i64 1
  %either = select i1 %c, ptr %slot, ptr %other
  %itself = icmp eq ptr %slot, %other
  %offset = icmp ne ptr %other, %second
  %mixed = icmp eq ptr %either, @global
  ret void
}
