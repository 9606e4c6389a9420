; %last is only written, and %first is only read to fill it, so both go. The others can be observed.
; PASSES: dxil-remove-dead-blocks
define i32 @f(i32 %x, ptr %out) {
  %first = alloca [2 x i32]
  %last = alloca [2 x i32]
  %holder = alloca ptr
  %read = alloca i32
  %loud = alloca i32
  %published = alloca i32
  call void @llvm.lifetime.start.p0(ptr %first)
  %square = mul i32 %x, %x
  %p = getelementptr i32, ptr %first, i32 1
  store i32 %square, ptr %p
  call void @llvm.memcpy.p0.p0.i32(ptr %last, ptr %first, i32 8, i1 false)
  store ptr %last, ptr %holder
  call void @llvm.lifetime.start.p0(ptr %read)
  store i32 %x, ptr %read
  store volatile i32 %x, ptr %loud
  store i32 %x, ptr %published
  store ptr %published, ptr %out
  %v = load i32, ptr %read
  ret i32 %v
}

declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
