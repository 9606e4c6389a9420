; PASSES: extract<function=blu>
; ERROR: no function 'blu' is defined; the module has @_Z4blurv
define void @_Z4blurv() {
  ret void
}
