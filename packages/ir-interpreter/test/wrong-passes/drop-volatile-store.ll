; PASSES: drop-volatile-store
; ERROR: event 1 was a volatile store of i32 at local memory, and is now the return

define void @f(i32 %x) {
  %slot = alloca i32
  store volatile i32 %x, ptr %slot
  ret void
}
