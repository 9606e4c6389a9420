; PASSES: GenXAggregatePseudoLowering
; NO-VALIDATE: callbr and scalable vectors cannot be run
define void @result_of_callbr(ptr %p) {
entry:
  %pair = callbr { i32, i32 } asm "", "=r,=r,!i"() to label %next [label %other]
next:
  store { i32, i32 } %pair, ptr %p
  ret void
other:
  ret void
}

; Only an aggregate needs room after its definition, and only a scalable vector lacks a fixed offset.
define void @condition_of_callbr(ptr %p, { <2 x i32> } %a) {
entry:
  %c = callbr i1 asm "", "=r,!i"() to label %next [label %other]
next:
  %v = select i1 %c, { <2 x i32> } %a, { <2 x i32> } zeroinitializer
  store { <2 x i32> } %v, ptr %p
  ret void
other:
  ret void
}

define void @scalable(ptr %p, { <vscale x 1 x i32>, <vscale x 1 x i32> } %a) {
  store { <vscale x 1 x i32>, <vscale x 1 x i32> } %a, ptr %p
  ret void
}

%hidden = type opaque

define void @without_body(i1 %c, { %hidden } %a, { %hidden } %b) {
  %v = select i1 %c, { %hidden } %a, { %hidden } %b
  ret void
}
