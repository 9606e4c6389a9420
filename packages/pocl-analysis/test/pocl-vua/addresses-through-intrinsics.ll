; An intrinsic that hands on the address of a slot lets it escape.
; ANALYZE: pocl-vua
declare i64 @_Z12get_local_idj(i32)
declare <2 x ptr> @llvm.vector.reverse.v2p0(<2 x ptr>)
declare ptr @llvm.ptrmask.p0.i64(ptr, i64)

define spir_kernel void @k(ptr %shared) {
  %pair = alloca [2 x i64]
  %single = alloca i64
  %id = call i64 @_Z12get_local_idj(i32 0)
  %both = getelementptr i64, ptr %pair, <2 x i32> <i32 0, i32 1>
  %reversed = call <2 x ptr> @llvm.vector.reverse.v2p0(<2 x ptr> %both)
  %first = extractelement <2 x ptr> %reversed, i32 1
  store i64 %id, ptr %first
  %a = load i64, ptr %pair ; expect uniform=false
  %masked = call ptr @llvm.ptrmask.p0.i64(ptr %single, i64 -8)
  store i64 %id, ptr %masked
  %b = load i64, ptr %single ; expect uniform=false
  %aligned = call ptr @llvm.ptrmask.p0.i64(ptr %shared, i64 -8) ; expect uniform=true
  ret void
}
