; A block listed twice in a phi must get the same value both times.
; PASSES: GenXAggregatePseudoLowering
define i32 @f(i32 %x, { i32, i32 } %arg) {
entry:
  switch i32 %x, label %other [ i32 0, label %join
                                i32 1, label %join ]
other:
  br label %join
join:
  %v = phi { i32, i32 } [ %arg, %entry ], [ %arg, %entry ], [ { i32 1, i32 2 }, %other ]
  %r = extractvalue { i32, i32 } %v, 1
  ret i32 %r
}

define i32 @main() {
  %r = call i32 @f(i32 1, { i32, i32 } { i32 5, i32 6 })
  ret i32 %r
}
