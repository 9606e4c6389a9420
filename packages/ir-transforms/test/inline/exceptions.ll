; PASSES: always-inline
declare i32 @personality(...)
declare i32 @throws()
declare void @cleanup() nounwind

define internal i32 @callee() alwaysinline personality ptr @personality {
entry:
  %first = call i32 @throws()
  %second = invoke i32 @throws() to label %done unwind label %pad
done:
  ret i32 %second
pad:
  %exception = landingpad { ptr, i32 } cleanup
  call void @cleanup()
  resume { ptr, i32 } %exception
}

define i32 @caller() personality ptr @personality {
entry:
  %result = invoke i32 @callee() to label %done unwind label %handler
done:
  ret i32 %result
handler:
  %code = phi i32 [ 7, %entry ]
  %exception = landingpad { ptr, i32 } catch ptr null
  ret i32 %code
}
