; PASSES: debugify,simplifycfg,check-debugify<strict>
; ERROR: %next = add i32 %x, 1
define i32 @f(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  %next = add i32 %x, 1
  br label %join
join:
  %result = phi i32 [ %next, %then ], [ %x, %entry ]
  ret i32 %result
}
