; PASSES: extract<function=blur>
; ERROR: no function 'blur' is defined; the module has '_Z4blurv'
define void @_Z4blurv() {
  ret void
}
