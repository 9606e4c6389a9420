; In DXIL's layout an i8 and a half each take four bytes of an array, so a step of one i8 is a step of one element.
; PASSES: hlsl-hca
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"

define half @pick(i32 %i) {
  %bytes = alloca [3 x i8], align 4
  %halves = alloca [2 x half], align 2
  %b0 = getelementptr [3 x i8], [3 x i8]* %bytes, i32 0, i32 0
  %b2 = getelementptr i8, i8* %b0, i32 2
  store i8 0, i8* %b0
  store i8 1, i8* %b2
  %h1 = getelementptr [2 x half], [2 x half]* %halves, i32 0, i32 1
  store half 0xH3C00, half* %h1, align 2
  %b = getelementptr i8, i8* %b0, i32 %i
  %index = load i8, i8* %b
  %h = getelementptr [2 x half], [2 x half]* %halves, i32 0, i8 %index
  %v = load half, half* %h, align 2
  ret half %v
}
