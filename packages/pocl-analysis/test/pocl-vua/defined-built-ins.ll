; A built-in means the same when PoCL has linked in its body. A program's own overload does not.
; ANALYZE: pocl-vua
declare i64 @read_register(i32)
declare float @hardware_root(float)
declare i64 @_Z12get_local_idj(i32)

define i64 @_Z12get_group_idj(i32 %dimension) {
  %id = call i64 @read_register(i32 %dimension)
  ret i64 %id
}

define float @_Z8_cl_sqrtf(float %x) {
  %root = call float @hardware_root(float %x)
  ret float %root
}

define i64 @_Z4stepv() {
  %id = call i64 @_Z12get_local_idj(i32 0)
  ret i64 %id
}

define void @k(float %x) !kernel_arg_access_qual !0 {
  %group = call i64 @_Z12get_group_idj(i32 0) ; expect uniform=true
  %root = call float @_Z8_cl_sqrtf(float %x) ; expect uniform=true
  %own = call i64 @_Z4stepv() ; expect uniform=false
  ret void
}

!0 = !{!"none"}
