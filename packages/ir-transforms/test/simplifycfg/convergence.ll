; PASSES: simplifycfg
declare i32 @vote(i32) convergent speculatable nounwind willreturn memory(none)
declare void @barrier() convergent
declare void @use(i32)
declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.loop()

define i32 @not_hoisted(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  %votes = call i32 @vote(i32 %x)
  br label %join
join:
  %result = phi i32 [ %votes, %then ], [ 0, %entry ]
  ret i32 %result
}

define void @empty_join_stays(i1 %a, i1 %b) {
entry:
  br i1 %a, label %inner, label %exit
inner:
  br i1 %b, label %then, label %join
then:
  call void @use(i32 0)
  br label %join
join:
  br label %exit
exit:
  call void @barrier()
  ret void
}

define i32 @stays_in_its_loop(i8 %lane) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %mine = icmp eq i8 %i, %lane
  br i1 %mine, label %work, label %latch
work:
  %votes = call i32 @vote(i32 1)
  br i1 true, label %exit, label %latch
latch:
  %next = add i8 %i, 1
  br label %loop
exit:
  ret i32 %votes
}

; No thread goes round, so the loop may go.
define void @runs_once() {
entry:
  br label %loop
loop:
  call void @barrier()
  br i1 false, label %loop, label %exit
exit:
  ret void
}

define void @iteration_marker() convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %inner = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  call void @barrier() [ "convergencectrl"(token %inner) ]
  br i1 false, label %loop, label %exit
exit:
  ret void
}
