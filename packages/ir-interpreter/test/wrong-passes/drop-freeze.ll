; PASSES: drop-freeze
; ERROR: %x = poison

define i32 @f(i32 %x, ptr %unused) {
  %r = freeze i32 %x
  ret i32 %r
}
