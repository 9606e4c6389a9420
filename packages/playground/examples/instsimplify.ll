; Instructions give way to constants, or to values that exist.

define i32 @offset(i32 %x) {
  %six = mul i32 2, 3
  %same = or i32 %x, 0
  %sum = add i32 %same, %six
  ret i32 %sum
}
