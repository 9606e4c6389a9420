; The call gives way to the body of @twice.

define internal i32 @twice(i32 %x) {
  %sum = add i32 %x, %x
  ret i32 %sum
}

define i32 @odd(i32 %n) {
  %even = call i32 @twice(i32 %n)
  %odd = or i32 %even, 1
  ret i32 %odd
}
