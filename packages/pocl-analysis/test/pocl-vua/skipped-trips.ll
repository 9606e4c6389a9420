; All work-items come to %wait, but in different trips, so the uniform %done does not end the loop alike for all.
; ANALYZE: pocl-vua
target triple = "spir64"

declare i64 @_Z12get_local_idj(i32)

define spir_kernel void @k() {
entry:
  %id = call i64 @_Z12get_local_idj(i32 0)
  br label %head
head:
  %i = phi i64 [ 0, %entry ], [ %next, %head ], [ %next, %wait ] ; expect uniform=true
  %next = add i64 %i, 1
  %skip = icmp eq i64 %i, %id
  br i1 %skip, label %head, label %wait
wait: ; expect uniform=false
  %done = icmp ugt i64 %i, 2 ; expect uniform=true
  br i1 %done, label %exit, label %head
exit: ; expect uniform=true
  ret void
}
