; A decided branch is folded, and a small `if` becomes a select.

define i32 @step(i1 %c, i32 %x) {
entry:
  br i1 true, label %test, label %never

never:
  ret i32 0

test:
  br i1 %c, label %then, label %join

then:
  %next = add i32 %x, 1
  br label %join

join:
  %result = phi i32 [ %next, %then ], [ %x, %test ]
  ret i32 %result
}
