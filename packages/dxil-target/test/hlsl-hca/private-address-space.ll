; A global cannot live in AMDGPU's private address space. Hoisted or not, the output is valid.
; PASSES: hlsl-hca
target datalayout = "e-p:64:64-p5:32:32-A5-G1"
target triple = "amdgcn-amd-amdhsa"

define i32 @pick(i32 %i) {
  %A = alloca [2 x i32], addrspace(5)
  store i32 1, ptr addrspace(5) %A
  %p1 = getelementptr i32, ptr addrspace(5) %A, i32 1
  store i32 2, ptr addrspace(5) %p1
  %p = getelementptr i32, ptr addrspace(5) %A, i32 %i
  %v = load i32, ptr addrspace(5) %p
  ret i32 %v
}
