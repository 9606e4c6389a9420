; SPIR-V's built-ins as calls.
; LINT: divergent-barrier
target triple = "spir"

declare i32 @_Z32__spirv_BuiltInLocalInvocationIdi(i32)
declare i32 @_Z26__spirv_BuiltInWorkgroupIdi(i32)
declare void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)

define spir_kernel void @right() {
entry:
  %key = call i32 @_Z26__spirv_BuiltInWorkgroupIdi(i32 0)
  %first = icmp eq i32 %key, 0
  br i1 %first, label %wait, label %exit
wait:
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 272)
  br label %exit
exit:
  ret void
}

define spir_kernel void @wrong() {
entry:
  %key = call i32 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %first = icmp eq i32 %key, 0
  br i1 %first, label %wait, label %exit
wait:
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 272) ; finding divergent-barrier
  br label %exit
exit:
  ret void
}
