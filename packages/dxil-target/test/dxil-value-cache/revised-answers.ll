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

; Each trip round the loop makes one more select unknown, so the last is taken for each of the others in turn.
define i32 @revised_too_often(i32 %a, i32 %b, i1 %more) {
entry:
  br label %loop
loop:
  %p1 = phi i1 [ true, %entry ], [ false, %loop ]
  %p2 = phi i1 [ true, %entry ], [ %q1, %loop ]
  %p3 = phi i1 [ true, %entry ], [ %q2, %loop ]
  %p4 = phi i1 [ true, %entry ], [ %q3, %loop ]
  %p5 = phi i1 [ true, %entry ], [ %q4, %loop ]
  %p6 = phi i1 [ true, %entry ], [ %q5, %loop ]
  %p7 = phi i1 [ true, %entry ], [ %q6, %loop ]
  %p8 = phi i1 [ true, %entry ], [ %q7, %loop ]
  %p9 = phi i1 [ true, %entry ], [ %q8, %loop ]
  %s1 = select i1 %p1, i32 %a, i32 %b
  %s2 = select i1 %p2, i32 %s1, i32 %b
  %s3 = select i1 %p3, i32 %s2, i32 %b
  %s4 = select i1 %p4, i32 %s3, i32 %b
  %s5 = select i1 %p5, i32 %s4, i32 %b
  %s6 = select i1 %p6, i32 %s5, i32 %b
  %s7 = select i1 %p7, i32 %s6, i32 %b
  %s8 = select i1 %p8, i32 %s7, i32 %b
  %s9 = select i1 %p9, i32 %s8, i32 %b ; expect value=null
  %q1 = and i1 %p1, true
  %q2 = and i1 %p2, true
  %q3 = and i1 %p3, true
  %q4 = and i1 %p4, true
  %q5 = and i1 %p5, true
  %q6 = and i1 %p6, true
  %q7 = and i1 %p7, true
  %q8 = and i1 %p8, true
  br i1 %more, label %loop, label %out
out:
  ret i32 %s9
}
