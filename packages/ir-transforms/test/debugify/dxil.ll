; PASSES: debugify
; PASSES: debugify,strip-debug
target triple = "dxil-ms-dx"

define i32 @f(i32 %x) {
entry:
  br label %next
next:
  %same = phi i32 [ %x, %entry ]
  %sum = add i32 %same, 1
  ret i32 %sum
}
