; The stores that fill a static array become its initializer.

@steps = internal global [2 x i32] undef

define i32 @main(i32 %i) {
  store i32 10, i32* getelementptr inbounds ([2 x i32], [2 x i32]* @steps, i32 0, i32 0)
  store i32 20, i32* getelementptr inbounds ([2 x i32], [2 x i32]* @steps, i32 0, i32 1)
  %at = getelementptr [2 x i32], [2 x i32]* @steps, i32 0, i32 %i
  %value = load i32, i32* %at
  ret i32 %value
}

!dx.entryPoints = !{!0}

!0 = !{i32 (i32)* @main, !"main", null, null, null}
