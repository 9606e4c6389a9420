; PASSES: dxil-remove-dead-blocks
; Folding either branch would take a convergent call out of its loop.
declare i32 @waveSum(i32) convergent
declare i1 @mine()

define i32 @breaks(i32 %x) {
entry:
  br label %loop
loop:
  %m = call i1 @mine()
  br i1 %m, label %body, label %latch
body:
  %s = call i32 @waveSum(i32 %x)
  %done = icmp eq i32 %x, %x
  br i1 %done, label %out, label %latch
latch:
  br label %loop
out:
  ret i32 %s
}

define i32 @stays_in_inner_loop(i32 %x) {
entry:
  br label %loop
loop:
  %m = call i1 @mine()
  br i1 %m, label %inner, label %latch
inner:
  %s = call i32 @waveSum(i32 %x)
  br i1 true, label %again, label %latch
again:
  %n = call i1 @mine()
  br i1 %n, label %inner, label %out
latch:
  br label %loop
out:
  ret i32 %s
}
