; The second load and the second sum repeat the first.

define i32 @square(ptr %p, i32 %x) {
  %a = load i32, ptr %p
  %b = load i32, ptr %p
  %left = add i32 %a, %x
  %right = add i32 %b, %x
  %product = mul i32 %left, %right
  ret i32 %product
}
