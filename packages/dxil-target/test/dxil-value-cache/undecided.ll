; Conditions that are constants but not known integers decide nothing. Two edges to one block are one successor.
; ANALYZE: dxil-value-cache
@g = global i32 0
@weak = weak constant i32 1
@outside = externally_initialized constant i32 1

define void @f(i1 %c) {
entry:
  %linked = load i32, ptr @weak ; expect value=null
  %loaded = load i32, ptr @outside ; expect value=null
  %helper = call i1 @dx.op.isHelperLane.i1(i32 221) ; expect value=null
  %lane = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 5) ; expect value=null
  br i1 %c, label %key, label %key
key: ; expect reachable="always"
  switch i64 ptrtoint (ptr @g to i64), label %default [ i64 4096, label %case ]
case: ; expect reachable="maybe"
  br i1 undef, label %left, label %right
default: ; expect reachable="maybe"
  ret void
left: ; expect reachable="maybe"
  ret void
right: ; expect reachable="maybe"
  ret void
}

declare i1 @dx.op.isHelperLane.i1(i32)
declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
