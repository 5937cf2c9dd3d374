; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; The search for a handler passes frames that only clean up, so the `invoke` above them must stay.

declare void @throw()
declare void @exit(i32) noreturn nounwind
declare i32 @__gxx_personality_v0(...)
declare i32 @__CxxFrameHandler3(...)

define internal void @funclet_cleanup() personality ptr @__CxxFrameHandler3 {
  invoke void @throw() to label %done unwind label %cleanup
done:
  ret void
cleanup:
  %pad = cleanuppad within none []
  call void @exit(i32 0) [ "funclet"(token %pad) ]
  unreachable
}

; CHECK-LABEL: define {{.*}}@above_funclet(
; CHECK: invoke void @funclet_cleanup(
define i32 @above_funclet() personality ptr @__CxxFrameHandler3 {
  invoke void @funclet_cleanup() to label %done unwind label %dispatch
done:
  ret i32 0
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %pad to label %done
}

define internal void @catches_all() personality ptr @__gxx_personality_v0 {
  invoke void @throw() to label %done unwind label %catch
done:
  ret void
catch:
  landingpad { ptr, i32 } catch ptr null
  ret void
}

; CHECK-LABEL: define {{.*}}@above_catch(
; CHECK: call void @catches_all(
define i32 @above_catch() personality ptr @__gxx_personality_v0 {
  invoke void @catches_all() to label %done unwind label %catch
done:
  ret i32 0
catch:
  landingpad { ptr, i32 } catch ptr null
  ret i32 1
}
