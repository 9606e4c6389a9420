; Cooperative groups' grid.sync() is a block's barrier and an addition to a counter. All blocks must come to it.
; LINT: divergent-barrier
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare void @llvm.nvvm.barrier.sync(i32)

define ptx_kernel void @k(ptr %counter, i32 %blocks) {
entry:
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %first = icmp eq i32 %block, 0
  br i1 %first, label %sync, label %exit
sync:
  call void @llvm.nvvm.barrier.sync(i32 0) ; finding divergent-barrier
  %step = sub i32 -2147483647, %blocks
  %old = atomicrmw add ptr %counter, i32 %step release
  call void @llvm.nvvm.barrier.sync(i32 0)
  br label %exit
exit:
  ret void
}
