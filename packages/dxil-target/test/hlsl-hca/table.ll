; The plain case: constant stores, one gap, a load at a run-time index.
; PASSES: hlsl-hca
define i32 @pick(i32 %i) {
entry:
  %A = alloca [4 x i32], align 4
  %p0 = getelementptr inbounds [4 x i32], [4 x i32]* %A, i32 0, i32 0
  store i32 10, i32* %p0, align 4
  %p1 = getelementptr inbounds i32, i32* %p0, i32 1
  store i32 20, i32* %p1, align 4
  %p3 = getelementptr inbounds i32, i32* %p1, i32 2
  store i32 40, i32* %p3, align 4
  %p = getelementptr inbounds [4 x i32], [4 x i32]* %A, i32 0, i32 %i
  %v = load i32, i32* %p, align 4
  ret i32 %v
}

define i32 @main() {
  %r = call i32 @pick(i32 3)
  ret i32 %r
}
