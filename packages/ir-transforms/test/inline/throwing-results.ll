; PASSES: inline

declare i32 @may_throw(i32)
declare i32 @personality(...)

define internal i32 @forward(i32 %x) {
  %r = call i32 @may_throw(i32 %x)
  ret i32 %r
}

define internal i32 @either(i1 %c) {
entry:
  br i1 %c, label %yes, label %no

yes:
  %r = call i32 @may_throw(i32 1)
  ret i32 %r

no:
  %s = call i32 @may_throw(i32 2)
  ret i32 0
}

define i32 @f(i1 %c) personality ptr @personality {
entry:
  %a = invoke i32 @either(i1 %c) to label %next unwind label %pad

next:
  %b = invoke i32 @forward(i32 %a) to label %done unwind label %pad

done:
  ret i32 %b

pad:
  %e = landingpad { ptr, i32 } cleanup
  ret i32 -1
}
