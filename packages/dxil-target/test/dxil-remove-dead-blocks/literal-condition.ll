; The condition is a literal, and the edge not taken leads to a block that stays live.
; The branch becomes unconditional and the phi loses its %entry input. main returns 27.
; PASSES: dxil-remove-dead-blocks
define i32 @main() {
entry:
  br i1 true, label %work, label %join
work:
  br label %join
join:
  %r = phi i32 [ 3, %entry ], [ 27, %work ]
  ret i32 %r
}
