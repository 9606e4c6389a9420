; PASSES: fold-store-across-call
; ERROR: it returned i32 1, and now returns i32 9

@g = internal global i32 undef

define internal void @scribble() {
  store i32 9, ptr @g
  ret void
}

define i32 @main() {
  call void @scribble()
  store i32 1, ptr @g
  %r = load i32, ptr @g
  ret i32 %r
}
