define i32 @scale(i32 %x) {
  %y = mul i32 %x, 8
  ret i32 %y
}
