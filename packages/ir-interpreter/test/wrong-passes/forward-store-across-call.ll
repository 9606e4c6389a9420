; PASSES: forward-store-across-call
; ERROR: and now returns i32 100

@g = global i32 0

declare void @unknown()

define i32 @f() {
  store i32 100, ptr @g
  call void @unknown()
  %r = load i32, ptr @g
  ret i32 %r
}
