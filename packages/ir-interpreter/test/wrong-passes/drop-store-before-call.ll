; PASSES: drop-store-before-call
; ERROR: at event 1 (a call of @unknown), %p+0 held the bytes 64 00 00 00

declare void @unknown()

define void @f(ptr %p) {
  store i32 100, ptr %p
  call void @unknown()
  store i32 2, ptr %p
  ret void
}
