; Unused reads and dead cycles go. Outputs and wave operations stay, and IsHelperLane is not replaced.
; PASSES: dxil-remove-dead-blocks
define void @main(i32 %n) {
entry:
  %input = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  %zero = fmul fast float %input, 0.0
  %vote = call i1 @dx.op.waveAnyTrue(i32 113, i1 true)
  br label %loop
loop:
  %unused = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %unused, %n
  %helper = call i1 @dx.op.isHelperLane.i1(i32 221)
  br i1 %helper, label %loop, label %exit
exit:
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %zero)
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare i1 @dx.op.waveAnyTrue(i32, i1)
declare i1 @dx.op.isHelperLane.i1(i32)
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)
