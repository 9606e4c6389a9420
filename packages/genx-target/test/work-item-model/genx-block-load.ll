; A block load from a kernel argument's address gives every thread the same value.
; LINT: divergent-barrier
target triple = "genx64-unknown-unknown"
declare <4 x i32> @llvm.genx.svm.block.ld.v4i32.i64(i64) nounwind readonly
declare void @llvm.genx.barrier() convergent nounwind

define dllexport spir_kernel void @k(i64 %parameters) "CMGenxMain" {
  %v = call <4 x i32> @llvm.genx.svm.block.ld.v4i32.i64(i64 %parameters)
  %n = extractelement <4 x i32> %v, i32 0
  %some = icmp sgt i32 %n, 0
  br i1 %some, label %sync, label %end
sync:
  call void @llvm.genx.barrier()
  br label %end
end:
  ret void
}
