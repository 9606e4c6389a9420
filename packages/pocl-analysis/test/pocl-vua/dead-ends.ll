; A branch to a bare `unreachable` splits nothing. A trap, an endless loop and a callee that holds one do.
; ANALYZE: pocl-vua
target triple = "spir64"

declare i64 @_Z12get_local_idj(i32)
declare void @llvm.trap()

define void @hang_if(i1 %flag) {
entry:
  br i1 %flag, label %spin, label %exit
spin:
  br label %spin
exit: ; expect uniform=false
  ret void
}

define spir_kernel void @assumes() {
entry:
  %id = call i64 @_Z12get_local_idj(i32 0)
  %huge = icmp ugt i64 %id, 1024
  br i1 %huge, label %never, label %check
never:
  unreachable
check: ; expect uniform=true
  %first = icmp eq i64 %id, 0
  br i1 %first, label %fail, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit: ; expect uniform=false
  ret void
}

define spir_kernel void @hangs() {
entry: ; expect uniform=true
  %id = call i64 @_Z12get_local_idj(i32 0)
  %first = icmp eq i64 %id, 0
  br label %call
call:
  call void @hang_if(i1 %first)
  br label %exit
exit: ; expect uniform=false
  ret void
}
