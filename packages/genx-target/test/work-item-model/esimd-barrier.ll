; Only thread 0 reaches ESIMD's barrier.
; LINT: divergent-barrier
target triple = "genx64-unknown-unknown"
declare <3 x i32> @llvm.genx.local.id.v3i32()
declare void @_Z15__esimd_barrierv() convergent nounwind

define dllexport spir_kernel void @k() "CMGenxMain" {
  %ids = call <3 x i32> @llvm.genx.local.id.v3i32()
  %x = extractelement <3 x i32> %ids, i32 0
  %first = icmp eq i32 %x, 0
  br i1 %first, label %sync, label %end
sync:
  call void @_Z15__esimd_barrierv() ; finding divergent-barrier
  br label %end
end:
  ret void
}
