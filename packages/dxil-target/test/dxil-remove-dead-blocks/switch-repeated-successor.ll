; A switch with a known key has three edges to %join, so the phi lists %fan three times.
; Once it is a plain branch the phi must list %fan exactly once. main returns 31.
; PASSES: dxil-remove-dead-blocks
define internal i32 @pick(i1 %c) {
entry:
  br i1 %c, label %fan, label %join
fan:
  %key = sub i32 9, 5
  switch i32 %key, label %join [
    i32 4, label %join
    i32 6, label %join
    i32 7, label %dead
  ]
dead:
  br label %join
join:
  %r = phi i32 [ 1, %entry ], [ 30, %fan ], [ 30, %fan ], [ 30, %fan ], [ 99, %dead ]
  ret i32 %r
}

define i32 @main() {
  %a = call i32 @pick(i1 true)
  %b = call i32 @pick(i1 false)
  %sum = add i32 %a, %b
  ret i32 %sum
}
