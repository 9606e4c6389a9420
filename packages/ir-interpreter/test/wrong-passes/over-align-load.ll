; PASSES: over-align-load
; ERROR: a load of 4 bytes at %p+0 is misaligned: it claims align 16

define i32 @f(i32* %p) {
  %r = load i32, i32* %p, align 4
  ret i32 %r
}
