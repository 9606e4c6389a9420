; Each of these looks constant on the first trip, or the first two.
; ANALYZE: dxil-value-cache
; PASSES: dxil-remove-dead-blocks
define i32 @main() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %previous = phi i32 [ 0, %entry ], [ %i, %latch ] ; expect value=null
  %older = phi i32 [ 0, %entry ], [ %previous, %latch ] ; expect value=null
  %a = phi i32 [ 1, %entry ], [ %b, %latch ] ; expect value=null
  %b = phi i32 [ 2, %entry ], [ %a, %latch ] ; expect value=null
  %flag = phi i1 [ false, %entry ], [ %set, %latch ] ; expect value="i1 false"
  %box = insertvalue { i32, i32 } poison, i32 %older, 0
  %boxes = insertvalue { i32, i32 } %box, i32 %a, 1
  %unboxed = extractvalue { i32, i32 } %boxes, 0 ; expect value="i32 %older"
  %late = icmp eq i32 %unboxed, 2 ; expect value=null
  br i1 %late, label %exit, label %test
test:
  br i1 %flag, label %never, label %latch
never: ; expect reachable="never"
  br label %latch
latch:
  %set = phi i1 [ true, %never ], [ %flag, %test ]
  %next = add i32 %i, 1
  br label %loop
exit: ; expect reachable="maybe"
  ret i32 %i
}
