; A uniform address does not make a load uniform when each work-item has its own memory there.
; ANALYZE: pocl-vua
target triple = "spir64"

declare i64 @_Z12get_local_idj(i32)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.lifetime.start.p0(i64, ptr)

@own = global i32 0
@threads = thread_local addrspace(1) global i32 0
@table = constant [2 x i32] [i32 1, i32 2]
@_local_id_x = external addrspace(1) global i64
@_group_id_x = external addrspace(1) global i64
@ids = addrspace(2) constant [2 x ptr addrspace(1)] [ptr addrspace(1) @_group_id_x, ptr addrspace(1) @_local_id_x]

define spir_kernel void @k(i1 %flag, i64 %n) {
  %filled = alloca [2 x i32] ; expect uniform=true
  %copied = alloca i32 ; expect uniform=false
  %private = load i32, ptr @own ; expect uniform=false
  %local = load i32, ptr addrspace(1) @threads ; expect uniform=false
  %fixed = load i32, ptr @table ; expect uniform=true
  %made = inttoptr i64 %n to ptr ; expect uniform=true
  %anywhere = load i32, ptr %made ; expect uniform=false
  %either = select i1 %flag, ptr addrspace(1) @_local_id_x, ptr addrspace(1) @_group_id_x
  %chosen = load i64, ptr addrspace(1) %either ; expect uniform=false
  %entry = getelementptr ptr addrspace(1), ptr addrspace(2) @ids, i64 %n
  %found = load ptr addrspace(1), ptr addrspace(2) %entry
  %looked.up = load i64, ptr addrspace(1) %found ; expect uniform=false
  call void @llvm.lifetime.start.p0(i64 8, ptr %filled)
  call void @llvm.memcpy.p0.p0.i64(ptr %filled, ptr @table, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %copied, ptr @own, i64 4, i1 false)
  ret void
}
