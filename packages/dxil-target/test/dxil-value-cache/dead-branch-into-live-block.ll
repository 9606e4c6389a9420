; A dead block branches to a block that a live one also reaches. That block is not dead.
; ANALYZE: dxil-value-cache
; PASSES: dxil-remove-dead-blocks
define i32 @f(i1 %c) {
entry:
  br i1 false, label %dead, label %live
dead: ; expect reachable="never"
  br i1 %c, label %shared, label %join
live:
  br label %shared
shared: ; expect reachable="always"
  br label %join
join:
  %v = phi i32 [ 1, %dead ], [ 2, %shared ] ; expect value="i32 2"
  ret i32 %v
}

define i32 @main() {
  %r = call i32 @f(i1 true)
  ret i32 %r
}
