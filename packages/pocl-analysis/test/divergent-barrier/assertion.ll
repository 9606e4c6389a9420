; A failed assertion ends the launch, so no one is left waiting.
; LINT: divergent-barrier
target triple = "spir64"

declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)
declare void @llvm.trap()

define spir_kernel void @k(i64 %n) {
entry:
  %id = call i64 @_Z12get_local_idj(i32 0)
  %fits = icmp ult i64 %id, %n
  br i1 %fits, label %wait, label %fail
fail:
  call void @llvm.trap()
  unreachable
wait:
  call void @_Z7barrierj(i32 1)
  ret void
}
