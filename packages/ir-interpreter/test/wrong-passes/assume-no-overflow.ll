; PASSES: assume-no-overflow
; ERROR: it returned i32 -2147483648, and now returns i32 poison

define i32 @f(i32 %x) {
  %r = add i32 %x, 1
  ret i32 %r
}
