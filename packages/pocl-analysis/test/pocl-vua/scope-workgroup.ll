; What a sub-group agrees on varies within a work-group.
; ANALYZE: pocl-vua
target triple = "spir64"

declare i64 @_Z12get_local_idj(i32)
declare i32 @_Z16get_sub_group_idv()
declare i64 @_Z20sub_group_reduce_addm(i64)
declare i64 @_Z21work_group_reduce_addm(i64)
declare i64 @_Z19sub_group_broadcastmj(i64, i32)
declare i64 @_Z28sub_group_scan_inclusive_addm(i64)

define spir_kernel void @k() {
  %id = call i64 @_Z12get_local_idj(i32 0) ; expect uniform=false
  %lane = trunc i64 %id to i32
  %which = call i32 @_Z16get_sub_group_idv() ; expect uniform=false
  %part = call i64 @_Z20sub_group_reduce_addm(i64 %id) ; expect uniform=false
  %first = call i64 @_Z19sub_group_broadcastmj(i64 %id, i32 0) ; expect uniform=false
  %own = call i64 @_Z19sub_group_broadcastmj(i64 %id, i32 %lane) ; expect uniform=false
  %prefix = call i64 @_Z28sub_group_scan_inclusive_addm(i64 1) ; expect uniform=false
  %whole = call i64 @_Z21work_group_reduce_addm(i64 %id) ; expect uniform=true
  ret void
}
