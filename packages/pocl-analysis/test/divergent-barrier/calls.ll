; A barrier is reported through direct, recursive and indirect calls. Code that cannot be seen gets a warning.
; LINT: divergent-barrier
target triple = "spir64"

declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)
declare void @elsewhere() convergent

@handlers = addrspace(2) constant [1 x ptr] [ptr @handler]

define void @handler() {
  call void @_Z7barrierj(i32 1) ; finding divergent-barrier
  ret void
}

define void @descend(i64 %depth) {
entry:
  call void @_Z7barrierj(i32 1) ; finding divergent-barrier
  %done = icmp eq i64 %depth, 0
  br i1 %done, label %exit, label %again
again:
  %less = sub i64 %depth, 1
  call void @descend(i64 %less)
  br label %exit
exit:
  ret void
}

define spir_kernel void @same_depth(i64 %n) {
  call void @descend(i64 %n)
  ret void
}

define spir_kernel void @own_depth() {
  %id = call i64 @_Z12get_local_idj(i32 0)
  call void @descend(i64 %id)
  ret void
}

define spir_kernel void @by_pointer() {
entry:
  %id = call i64 @_Z12get_local_idj(i32 0)
  %first = icmp eq i64 %id, 0
  br i1 %first, label %then, label %exit
then:
  %target = load ptr, ptr addrspace(2) @handlers
  call void %target()
  call void @elsewhere()
  br label %exit
exit:
  ret void
}
