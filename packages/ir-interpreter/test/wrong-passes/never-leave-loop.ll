; PASSES: never-leave-loop
; ERROR: it now stops before the return: more than

define i32 @f(i1 %done) {
entry:
  br label %loop
loop:
  br i1 %done, label %exit, label %loop
exit:
  ret i32 0
}
