; Kernels of the vector compiler, one listed and one marked.
; LINT: divergent-barrier
declare <3 x i32> @llvm.genx.local.id.v3i32()
declare i32 @llvm.genx.group.id.x()
declare void @llvm.genx.barrier()

define void @right() "CMGenxMain" {
entry:
  %key = call i32 @llvm.genx.group.id.x()
  %first = icmp eq i32 %key, 0
  br i1 %first, label %wait, label %exit
wait:
  call void @llvm.genx.barrier()
  br label %exit
exit:
  ret void
}

define void @wrong() {
entry:
  %ids = call <3 x i32> @llvm.genx.local.id.v3i32()
  %key = extractelement <3 x i32> %ids, i32 0
  %first = icmp eq i32 %key, 0
  br i1 %first, label %wait, label %exit
wait:
  call void @llvm.genx.barrier() ; finding divergent-barrier
  br label %exit
exit:
  ret void
}

!genx.kernels = !{!0}
!0 = !{ptr @wrong, !"wrong"}
