; PASSES: take-wrong-phi-input
; ERROR: %x = 48879

define i32 @f(i32 %x) {
entry:
  %rare = icmp eq i32 %x, 48879
  br i1 %rare, label %then, label %join
then:
  br label %join
join:
  %r = phi i32 [ 1, %entry ], [ 2, %then ]
  ret i32 %r
}
