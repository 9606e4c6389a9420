; One finding, as with the triple amdgcn-amd-amdhsa: address space 5 is private.
; LINT: divergent-barrier
target triple = "amdgpu9.00-amd-amdhsa"
define amdgpu_kernel void @own() {
  %p = inttoptr i32 16 to ptr addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  store i32 %id, ptr addrspace(5) %p
  %v = load i32, ptr addrspace(5) %p
  %c = icmp eq i32 %v, 0
  br i1 %c, label %some, label %end
some:
  call void @llvm.amdgcn.s.barrier() ; finding divergent-barrier
  br label %end
end:
  ret void
}
declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.s.barrier()
