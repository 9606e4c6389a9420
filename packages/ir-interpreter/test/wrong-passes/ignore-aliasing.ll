; PASSES: ignore-aliasing
; ERROR: %q = %p+0

define i32 @f(ptr %p, ptr %q) {
  store i32 100, ptr %p
  %r = load i32, ptr %q
  ret i32 %r
}
