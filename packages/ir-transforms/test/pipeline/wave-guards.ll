; Guards stay, with their edges, although DXIL's plugin is not loaded.
; PASSES: mem2reg,instsimplify,simplifycfg,dce
@dx.break.cond = internal constant [1 x i32] zeroinitializer

declare i1 @dx.break() nounwind readonly
declare i32 @dx.op.waveGetLaneCount(i32) nounwind readnone

define i32 @compiled(i32 %x) {
entry:
  %zero = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0)
  %leave = icmp eq i32 %zero, 0
  br i1 %leave, label %then, label %join
then:
  br label %join
join:
  %result = phi i32 [ 1, %then ], [ %x, %entry ]
  ret i32 %result
}

define void @called_with_equal_targets() {
entry:
  %leave = call i1 @dx.break()
  br i1 %leave, label %exit, label %exit
exit:
  ret void
}

define i32 @marked() {
entry:
  br i1 true, label %one, label %two, !dx.break.br !0
one:
  ret i32 1
two:
  ret i32 2
}

define i32 @wave_operation(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %lanes = call i32 @dx.op.waveGetLaneCount(i32 112)
  br label %join
join:
  %result = phi i32 [ %lanes, %then ], [ 0, %entry ]
  ret i32 %result
}

!0 = !{}
