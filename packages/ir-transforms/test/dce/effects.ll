; A dead chain goes whole. What writes, may not return, may unwind or is volatile stays.
; PASSES: dce
declare i32 @pure(i32) nounwind willreturn memory(none)
declare i32 @may_loop(i32) nounwind memory(none)
declare i32 @may_throw(i32) willreturn memory(none)

define i32 @chain(i32 %x, ptr %p) {
  %slot = alloca i32
  %loaded = load i32, ptr %p
  %square = mul i32 %loaded, %loaded
  %quotient = sdiv i32 %square, 3
  %called = call i32 @pure(i32 %quotient)
  ret i32 %x
}

define void @kept(i32 %x, ptr %p) {
  %volatile = load volatile i32, ptr %p
  %acquired = load atomic i32, ptr %p acquire, align 4
  %added = atomicrmw add ptr %p, i32 1 monotonic
  %looped = call i32 @may_loop(i32 %x)
  %thrown = call i32 @may_throw(i32 %x)
  ret void
}

define i32 @through_a_back_edge(i32 %x) {
entry:
  br label %loop
loop:
  %unused = phi i32 [ 0, %entry ], [ %later, %loop ]
  %later = add i32 %x, 1
  br i1 false, label %loop, label %exit
exit:
  ret i32 %x
}
