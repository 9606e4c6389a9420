; What the first trip round a loop suggests is taken back when the second shows otherwise.
; ANALYZE: dxil-value-cache
declare void @wave() convergent
declare i1 @mine()

define i32 @changes_its_mind(i32 %x) {
entry:
  br label %loop
loop:
  %step = phi i32 [ 0, %entry ], [ %next, %again ] ; expect value=null
  %kept = phi i32 [ %x, %entry ], [ %kept, %again ] ; expect value="i32 %x"
  %first = icmp eq i32 %step, 0
  br i1 %first, label %again, label %out
again:
  %next = add i32 %step, 1
  br label %loop
out: ; expect reachable="maybe"
  %last = phi i32 [ %step, %loop ] ; expect value="i32 %step"
  ret i32 %last
}

define i32 @dead_user(i32 %x) {
entry:
  %zero = sub i32 %x, %x
  br i1 false, label %dead, label %live
dead: ; expect reachable="never"
  %c = icmp eq i32 %zero, 0
  br i1 %c, label %also_dead, label %live
also_dead: ; expect reachable="never"
  ret i32 1
live:
  %size = phi i64 [ ptrtoint (ptr getelementptr (i32, ptr null, i32 1) to i64), %entry ], [ 0, %dead ] ; expect value="i64 4"
  ret i32 %zero
}

; Only a pass that rewrites must leave this branch alone.
define void @holds_wave_operation() {
entry:
  br label %loop
loop:
  %m = call i1 @mine()
  br i1 %m, label %body, label %latch
body:
  call void @wave()
  br i1 true, label %out, label %stay
stay: ; expect reachable="never"
  br label %latch
latch:
  br label %loop
out:
  ret void
}
