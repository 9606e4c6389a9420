; A byte store changes part of an element. Hoisted or not, the result is 9.
; PASSES: hlsl-hca
define i32 @main() {
  %A = alloca [2 x i32]
  store i32 0, ptr %A
  %p = getelementptr i8, ptr %A, i64 1
  store i8 9, ptr %p
  %v = load i32, ptr %A
  %r = lshr i32 %v, 8
  ret i32 %r
}
