; The result is taken apart in the normal destination only if that has no phi and no other way in.
; PASSES: GenXAggregatePseudoLowering
declare { i32 } @make()
declare i32 @personality(...)

define void @phi_first(ptr %p) personality ptr @personality {
entry:
  %made = invoke { i32 } @make() to label %next unwind label %pad
next:
  %same = phi { i32 } [ %made, %entry ]
  store { i32 } %same, ptr %p
  ret void
pad:
  %caught = landingpad { ptr, i32 } cleanup
  ret void
}

define void @entered_again(ptr %p, i1 %c) personality ptr @personality {
entry:
  %made = invoke { i32 } @make() to label %next unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  ret void
next:
  store { i32 } %made, ptr %p
  br i1 %c, label %out, label %next
out:
  ret void
}
