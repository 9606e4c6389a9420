; NVPTX's older spelling: kernels are annotated.
; LINT: divergent-barrier
target triple = "nvptx64-nvidia-cuda"

declare i32 @llvm.nvvm.read.ptx.sreg.tid.y()
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare void @llvm.nvvm.barrier0()

define void @right() {
entry:
  %key = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %first = icmp eq i32 %key, 0
  br i1 %first, label %wait, label %exit
wait:
  call void @llvm.nvvm.barrier0()
  br label %exit
exit:
  ret void
}

define void @wrong() {
entry:
  %key = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %first = icmp eq i32 %key, 0
  br i1 %first, label %wait, label %exit
wait:
  call void @llvm.nvvm.barrier0() ; finding divergent-barrier
  br label %exit
exit:
  ret void
}

!nvvm.annotations = !{!0, !1}
!0 = !{ptr @right, !"kernel", i32 1}
!1 = !{ptr @wrong, !"maxntidx", i32 64, !"kernel", i32 1}
