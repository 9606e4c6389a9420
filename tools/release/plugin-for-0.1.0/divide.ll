; PASSES: divide-to-shift

define i32 @row(i32 %index) {
  %row = udiv i32 %index, 16
  %whole = udiv exact i32 %row, 1
  %third = udiv i32 %whole, 3
  %signed = sdiv i32 %third, 2
  ret i32 %signed
}
