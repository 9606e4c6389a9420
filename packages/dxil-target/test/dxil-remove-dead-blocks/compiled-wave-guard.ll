; In a compiled shader this branch on a constant keeps the wave operation inside the loop. It must stay.
; PASSES: dxil-remove-dead-blocks,instsimplify,simplifycfg,dce
@dx.break.cond = internal constant [1 x i32] zeroinitializer

declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32) nounwind

define i32 @shade(i32 %lane) {
entry:
  %zero = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0)
  %leave = icmp eq i32 %zero, 0
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %mine = icmp eq i32 %i, %lane
  br i1 %mine, label %work, label %latch
work:
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %lane)
  br i1 %leave, label %done, label %latch
latch:
  %next = add i32 %i, 1
  br label %head
done:
  ret i32 %first
}
