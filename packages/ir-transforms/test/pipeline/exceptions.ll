; PASSES: mem2reg,instsimplify,simplifycfg,dce
; NO-VALIDATE: the interpreter does not unwind
declare i32 @may_throw()
declare void @use(i32)
declare i32 @__gxx_personality_v0(...)
declare i32 @__CxxFrameHandler3(...)

define i32 @landing_pads() personality ptr @__gxx_personality_v0 {
entry:
  %state = alloca i32
  store i32 0, ptr %state
  %first = invoke i32 @may_throw() to label %next unwind label %pad
next:
  store i32 %first, ptr %state
  %second = invoke i32 @may_throw() to label %done unwind label %pad
done:
  store i32 %second, ptr %state
  br label %exit
dead:
  %third = invoke i32 @may_throw() to label %exit unwind label %pad
pad:
  %unused = landingpad { ptr, i32 } cleanup
  br label %exit
exit:
  %result = load i32, ptr %state
  ret i32 %result
}

define void @funclets() personality ptr @__CxxFrameHandler3 {
entry:
  %state = alloca i32
  store i32 1, ptr %state
  %first = invoke i32 @may_throw() to label %next unwind label %dispatch
next:
  store i32 2, ptr %state
  %second = invoke i32 @may_throw() to label %exit unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  br i1 true, label %handle, label %never
never:
  catchret from %catch to label %exit
handle:
  %seen = load i32, ptr %state
  call void @use(i32 %seen) [ "funclet"(token %catch) ]
  catchret from %catch to label %caught
caught:
  br label %exit
cleanup:
  %unused = cleanuppad within none []
  unreachable
exit:
  ret void
}
