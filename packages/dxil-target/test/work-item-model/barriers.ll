; Only a barrier that syncs the group is reported, and only under a thread's own id.
; LINT: divergent-barrier
target triple = "dxil-ms-dx"

declare i32 @dx.op.groupId.i32(i32, i32)
declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)
declare void @dx.op.barrier(i32, i32)
declare void @dx.op.barrierByMemoryType(i32, i32, i32)

define void @main() {
entry:
  %group = call i32 @dx.op.groupId.i32(i32 94, i32 0)
  %firstGroup = icmp eq i32 %group, 0
  br i1 %firstGroup, label %all, label %exit
all:
  call void @dx.op.barrier(i32 80, i32 9)
  %index = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %firstThread = icmp eq i32 %index, 0
  br i1 %firstThread, label %one, label %exit
one:
  call void @dx.op.barrier(i32 80, i32 8)
  call void @dx.op.barrier(i32 80, i32 9) ; finding divergent-barrier
  call void @dx.op.barrierByMemoryType(i32 244, i32 3, i32 2)
  call void @dx.op.barrierByMemoryType(i32 244, i32 2, i32 3) ; finding divergent-barrier
  br label %exit
exit:
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{void ()* @main, !"main", null, null, null}
