; Elements are reached through GEPs of GEPs, one with a negative step; offsets add up signed.
; %table hoists to the constant [10, 20, 30, 40] and all four stores go. main returns 20.
; PASSES: hlsl-hca
define internal i32 @lookup(i32 %i) {
  %table = alloca [4 x i32]
  %p2 = getelementptr [4 x i32], ptr %table, i32 0, i32 2
  %p3 = getelementptr i32, ptr %p2, i32 1
  %p1 = getelementptr i32, ptr %p3, i32 -2
  %p0 = getelementptr i32, ptr %p1, i64 -1
  store i32 30, ptr %p2
  store i32 40, ptr %p3
  store i32 20, ptr %p1
  store i32 10, ptr %p0
  %at = getelementptr i32, ptr %p0, i32 %i
  %v = load i32, ptr %at
  ret i32 %v
}

define i32 @main() {
  %v = call i32 @lookup(i32 1)
  ret i32 %v
}
