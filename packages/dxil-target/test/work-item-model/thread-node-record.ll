; In a thread-launch node each lane of a wave has a record of its own.
; ANALYZE: pocl-vua<scope=subgroup>
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
%dx.types.NodeRecordHandle = type { i8* }
%dx.types.NodeRecordInfo = type { i32, i32 }
%Record = type { i32 }
define void @main() {
  %h = call %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32 250, i32 0)
  %a = call %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32 251, %dx.types.NodeRecordHandle %h, %dx.types.NodeRecordInfo { i32 37, i32 4 })
  %p = call %Record addrspace(6)* @dx.op.getNodeRecordPtr.Record(i32 239, %dx.types.NodeRecordHandle %a, i32 0)
  %at = getelementptr %Record, %Record addrspace(6)* %p, i32 0, i32 0
  %n = load i32, i32 addrspace(6)* %at, align 4 ; expect uniform=false
  %go = icmp ne i32 %n, 0
  br i1 %go, label %wait, label %done
wait:
  br label %done
done:
  ret void
}
declare %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32, i32) #0
declare %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32, %dx.types.NodeRecordHandle, %dx.types.NodeRecordInfo) #0
declare %Record addrspace(6)* @dx.op.getNodeRecordPtr.Record(i32, %dx.types.NodeRecordHandle, i32) #0
attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }
attributes #2 = { noduplicate nounwind }
attributes #3 = { nounwind readonly }
!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!4, !3}
!0 = !{i32 1, i32 8}
!1 = !{i32 1, i32 8}
!2 = !{!"lib", i32 6, i32 8}
!3 = !{void ()* @main, !"main", null, null, !{i32 8, i32 15, i32 13, i32 3, i32 15, !{!"main", i32 0}, i32 16, i32 -1, i32 20, !{!{i32 1, i32 37, i32 2, !{i32 0, i32 4, i32 2, i32 4}}}, i32 4, !{i32 1, i32 1, i32 1}, i32 5, !{i32 0}}}
!4 = !{null, !"", null, null, null}
