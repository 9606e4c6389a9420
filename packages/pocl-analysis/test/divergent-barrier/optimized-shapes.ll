; Optimisers leave edges round a barrier that no work-item takes. Each kernel has a twin where some do.
; LINT: divergent-barrier
target triple = "spir64"

declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)

define spir_kernel void @threaded_right(i32 %n) {
entry:
  %id = call i64 @_Z12get_local_idj(i32 0)
  %first = icmp eq i64 %id, 0
  br i1 %first, label %work, label %test
work:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %test, label %exit
test:
  %many = icmp sgt i32 %n, 3
  br i1 %many, label %wait, label %exit
wait:
  call void @_Z7barrierj(i32 1)
  br label %exit
exit:
  ret void
}

define spir_kernel void @cleanup_right() {
entry:
  %id = call i64 @_Z12get_local_idj(i32 0)
  %first = icmp eq i64 %id, 0
  br i1 %first, label %cleanup, label %other
other:
  br label %cleanup
cleanup:
  %destination = phi i32 [ 5, %entry ], [ 11, %other ]
  switch i32 %destination, label %exit [ i32 5, label %wait
                                         i32 11, label %wait ]
wait:
  call void @_Z7barrierj(i32 1)
  br label %exit
exit:
  ret void
}

define spir_kernel void @threaded_wrong(i32 %n) {
entry:
  %id = call i64 @_Z12get_local_idj(i32 0)
  %first = icmp eq i64 %id, 0
  br i1 %first, label %work, label %test
work:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %test, label %exit
test:
  %many = icmp sgt i32 %n, -3
  br i1 %many, label %wait, label %exit
wait:
  call void @_Z7barrierj(i32 1) ; finding divergent-barrier
  br label %exit
exit:
  ret void
}

define spir_kernel void @cleanup_wrong() {
entry:
  %id = call i64 @_Z12get_local_idj(i32 0)
  %first = icmp eq i64 %id, 0
  br i1 %first, label %cleanup, label %other
other:
  br label %cleanup
cleanup:
  %destination = phi i32 [ 5, %entry ], [ 12, %other ]
  switch i32 %destination, label %exit [ i32 5, label %wait
                                         i32 11, label %wait ]
wait:
  call void @_Z7barrierj(i32 1) ; finding divergent-barrier
  br label %exit
exit:
  ret void
}
