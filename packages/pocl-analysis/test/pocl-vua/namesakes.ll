; A function that only shares its name with a maths built-in is not pure.
; ANALYZE: pocl-vua
@_local_id_x = external global i64
@tickets = addrspace(1) global i32 0
@roots = addrspace(2) constant [2 x float] [float 0.0, float 1.0]

declare i32 @llvm.amdgcn.workitem.id.x()
declare float @hardware_root(float, ptr addrspace(2))
declare void @_Z6rotatePi(ptr)
declare i32 @_Z3maxRi(ptr)

define i64 @_Z4stepl(i64 %x) {
  %id = load i64, ptr @_local_id_x
  ret i64 %id
}

define i32 @_Z3mixi(i32 %x) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  ret i32 %id
}

define i32 @_Z4signi(i32 %x) {
  %ticket = atomicrmw add ptr addrspace(1) @tickets, i32 %x monotonic
  ret i32 %ticket
}

define float @_Z4sqrtf(float %x) {
  %root = call float @hardware_root(float %x, ptr addrspace(2) @roots)
  ret float %root
}

define spir_kernel void @k(float %x, ptr %shared) {
  %slot = alloca i32
  %step = call i64 @_Z4stepl(i64 1) ; expect uniform=false
  %mix = call i32 @_Z3mixi(i32 1) ; expect uniform=false
  %sign = call i32 @_Z4signi(i32 1) ; expect uniform=false
  %root = call float @_Z4sqrtf(float %x) ; expect uniform=true
  %max = call i32 @_Z3maxRi(ptr %shared) ; expect uniform=false
  store i32 0, ptr %slot
  call void @_Z6rotatePi(ptr %slot)
  %rotated = load i32, ptr %slot ; expect uniform=false
  ret void
}
