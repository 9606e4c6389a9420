; Block writes that an initializer cannot stand for. The load from %padded sees the bytes between two fields.
; PASSES: hlsl-hca<nested>
@mutable = global [2 x i32] [i32 1, i32 2]
@replaceable = weak constant [2 x i32] [i32 1, i32 2]

define i32 @f(i64 %n, i8 %byte) {
  %padded = alloca [1 x { i8, i32 }]
  %partial = alloca [2 x i32]
  %changing = alloca [2 x i32]
  %linked = alloca [2 x i32]
  %loud = alloca [2 x i32]
  %open = alloca [2 x i32]
  %varying = alloca [2 x i32]
  %overwritten = alloca [2 x i32]
  call void @llvm.memset.p0.i64(ptr %padded, i8 7, i64 8, i1 false)
  call void @llvm.memset.p0.i64(ptr %partial, i8 7, i64 6, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %changing, ptr @mutable, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %linked, ptr @replaceable, i64 8, i1 false)
  call void @llvm.memset.p0.i64(ptr %loud, i8 0, i64 8, i1 true)
  %length = and i64 %n, 4
  call void @llvm.memset.p0.i64(ptr %open, i8 0, i64 %length, i1 false)
  call void @llvm.memset.p0.i64(ptr %varying, i8 %byte, i64 8, i1 false)
  call void @llvm.memset.p0.i64(ptr %overwritten, i8 0, i64 8, i1 false)
  store i32 1, ptr %overwritten
  %v = load i32, ptr %padded
  ret i32 %v
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
