; AMDGPU's intrinsics, with the group's size read from the dispatch packet.
; LINT: divergent-barrier
target triple = "amdgcn-amd-amdhsa"

declare i32 @llvm.amdgcn.workitem.id.x()
declare ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
declare void @llvm.amdgcn.s.barrier()

define amdgpu_kernel void @right() {
entry:
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %field = getelementptr i8, ptr addrspace(4) %packet, i64 4
  %key = load i32, ptr addrspace(4) %field
  %first = icmp eq i32 %key, 0
  br i1 %first, label %wait, label %exit
wait:
  call void @llvm.amdgcn.s.barrier()
  br label %exit
exit:
  ret void
}

define amdgpu_kernel void @wrong() {
entry:
  %key = call i32 @llvm.amdgcn.workitem.id.x()
  %first = icmp eq i32 %key, 0
  br i1 %first, label %wait, label %exit
wait:
  call void @llvm.amdgcn.s.barrier() ; finding divergent-barrier
  br label %exit
exit:
  ret void
}
