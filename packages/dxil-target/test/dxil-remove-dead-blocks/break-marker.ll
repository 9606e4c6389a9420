; @dx.break counts as true when values are queried, but it pins %leave inside the loop.
; Removing dead blocks keeps both the call and the conditional branch marked dx.break.br.
; PASSES: dxil-remove-dead-blocks
declare i1 @dx.break() nounwind readonly
declare void @emit(i32)

define void @shade(i32 %stop) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %found = icmp eq i32 %i, %stop
  br i1 %found, label %leave, label %latch
leave:
  call void @emit(i32 %i)
  %go = call i1 @dx.break()
  br i1 %go, label %done, label %latch, !dx.break.br !0
latch:
  %next = add i32 %i, 1
  br label %head
done:
  ret void
}

!0 = !{}
