; PASSES: dxil-remove-dead-blocks
; NO-VALIDATE: neither function gets to its end
; Each constant here, written in place, would fail Direct3D's validator. So would the loop without its exit.
target triple = "dxil-ms-dx"

declare float @dx.op.unary.f32(i32, float) nounwind readnone
declare void @use(i32, float, i32, i32)

define void @operands(i32 %x, i1 %c) {
  %table = alloca [4 x i32]
  %zero = sub i32 %x, %x
  %quotient = udiv i32 %x, %zero
  %infinity = fdiv float 1.0, 0.0
  %log = call float @dx.op.unary.f32(i32 15, float %infinity)
  %four = add i32 2, 2
  %place = getelementptr [4 x i32], [4 x i32]* %table, i32 0, i32 %four
  %element = load i32, i32* %place
  %unknown = shl i32 1, 40
  call void @use(i32 %quotient, float %log, i32 %element, i32 %unknown)
  ret void
}

define void @loop(i32 %x) {
entry:
  br label %again
again:
  call void @use(i32 0, float 0.0, i32 0, i32 0)
  %same = icmp eq i32 %x, %x
  br i1 %same, label %again, label %out
out:
  ret void
}
