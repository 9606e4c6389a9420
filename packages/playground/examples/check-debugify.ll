; check-debugify reports the lines and variables that the passes after debugify lost.

define i32 @same(i32 %x) {
  %unused = mul i32 %x, %x
  ret i32 %x
}
