; An input that is not interpolated still differs between the primitives of a wave.
; LINT: nonuniform-resource-index
target triple = "dxil-ms-dx"
%dx.types.Handle = type { i8* }
declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32)
declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)

define void @main() {
entry:
  %id = call i32 @dx.op.loadInput.i32(i32 4, i32 1, i32 0, i8 0, i32 undef)
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %id)
  %bare = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %id, i1 false, i1 false) ; finding nonuniform-resource-index
  %marked = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %id, i1 false, i1 true)
  %agreed = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %first, i1 false, i1 false)
  br label %search
search:
  %i = phi i32 [ 0, %entry ], [ %next, %search ]
  %inside = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %i, i1 true, i1 false)
  %next = add i32 %i, 1
  %found = icmp eq i32 %i, %id
  br i1 %found, label %exit, label %search
exit:
  %after = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %i, i1 true, i1 false) ; finding nonuniform-resource-index
  ret void
}

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"ps", i32 6, i32 7}
!1 = !{void ()* @main, !"main", !{!2, null, null}, null, null}
!2 = !{!3, !4}
!3 = !{i32 0, !"DEPTH", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 1, i32 0, i8 0, null}
!4 = !{i32 1, !"ID", i8 5, i8 0, !{i32 0}, i8 1, i32 1, i8 1, i32 1, i8 0, null}
