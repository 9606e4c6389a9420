; PASSES: sroa
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @escape(ptr)

define float @coerced(i64 %bits) {
  %pair = alloca { float, float }, align 8
  store i64 %bits, ptr %pair
  %second = getelementptr { float, float }, ptr %pair, i32 0, i32 1
  %value = load float, ptr %second
  ret float %value
}

define <3 x float> @lanes(<4 x float> %all, float %z) {
  %vector = alloca <4 x float>
  store <4 x float> %all, ptr %vector
  %third = getelementptr float, ptr %vector, i32 2
  store float %z, ptr %third
  %value = load <3 x float>, ptr %vector
  ret <3 x float> %value
}

define float @union(float %x, i8 %low) {
  %slot = alloca float
  store float %x, ptr %slot
  store i8 %low, ptr %slot
  %value = load float, ptr %slot
  ret float %value
}

define i32 @minimum(i32 %x, i32 %y) {
  %a = alloca i32
  %b = alloca i32
  %reference = alloca ptr
  store i32 %x, ptr %a
  store i32 %y, ptr %b
  %less = icmp slt i32 %x, %y
  br i1 %less, label %first, label %second
first:
  store ptr %a, ptr %reference
  br label %join
second:
  store ptr %b, ptr %reference
  br label %join
join:
  %chosen = load ptr, ptr %reference
  %value = load i32, ptr %chosen
  ret i32 %value
}

define void @rest.stays.memory(ptr %in, ptr %out) {
  %big = alloca [16 x i32], align 16
  call void @llvm.memcpy.p0.p0.i64(ptr %big, ptr align 4 %in, i64 64, i1 false)
  store i32 7, ptr %big
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %out, ptr %big, i64 64, i1 false)
  ret void
}

define void @never.read(i32 %i) {
  %array = alloca [4 x i32]
  %element = getelementptr i32, ptr %array, i32 %i
  store i32 1, ptr %element
  ret void
}

define void @kept(i32 %i, i1 %c, ptr %unknown) {
  %escapes = alloca [2 x i32]
  %indexed = alloca [2 x i32]
  %chosen = alloca i32
  %volatile = alloca i32
  %precise = alloca [2 x float], !dx.precise !{i32 1}
  call void @escape(ptr %escapes)
  %element = getelementptr i32, ptr %indexed, i32 %i
  %read = load i32, ptr %element
  store i32 %read, ptr %unknown
  %either = select i1 %c, ptr %chosen, ptr %unknown
  %value = load i32, ptr %either
  store volatile i32 %value, ptr %volatile
  ret void
}
