; The group is 8 x 8 x 1, so all its threads have the same SV_DispatchThreadID.z.
; LINT: divergent-barrier
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
define void @main() {
  %z = call i32 @dx.op.threadId.i32(i32 93, i32 2)
  %go = icmp ult i32 %z, 6
  br i1 %go, label %wait, label %done
wait:
  call void @dx.op.barrier(i32 80, i32 9)
  br label %done
done:
  ret void
}
declare void @dx.op.barrier(i32, i32) #2
declare i32 @dx.op.threadId.i32(i32, i32) #0
attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }
attributes #2 = { noduplicate nounwind }
attributes #3 = { nounwind readonly }
!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 8}
!2 = !{!"cs", i32 6, i32 0}
!3 = !{void ()* @main, !"main", null, null, !{i32 4, !{i32 8, i32 8, i32 1}}}
