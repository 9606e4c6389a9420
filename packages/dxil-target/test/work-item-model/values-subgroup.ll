; What the threads of a subgroup agree on.
; ANALYZE: pocl-vua<scope=subgroup>
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }

@static = internal global i32 0
@table = internal constant i32 7
@groupshared = addrspace(3) global i32 undef

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)
declare i32 @dx.op.threadId.i32(i32, i32)
declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32)
declare i32 @dx.op.binary.i32(i32, i32, i32)
declare i32 @dx.op.waveReadLaneAt.i32(i32, i32, i32)

define void @main() {
  %handle = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0) ; expect uniform=false
  %input = call i32 @dx.op.loadInput.i32(i32 4, i32 0, i32 0, i8 0, i32 undef) ; expect uniform=false
  %row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %handle, i32 0) ; expect uniform=true
  %own = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %handle, i32 %id) ; expect uniform=false
  %mine = load i32, i32* @static ; expect uniform=false
  %fixed = load i32, i32* @table ; expect uniform=true
  %ours = load i32, i32 addrspace(3)* @groupshared ; expect uniform=true
  %larger = call i32 @dx.op.binary.i32(i32 37, i32 %fixed, i32 %ours) ; expect uniform=true
  %lane = call i32 @dx.op.waveReadLaneAt.i32(i32 117, i32 %id, i32 0) ; expect uniform=true
  %shuffled = call i32 @dx.op.waveReadLaneAt.i32(i32 117, i32 %id, i32 %id) ; expect uniform=false
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{void ()* @main, !"main", null, null, null}
