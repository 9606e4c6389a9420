; Under `nested`, memcpy and memset count as stores of the elements that they cover.
; PASSES: hlsl-hca<nested>
@pairs = private constant [2 x { i8, i32 }] [{ i8, i32 } { i8 1, i32 2 }, { i8, i32 } { i8 3, i32 4 }]
@text = private constant [8 x i8] c"\01\00\02\00\03\00\04\00"

define i32 @main() {
  %whole = alloca [2 x { i8, i32 }]
  %parts = alloca [5 x i16]
  %stored = alloca [2 x { float, ptr }]
  call void @llvm.memcpy.p0.p0.i64(ptr %whole, ptr @pairs, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %parts, ptr getelementptr (i8, ptr @text, i64 2), i64 4, i1 false)
  %tail = getelementptr i16, ptr %parts, i32 3
  call void @llvm.memset.p0.i64(ptr %tail, i8 1, i64 4, i1 false)
  store { float, ptr } { float 1.0, ptr @text }, ptr %stored
  %p = getelementptr i8, ptr %whole, i32 12
  %a = load i32, ptr %p
  %b = load i32, ptr %tail, align 2
  %r = add i32 %a, %b
  ret i32 %r
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
