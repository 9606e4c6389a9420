; The first warp may wait by itself, and so may the lanes that a mask names. Half a warp may not wait for all of it.
; LINT: divergent-subgroup-barrier
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.bar.warp.sync(i32)

define ptx_kernel void @k() "nvvm.reqntid"="128,2" {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp ult i32 %id, 32
  br i1 %first, label %warp, label %exit
warp:
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %low = icmp ult i32 %id, 16
  br i1 %low, label %half, label %exit
half:
  call void @llvm.nvvm.bar.warp.sync(i32 65535)
  call void @llvm.nvvm.bar.warp.sync(i32 -1) ; finding divergent-subgroup-barrier
  br label %exit
exit:
  ret void
}
