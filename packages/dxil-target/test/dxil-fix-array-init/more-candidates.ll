; @poisoned qualifies, and so does @passed, past whose end a store falls. The others do not.
; PASSES: dxil-fix-array-init
; NO-VALIDATE: the stores to a constant and past an end are undefined
@poisoned = internal global [1 x i32] poison
@passed = internal global [1 x i32] undef
@empty = internal global [0 x i32] undef
@scalar = internal global i32 undef
@fixed = internal constant [1 x i32] undef
@indexed = internal global [1 x i32] undef
@llvm.compiler.used = appending global [1 x i8*] [i8* bitcast (void (i32)* @main to i8*)], section "llvm.metadata"

define void @main(i32 %i) {
  store i32 1, i32* getelementptr ([1 x i32], [1 x i32]* @poisoned, i32 0, i32 0)
  store i32 9, i32* getelementptr ([1 x i32], [1 x i32]* @passed, i32 0, i32 1)
  store i32 2, i32* getelementptr ([1 x i32], [1 x i32]* @passed, i32 0, i32 0)
  store i32 3, i32* @scalar
  store i32 4, i32* getelementptr ([1 x i32], [1 x i32]* @fixed, i32 0, i32 0)
  %p = getelementptr [1 x i32], [1 x i32]* @indexed, i32 0, i32 %i
  store i32 5, i32* %p
  store i32 6, i32* getelementptr ([1 x i32], [1 x i32]* @indexed, i32 0, i32 0)
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{void (i32)* @main, !"main", null, null, null}
