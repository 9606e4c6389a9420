; An array that is never written, one too large to spell out, a part of a vector, and arrays that need an option.
; PASSES: hlsl-hca
define void @f() {
entry:
  %unwritten = alloca [2 x i32]
  %vast = alloca [4000000000 x i32]
  %lanes = alloca [1 x <2 x i32>]
  %grid = alloca [1 x [1 x i32]]
  %cleared = alloca [2 x i32]
  call void @llvm.lifetime.start.p0(ptr %unwritten)
  store i32 1, ptr %vast
  store i32 1, ptr %lanes
  store i32 1, ptr %grid
  call void @llvm.memset.p0.i64(ptr %cleared, i8 0, i64 8, i1 false)
  br label %later
later:
  %late = alloca [1 x i32]
  store i32 1, ptr %late
  ret void
}

declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
