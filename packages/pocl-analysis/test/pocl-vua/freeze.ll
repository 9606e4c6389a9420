; Each work-item may freeze undef or poison to a value of its own.
; ANALYZE: pocl-vua
target triple = "spir64"

declare i64 @_Z12get_local_idj(i32)

define spir_kernel void @k(i32 %n, ptr addrspace(1) %buffer) {
  %any = freeze i32 undef ; expect uniform=false
  %wrapped = add i32 %n, 1
  %defined = freeze i32 %wrapped ; expect uniform=true
  %overflowed = add nsw i32 %n, 1 ; expect uniform=true
  %less = sub i32 %overflowed, 1
  %doubtful = freeze i32 %less ; expect uniform=false
  %shifted = shl i32 1, %n
  %too.far = freeze i32 %shifted ; expect uniform=false
  %promised = load i32, ptr addrspace(1) %buffer, !noundef !{}
  %kept = freeze i32 %promised ; expect uniform=true
  ret void
}
