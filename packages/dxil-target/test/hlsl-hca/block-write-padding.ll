; A block write may cover padding as long as no load can see it, whatever the indices are.
; PASSES: hlsl-hca<nested>
%pair = type { i8, i32 }
@rows = constant [3 x %pair] [%pair { i8 1, i32 2 }, %pair { i8 3, i32 4 }, %pair { i8 5, i32 6 }]

define i32 @fields(i32 %i) {
  %zeroed = alloca [2 x %pair]
  %copied = alloca [2 x %pair]
  %points = alloca [2 x <3 x i32>]
  call void @llvm.memset.p0.i64(ptr %zeroed, i8 0, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %copied, ptr getelementptr (%pair, ptr @rows, i32 1), i64 16, i1 false)
  call void @llvm.memset.p0.i64(ptr %points, i8 1, i64 32, i1 false)
  %field = getelementptr [2 x %pair], ptr %zeroed, i32 0, i32 %i, i32 1
  %a = load i32, ptr %field
  %row = getelementptr %pair, ptr %copied, i32 %i
  %second = getelementptr i8, ptr %row, i32 4
  %b = load i32, ptr %second
  %point = getelementptr <3 x i32>, ptr %points, i32 %i
  %c = load <3 x i32>, ptr %point
  %sum = add i32 %a, %b
  ret i32 %sum
}

define void @padding(i32 %i, i64 %wide) {
  %words = alloca [2 x %pair]
  %wraps = alloca [2 x { i8, i32, i32 }]
  %cut = alloca [2 x %pair]
  %beyond = alloca [2 x %pair]
  call void @llvm.memset.p0.i64(ptr %words, i8 7, i64 16, i1 false)
  %word = getelementptr inbounds i32, ptr %words, i32 %i
  %a = load i32, ptr %word
  call void @llvm.memset.p0.i64(ptr %wraps, i8 7, i64 24, i1 false)
  %field = getelementptr { i8, i32, i32 }, ptr %wraps, i64 %wide, i32 1
  %b = load i32, ptr %field
  %middle = getelementptr i8, ptr %cut, i32 6
  call void @llvm.memset.p0.i64(ptr %middle, i8 7, i64 10, i1 false)
  call void @llvm.memset.p0.i64(ptr %beyond, i8 7, i64 17, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
