; The entry block always runs, but that does not make it the only way into the phi.
; %r has no known value. main returns 13.
; ANALYZE: dxil-value-cache
; PASSES: dxil-remove-dead-blocks
define internal i32 @pick(i1 %c) {
entry:
  br i1 %c, label %detour, label %join
detour:
  br label %join
join:
  %r = phi i32 [ 4, %entry ], [ 9, %detour ] ; expect value=null
  ret i32 %r
}

define i32 @main() {
  %a = call i32 @pick(i1 true)
  %b = call i32 @pick(i1 false)
  %sum = add i32 %a, %b
  ret i32 %sum
}
