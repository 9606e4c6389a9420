; SPIR-V's built-ins as variables. A barrier of a sub-group (scope 3) is not the rule's concern.
; LINT: divergent-barrier
target triple = "spir"

@__spirv_BuiltInGlobalInvocationId = external addrspace(1) constant <3 x i32>
@__spirv_BuiltInNumWorkgroups = external addrspace(1) constant <3 x i32>

declare void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)

define spir_kernel void @right() {
entry:
  %all = load <3 x i32>, ptr addrspace(1) @__spirv_BuiltInNumWorkgroups
  %key = extractelement <3 x i32> %all, i32 0
  %first = icmp eq i32 %key, 0
  br i1 %first, label %wait, label %exit
wait:
  call void @_Z22__spirv_ControlBarrieriii(i32 3, i32 3, i32 272)
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 272)
  br label %exit
exit:
  ret void
}

define spir_kernel void @wrong() {
entry:
  %key = load i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId, i32 4)
  %first = icmp eq i32 %key, 0
  br i1 %first, label %wait, label %exit
wait:
  call void @_Z22__spirv_ControlBarrieriii(i32 3, i32 3, i32 272)
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 272) ; finding divergent-barrier
  br label %exit
exit:
  ret void
}
