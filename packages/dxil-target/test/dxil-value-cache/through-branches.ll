; Constants flow through arithmetic, a constant table, a decided branch and a phi.
; ANALYZE: dxil-value-cache
; PASSES: dxil-remove-dead-blocks
@table = internal constant [2 x i32] [i32 5, i32 20]

define i32 @main() {
entry: ; expect reachable="always"
  %one = sub i32 3, 2 ; expect value="i32 1"
  %p = getelementptr [2 x i32], [2 x i32]* @table, i32 0, i32 %one
  %t = load i32, i32* %p ; expect value="i32 20"
  %c = icmp sgt i32 %t, 10 ; expect value="i1 true"
  br i1 %c, label %live, label %dead
live: ; expect reachable="always"
  br label %join
dead: ; expect reachable="never"
  br label %join
join: ; expect reachable="always"
  %v = phi i32 [ %t, %live ], [ 0, %dead ] ; expect value="i32 20"
  %r = add i32 %v, %one ; expect value="i32 21"
  ret i32 %r
}
