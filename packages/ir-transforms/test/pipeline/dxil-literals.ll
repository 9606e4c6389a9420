; PASSES: inline,sroa,early-cse,instsimplify,simplifycfg
; The validator would refuse a literal zero or undef in these places, and a loop without its exit.
target triple = "dxil-ms-dx"

declare void @use(i32, i32)

define internal i32 @divide(i32 %x, i32 %y) {
  call void @use(i32 %x, i32 undef)
  %quotient = udiv i32 7, %y
  ret i32 %quotient
}

define void @main(i32 %x, i1 %never) {
entry:
  %unset = alloca i32
  br i1 %never, label %cold, label %exit
cold:
  %anything = load i32, i32* %unset
  %quotient = call i32 @divide(i32 %anything, i32 0)
  call void @use(i32 %quotient, i32 undef)
  br label %spin
spin:
  br i1 true, label %spin, label %exit
exit:
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{void (i32, i1)* @main}
