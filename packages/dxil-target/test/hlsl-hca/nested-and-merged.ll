; The options go past DXC: arrays of arrays are hoisted, and equal tables share one global.
; PASSES: hlsl-hca<nested;merge>
define i32 @sum(i32 %i) {
  %A = alloca [2 x [1 x i32]]
  %B = alloca [2 x [1 x i32]]
  %a0 = getelementptr [2 x [1 x i32]], [2 x [1 x i32]]* %A, i32 0, i32 0, i32 0
  store i32 3, i32* %a0
  %a1 = getelementptr [2 x [1 x i32]], [2 x [1 x i32]]* %A, i32 0, i32 1, i32 0
  store i32 4, i32* %a1
  %b0 = getelementptr [2 x [1 x i32]], [2 x [1 x i32]]* %B, i32 0, i32 0, i32 0
  store i32 3, i32* %b0
  %b1 = getelementptr [2 x [1 x i32]], [2 x [1 x i32]]* %B, i32 0, i32 1, i32 0
  store i32 4, i32* %b1
  %a = getelementptr [2 x [1 x i32]], [2 x [1 x i32]]* %A, i32 0, i32 %i, i32 0
  %b = getelementptr [2 x [1 x i32]], [2 x [1 x i32]]* %B, i32 0, i32 %i, i32 0
  %x = load i32, i32* %a
  %y = load i32, i32* %b
  %r = add i32 %x, %y
  ret i32 %r
}

define i32 @main() {
  %r = call i32 @sum(i32 1)
  ret i32 %r
}
