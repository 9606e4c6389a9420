; A catchswitch block holds only phis, so nothing can be rebuilt or taken apart there.
; PASSES: GenXAggregatePseudoLowering
define void @f(ptr %p, [1 x i32] %a) personality ptr @personality {
entry:
  invoke void @work() to label %exit unwind label %dispatch
dispatch:
  %held = phi [1 x i32] [ %a, %entry ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %fixed = phi [1 x i32] [ [i32 1], %dispatch ]
  %pad = catchpad within %switch []
  store [1 x i32] %held, ptr %p
  catchret from %pad to label %exit
exit:
  ret void
}

declare void @work()
declare i32 @personality(...)
