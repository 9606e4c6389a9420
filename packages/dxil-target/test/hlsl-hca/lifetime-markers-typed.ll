; Typed pointers: both arrays are cast to i8* for a lifetime marker, but %dirty is also
; written through its cast. %clean hoists to [9]; %dirty stays an alloca.
; main returns 12 on a little-endian target.
; PASSES: hlsl-hca
declare void @llvm.lifetime.start.p0i8(i64, i8*)

define i32 @main() {
  %clean = alloca [1 x i32]
  %dirty = alloca [1 x i32]
  %clean.raw = bitcast [1 x i32]* %clean to i8*
  %dirty.raw = bitcast [1 x i32]* %dirty to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %clean.raw)
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %dirty.raw)
  %c = getelementptr [1 x i32], [1 x i32]* %clean, i32 0, i32 0
  %d = getelementptr [1 x i32], [1 x i32]* %dirty, i32 0, i32 0
  store i32 9, i32* %c
  store i32 100, i32* %d
  store i8 3, i8* %dirty.raw
  %a = load i32, i32* %c
  %b = load i32, i32* %d
  %sum = add i32 %a, %b
  ret i32 %sum
}
