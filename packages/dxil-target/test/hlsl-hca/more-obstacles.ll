; PASSES: hlsl-hca<nested>
; NO-VALIDATE: some of these types cannot be run
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @types() {
  %struct = alloca { i32 }
  store i32 1, ptr %struct
  %handles = alloca [1 x target("image")]
  store target("image") poison, ptr %handles
  %scalable = alloca [1 x <vscale x 1 x i32>]
  store <vscale x 1 x i32> zeroinitializer, ptr %scalable
  %vast = alloca [1 x <100000000 x i32>]
  call void @llvm.memset.p0.i64(ptr %vast, i8 1, i64 400000000, i1 false)
  ret void
}

define void @blocks(ptr %out, i32 %i) {
  %copied = alloca [2 x i32]
  store i32 1, ptr %copied
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %copied, i64 4, i1 false)
  %anywhere = alloca [2 x i32]
  %p = getelementptr i32, ptr %anywhere, i32 %i
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)
  ret void
}
