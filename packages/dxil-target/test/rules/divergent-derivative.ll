; A quad agrees on an input that is not interpolated, and on its own vote, but not on an interpolated input.
; LINT: divergent-derivative
target triple = "dxil-ms-dx"
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32)
declare i1 @dx.op.quadVote.i1(i32, i1, i8)
declare float @dx.op.unary.f32(i32, float)

define void @main() {
entry:
  %depth = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  %id = call i32 @dx.op.loadInput.i32(i32 4, i32 1, i32 0, i8 0, i32 undef)
  %near = fcmp olt float %depth, 5.000000e-01
  %chosen = icmp eq i32 %id, 3
  br i1 %chosen, label %primitive, label %exit
primitive:
  %a = call float @dx.op.unary.f32(i32 83, float %depth)
  %any = call i1 @dx.op.quadVote.i1(i32 222, i1 %near, i8 0)
  br i1 %any, label %quad, label %exit
quad:
  %b = call float @dx.op.unary.f32(i32 84, float %depth)
  br i1 %near, label %pixel, label %exit
pixel:
  %c = call float @dx.op.unary.f32(i32 85, float %depth) ; finding divergent-derivative
  %root = call float @dx.op.unary.f32(i32 24, float %depth)
  br label %exit
exit:
  ret void
}

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"ps", i32 6, i32 7}
!1 = !{void ()* @main, !"main", !{!2, null, null}, null, null}
!2 = !{!3, !4}
!3 = !{i32 0, !"DEPTH", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 1, i32 0, i8 0, null}
!4 = !{i32 1, !"ID", i8 5, i8 0, !{i32 0}, i8 1, i32 1, i8 1, i32 1, i8 0, null}
