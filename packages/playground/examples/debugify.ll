; Each instruction gets a made-up line, and each value a variable.

define i32 @next(i32 %x) {
  %sum = add i32 %x, 1
  ret i32 %sum
}
