; The scalar compiler's intrinsics.
; LINT: divergent-barrier
declare i16 @llvm.genx.GenISA.simdLaneId()
declare i32 @llvm.genx.GenISA.simdSize()
declare void @llvm.genx.GenISA.threadgroupbarrier()

define spir_kernel void @right() {
entry:
  %key = call i32 @llvm.genx.GenISA.simdSize()
  %first = icmp eq i32 %key, 0
  br i1 %first, label %wait, label %exit
wait:
  call void @llvm.genx.GenISA.threadgroupbarrier()
  br label %exit
exit:
  ret void
}

define spir_kernel void @wrong() {
entry:
  %lane = call i16 @llvm.genx.GenISA.simdLaneId()
  %key = zext i16 %lane to i32
  %first = icmp eq i32 %key, 0
  br i1 %first, label %wait, label %exit
wait:
  call void @llvm.genx.GenISA.threadgroupbarrier() ; finding divergent-barrier
  br label %exit
exit:
  ret void
}
