; A module without a kernel does not pass in silence.
; LINT: divergent-barrier
target triple = "spir64"

declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)

define void @library_function() {
  call void @_Z7barrierj(i32 1)
  ret void
}
