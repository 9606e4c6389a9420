; The `ret` after a musttail call must name the call, even when its result is known.
; PASSES: instsimplify
declare i32 @identity(i32 returned)

define i32 @forward(i32 %x) {
  %result = musttail call i32 @identity(i32 %x)
  ret i32 %result
}
