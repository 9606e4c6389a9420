; With `precise`, a load sees only the stores that reach it, and a repeated load equals the first.
; ANALYZE: pocl-vua<precise>
target triple = "spir64"

declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)

define spir_kernel void @slots(i64 %n) {
  %pair = alloca [2 x i64] ; expect uniform=false
  %id = call i64 @_Z12get_local_idj(i32 0)
  %second = getelementptr i64, ptr %pair, i64 1
  store i64 %id, ptr %pair
  store i64 %n, ptr %second
  %before = load i64, ptr %pair ; expect uniform=false
  %beside = load i64, ptr %second ; expect uniform=true
  store i64 %n, ptr %pair
  %after = load i64, ptr %pair ; expect uniform=true
  ret void
}

define spir_kernel void @reloads(ptr addrspace(1) %count, ptr addrspace(1) %out) {
entry:
  %id = call i64 @_Z12get_local_idj(i32 0)
  %early = load i32, ptr addrspace(1) %count
  call void @_Z7barrierj(i32 2)
  %old = load i32, ptr addrspace(1) %count
  %first = icmp eq i64 %id, 0
  br i1 %first, label %write, label %join
write:
  store i32 0, ptr addrspace(1) %out
  %new = load i32, ptr addrspace(1) %count
  br label %join
join:
  %same = phi i32 [ %old, %entry ], [ %new, %write ] ; expect uniform=true
  %across = phi i32 [ %early, %entry ], [ %new, %write ] ; expect uniform=false
  ret void
}
