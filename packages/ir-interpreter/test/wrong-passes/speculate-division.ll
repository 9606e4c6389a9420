; PASSES: speculate-division
; ERROR: undefined behavior: a division by zero

define i32 @f(i32 %x, i32 %y) {
entry:
  %safe = icmp ne i32 %y, 0
  br i1 %safe, label %divide, label %skip
divide:
  %r = udiv i32 %x, %y
  ret i32 %r
skip:
  ret i32 0
}
