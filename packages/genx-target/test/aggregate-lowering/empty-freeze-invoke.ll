; Aggregates with no leaves, freeze, and values made by instructions that cannot be split.
; PASSES: GenXAggregatePseudoLowering
declare { i32, i32 } @make()
declare i32 @personality(...)

define {} @empty(i1 %c, ptr %p, {} %a) {
  %none = load [0 x i32], ptr %p
  store [0 x i32] %none, ptr %p
  %v = select i1 %c, {} %a, {} undef
  ret {} %v
}

define { i32, float } @frozen({ i32, float } %a) {
  %v = freeze { i32, float } %a
  ret { i32, float } %v
}

define void @thrown(i1 %c, ptr %p) personality ptr @personality {
entry:
  br i1 %c, label %try, label %ok
try:
  %made = invoke { i32, i32 } @make() to label %ok unwind label %failed
ok:
  %v = phi { i32, i32 } [ %made, %try ], [ zeroinitializer, %entry ]
  store { i32, i32 } %v, ptr %p
  ret void
failed:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}
