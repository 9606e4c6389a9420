; Dead code may use itself, have its address taken, or be the only way to a landing pad.
; PASSES: dxil-remove-dead-blocks
@address = global ptr blockaddress(@f, %named)

define i32 @f() personality ptr @personality {
entry:
  br i1 true, label %exit, label %named
named:
  %from = phi i32 [ 1, %entry ], [ %cycle, %orphan ]
  %made = invoke i32 @make() to label %exit unwind label %pad
pad:
  %error = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %error
orphan:
  %cycle = add i32 %cycle, 1
  %pointer = getelementptr i8, ptr %pointer, i32 1
  store i32 %cycle, ptr %pointer
  br label %named
exit:
  %v = phi i32 [ 4, %entry ], [ %made, %named ]
  ret i32 %v
}

declare i32 @make()
declare i32 @personality(...)
