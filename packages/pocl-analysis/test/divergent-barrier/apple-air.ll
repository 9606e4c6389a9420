; In Apple's AIR, metadata names the kernels, and says which arguments are ids.
; LINT: divergent-barrier
target triple = "air64-apple-macosx14.0.0"
declare void @air.wg.barrier(i32, i32) convergent nounwind

define void @k(i32 %id) convergent nounwind {
  %first = icmp eq i32 %id, 0
  br i1 %first, label %sync, label %end
sync:
  call void @air.wg.barrier(i32 2, i32 1) ; finding divergent-barrier
  br label %end
end:
  ret void
}

!air.kernel = !{!0}
!0 = !{void (i32)* @k, !1, !2}
!1 = !{}
!2 = !{!3}
!3 = !{i32 0, !"air.thread_index_in_threadgroup"}
