; LLVM 3.7 can store a struct that has no body. Its size is not known, so it may cover any element.
; PASSES: dxil-fix-array-init
; NO-VALIDATE: a struct without a body cannot be run
%hidden = type opaque

@g = internal global [1 x i32] undef

define void @main(%hidden* %from) {
  %value = load %hidden, %hidden* %from
  store %hidden %value, %hidden* bitcast ([1 x i32]* @g to %hidden*)
  store i32 1, i32* getelementptr ([1 x i32], [1 x i32]* @g, i32 0, i32 0)
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{void (%hidden*)* @main, !"main", null, null, null}
