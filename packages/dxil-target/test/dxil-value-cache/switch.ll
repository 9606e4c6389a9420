; A switch is a way into a block too, and two of its cases may share a target.
; ANALYZE: dxil-value-cache
; PASSES: dxil-remove-dead-blocks
define i32 @unknown(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %join
                                i32 1, label %join ]
other: ; expect reachable="maybe"
  br label %join
join:
  %v = phi i32 [ 7, %entry ], [ 7, %entry ], [ 8, %other ] ; expect value=null
  ret i32 %v
}

define i32 @known() {
entry:
  %x = add i32 0, 1
  switch i32 %x, label %other [ i32 0, label %join
                                i32 1, label %join ]
other: ; expect reachable="never"
  br label %join
join:
  %v = phi i32 [ 7, %entry ], [ 7, %entry ], [ 8, %other ] ; expect value="i32 7"
  ret i32 %v
}

define i32 @main() {
  %a = call i32 @unknown(i32 1)
  %b = call i32 @known()
  %r = add i32 %a, %b
  ret i32 %r
}
