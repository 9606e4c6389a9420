; With typed pointers a memcpy goes through a cast, and in LLVM 3.7 it has an alignment argument.
; PASSES: hlsl-hca<nested>
@source = private constant [2 x i32] [i32 5, i32 6]

define i32 @main() {
  %A = alloca [2 x i32]
  %raw = bitcast [2 x i32]* %A to i8*
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %raw, i8* bitcast ([2 x i32]* @source to i8*), i64 8, i32 4, i1 false)
  %p = getelementptr [2 x i32], [2 x i32]* %A, i32 0, i32 1
  %v = load i32, i32* %p
  ret i32 %v
}

declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i32, i1)
