; NVPTX's intrinsics, as current LLVM spells them.
; LINT: divergent-barrier
target triple = "nvptx64-nvidia-cuda"

declare i32 @llvm.nvvm.read.ptx.sreg.tid.y()
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)

define ptx_kernel void @right() {
entry:
  %key = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %first = icmp eq i32 %key, 0
  br i1 %first, label %wait, label %exit
wait:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br label %exit
exit:
  ret void
}

define ptx_kernel void @wrong() {
entry:
  %key = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %first = icmp eq i32 %key, 0
  br i1 %first, label %wait, label %exit
wait:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0) ; finding divergent-barrier
  br label %exit
exit:
  ret void
}
