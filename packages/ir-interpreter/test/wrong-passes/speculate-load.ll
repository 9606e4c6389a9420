; PASSES: speculate-load
; ERROR: is out of bounds: %p need only have bytes 0 up to 0

define i32 @f(i1 %safe, ptr nonnull %p) {
entry:
  br i1 %safe, label %read, label %skip
read:
  %r = load i32, ptr %p, align 1
  ret i32 %r
skip:
  ret i32 0
}
