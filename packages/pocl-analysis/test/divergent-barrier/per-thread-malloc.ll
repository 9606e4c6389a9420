; Each thread gets its own allocation.
; LINT: divergent-barrier
target triple = "nvptx64-nvidia-cuda"
declare ptr @__nv_aligned_device_malloc(i64, i64)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.barrier0()
define ptx_kernel void @k() {
  %p = call ptr @__nv_aligned_device_malloc(i64 64, i64 16)
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  store i32 %id, ptr %p
  %mine = load i32, ptr %p
  %c = icmp eq i32 %mine, 0
  br i1 %c, label %a, label %b
a:
  call void @llvm.nvvm.barrier0() ; finding divergent-barrier
  br label %b
b:
  ret void
}
