; Names stay unique across functions. A shared table gets the largest alignment that any of its arrays had.
; PASSES: hlsl-hca
; PASSES: hlsl-hca<merge>
define i32 @first() {
  %A = alloca [1 x i32]
  store i32 7, ptr %A
  %v = load i32, ptr %A
  ret i32 %v
}

define i32 @second() {
  %A = alloca [1 x i32], align 32
  %1 = alloca [1 x i32]
  store i32 7, ptr %A
  store i32 8, ptr %1
  %v = load i32, ptr %A, align 32
  ret i32 %v
}
