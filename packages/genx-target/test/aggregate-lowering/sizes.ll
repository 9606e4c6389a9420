; Leaves are counted without being listed, and members without leaves are skipped however many there are.
; NO-VALIDATE: these values are too large to hold
; PASSES: genx-aggregate-lowering<max-leaves=2>
define void @f(ptr %p) {
  %two = load { i8, [4000000000 x {}], i32 }, ptr %p
  %three = load [3 x i8], ptr %p
  %vast = load [4000000000 x [4000000000 x i8]], ptr %p
  %loud = load volatile {}, ptr %p
  %scalable = load { <vscale x 1 x i32>, <vscale x 1 x i32> }, ptr %p
  ret void
}
