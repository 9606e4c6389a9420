; PASSES: extract<function=blur>
; ERROR: 2 functions are called 'blur'; the module has @_Z4blurv, @_Z4bluri
define void @_Z4blurv() {
  ret void
}
define void @_Z4bluri(i32 %radius) {
  ret void
}
