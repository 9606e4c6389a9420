; PASSES: swap-calls
; ERROR: event 1 was a call of @lock, and is now a call of @work

declare void @lock()
declare void @work()

define void @f() {
  call void @lock()
  call void @work()
  ret void
}
