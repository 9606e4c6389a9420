; A DXIL compute shader. Edit it, and the results follow.
; It also has a bug: look under Lint and Graph.

@tile = addrspace(3) global [64 x float] undef

define void @main() {
entry:
  %gain = alloca float
  %table = alloca [2 x float]
  %even = getelementptr [2 x float], [2 x float]* %table, i32 0, i32 0
  store float 7.500000e-01, float* %even
  %odd = getelementptr [2 x float], [2 x float]* %table, i32 0, i32 1
  store float 2.500000e-01, float* %odd
  store float 1.000000e+00, float* %gain
  %id = call i32 @dx.op.threadIdInGroup.i32(i32 95, i32 0)
  %quality = call i32 @dx.op.binary.i32(i32 37, i32 1, i32 2)
  %high = icmp sgt i32 %quality, 2
  br i1 %high, label %boost, label %test

boost:
  store float 2.000000e+00, float* %gain
  br label %test

test:
  %inside = icmp ult i32 %id, 48
  br i1 %inside, label %work, label %done

work:
  %parity = and i32 %id, 1
  %at = getelementptr [2 x float], [2 x float]* %table, i32 0, i32 %parity
  %weight = load float, float* %at
  %scale = load float, float* %gain
  %value = fmul float %weight, %scale
  %slot = getelementptr [64 x float], [64 x float] addrspace(3)* @tile, i32 0, i32 %id
  store float %value, float addrspace(3)* %slot
  call void @dx.op.barrier(i32 80, i32 9)
  br label %done

done:
  ret void
}

declare i32 @dx.op.threadIdInGroup.i32(i32, i32)
declare i32 @dx.op.binary.i32(i32, i32, i32)
declare void @dx.op.barrier(i32, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}

!0 = !{!"cs", i32 6, i32 0}
!1 = !{void ()* @main, !"main", null, null, !2}
!2 = !{i32 4, !3}
!3 = !{i32 64, i32 1, i32 1}
