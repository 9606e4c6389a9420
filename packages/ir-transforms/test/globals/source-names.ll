; PASSES: extract<function=blur+shade+\01?tint@@YAXM@Z>
; NO-VALIDATE: this pass changes what other modules can name
define void @_Z4blurv() {
  ret void
}
define void @_Z5blur2v() {
  ret void
}
define void @"\01?shade@@YAXXZ"() {
  ret void
}
define void @"\01?tint@@YAXXZ"() {
  ret void
}
define void @"\01?tint@@YAXM@Z"(float %amount) {
  ret void
}
