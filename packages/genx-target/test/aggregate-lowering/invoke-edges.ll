; An invoke's result is taken apart on its normal edge, which gets a block of its own unless it has one.
; PASSES: GenXAggregatePseudoLowering
define void @f(ptr %p, i1 %c) personality ptr @personality {
entry:
  %first = invoke [1 x i32] @make() to label %alone unwind label %pad
alone:
  store [1 x i32] %first, ptr %p
  %second = invoke [1 x i32] @make() to label %loop unwind label %pad
loop:
  %n = phi i32 [ 0, %alone ], [ 1, %loop ]
  %fixed = phi [1 x i32] [ [i32 5], %alone ], [ %fixed, %loop ]
  %made = phi [1 x i32] [ %second, %alone ], [ %fixed, %loop ]
  store [1 x i32] %second, ptr %p
  br i1 %c, label %loop, label %exit
exit:
  ret void
pad:
  %seen = phi [1 x i32] [ zeroinitializer, %entry ], [ %first, %alone ]
  %error = landingpad { ptr, i32 } cleanup
  store { ptr, i32 } %error, ptr %p
  resume { ptr, i32 } %error
}

declare [1 x i32] @make()
declare i32 @personality(...)
