; A join varies only if the paths that a varying branch splits bring different values.
; ANALYZE: pocl-vua
target triple = "spir64"

declare i64 @_Z12get_local_idj(i32)

define spir_kernel void @same_value_both_ways(i1 %flag) {
entry:
  %id = call i64 @_Z12get_local_idj(i32 0)
  %first = icmp eq i64 %id, 0
  br i1 %flag, label %split, label %join
split:
  br i1 %first, label %side, label %join
side:
  br label %join
join:
  %agreed = phi i32 [ 1, %split ], [ 1, %side ], [ 2, %entry ] ; expect uniform=true
  %disputed = phi i32 [ 1, %split ], [ 2, %side ], [ 2, %entry ] ; expect uniform=false
  %unset = phi i32 [ undef, %split ], [ 2, %side ], [ 2, %entry ] ; expect uniform=false
  ret void
}

define spir_kernel void @some_have_left(i1 %flag) {
entry:
  %id = call i64 @_Z12get_local_idj(i32 0)
  %first = icmp eq i64 %id, 0
  br i1 %flag, label %split, label %join
split:
  br i1 %first, label %exit, label %join
join: ; expect uniform=false
  %rest = phi i32 [ 1, %split ], [ 2, %entry ] ; expect uniform=true
  br label %exit
exit:
  ret void
}

define spir_kernel void @two_latches(i32 %n) {
entry:
  %id = call i64 @_Z12get_local_idj(i32 0)
  %first = icmp eq i64 %id, 0
  br label %head
head: ; expect uniform=true
  %i = phi i32 [ 0, %entry ], [ %next, %body ], [ %next, %side ] ; expect uniform=true
  %last = phi i32 [ 0, %entry ], [ 1, %body ], [ 2, %side ] ; expect uniform=false
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %exit
body: ; expect uniform=true
  %next = add i32 %i, 1
  br i1 %first, label %side, label %head
side: ; expect uniform=false
  br label %head
exit:
  %count = add i32 %i, 0 ; expect uniform=true
  ret void
}
