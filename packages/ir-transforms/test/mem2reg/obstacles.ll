; PASSES: mem2reg
declare void @escape(i32*)
declare void @llvm.lifetime.start(i64, i8*)
declare void @llvm.lifetime.end(i64, i8*)

define i32 @markers(i32 %x) {
  %slot = alloca i32
  %bytes = bitcast i32* %slot to i8*
  call void @llvm.lifetime.start(i64 4, i8* %bytes)
  store i32 %x, i32* %slot
  %result = load i32, i32* %slot
  call void @llvm.lifetime.end(i64 4, i8* %bytes)
  ret i32 %result
}

define void @kept(i32** %out) {
  %passed = alloca i32
  %stored = alloca i32
  %volatile = alloca i32
  %punned = alloca i32
  %several = alloca i32, i32 2
  %precise = alloca float, !dx.precise !0
  call void @escape(i32* %passed)
  store i32* %stored, i32** %out
  store volatile i32 1, i32* %volatile
  %float = bitcast i32* %punned to float*
  store float 1.000000e+00, float* %float
  store i32 1, i32* %several
  store float 1.000000e+00, float* %precise
  ret void
}

!0 = !{i32 1}
