; A copy takes just the bytes that it names, and only from a constant.
; PASSES: hlsl-hca<nested>
; NO-VALIDATE: some of these copies are out of bounds
@pair = constant [2 x i32] [i32 1, i32 2]
@floats = constant [2 x float] [float 1.0, float 2.0]
@addresses = constant [1 x ptr] [ptr @pair]
@padded = constant [1 x { i8, i32 }] [{ i8, i32 } { i8 1, i32 2 }]

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @fill(ptr, i8, i64, i1)

define i32 @hoisted() {
  %short = alloca [2 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %short, ptr @pair, i64 4, i1 false)
  %retyped = alloca [2 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %retyped, ptr @floats, i64 8, i1 false)
  %whole = alloca [1 x { i8, i32 }]
  call void @llvm.memcpy.p0.p0.i64(ptr %whole, ptr @padded, i64 8, i1 false)
  %v = load i32, ptr %whole
  %from_padding = alloca [1 x { i8, i32 }]
  %padding = getelementptr i8, ptr %from_padding, i64 2
  call void @llvm.memset.p0.i64(ptr %padding, i8 0, i64 6, i1 false)
  ret i32 %v
}

define void @kept(ptr %p) {
  %from_argument = alloca [2 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %from_argument, ptr %p, i64 8, i1 false)
  %past_source = alloca [2 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %past_source, ptr getelementptr (i8, ptr @pair, i64 4), i64 8, i1 false)
  %past_end = alloca [2 x i32]
  %second = getelementptr i8, ptr %past_end, i64 4
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr @pair, i64 8, i1 false)
  %before_start = alloca [2 x i32]
  %before = getelementptr i8, ptr %before_start, i64 -4
  call void @llvm.memset.p0.i64(ptr %before, i8 0, i64 8, i1 false)
  %address_in_pieces = alloca [2 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %address_in_pieces, ptr @addresses, i64 8, i1 false)
  %filled_twice = alloca [2 x i32]
  store i32 1, ptr %filled_twice
  call void @llvm.memset.p0.i64(ptr %filled_twice, i8 0, i64 8, i1 false)
  store i32 1, ptr %filled_twice
  %stored_twice = alloca [2 x i32]
  store [2 x i32] [i32 1, i32 2], ptr %stored_twice
  store [2 x i32] [i32 1, i32 3], ptr %stored_twice
  %lookalike = alloca [2 x i32]
  call void @fill(ptr %lookalike, i8 0, i64 8, i1 false)
  %lanes = alloca [2 x i32]
  store i32 1, ptr %lanes
  %addresses = getelementptr i32, ptr %lanes, <2 x i64> zeroinitializer
  %far = alloca [2 x i32]
  %out = getelementptr i8, ptr %far, i64 9007199254740991
  %further = getelementptr i8, ptr %out, i64 2
  %back = getelementptr i8, ptr %further, i64 -9007199254740988
  store i32 1, ptr %back
  ret void
}

; An index that wraps round, or a vast step, can land in the padding. Within bounds it cannot.
define void @padding(i64 %i) {
  %in_bounds = alloca [4 x { i32, i8, i32 }]
  call void @llvm.memset.p0.i64(ptr %in_bounds, i8 1, i64 48, i1 false)
  %a = getelementptr inbounds { i32, i8, i32 }, ptr %in_bounds, i64 %i
  %x = load i32, ptr %a
  %wrapping = alloca [4 x { i32, i8, i32 }]
  call void @llvm.memset.p0.i64(ptr %wrapping, i8 1, i64 48, i1 false)
  %b = getelementptr { i32, i8, i32 }, ptr %wrapping, i64 %i
  %y = load i32, ptr %b
  %vast = alloca [4 x { i32, i8, i32 }]
  call void @llvm.memset.p0.i64(ptr %vast, i8 1, i64 48, i1 false)
  %c = getelementptr inbounds [3458764513820540931 x i8], ptr %vast, i64 %i
  %z = load i32, ptr %c
  ret void
}
