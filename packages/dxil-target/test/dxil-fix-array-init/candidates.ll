; Only @small qualifies. In DXIL's layout its elements are four bytes apart.
; PASSES: dxil-fix-array-init<max-elements=2>
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"

@small = internal global [2 x i16] undef
@large = internal global [3 x i16] undef
@vectors = internal global [1 x <2 x i32>] undef
@replaceable = weak global [1 x i32] undef
@loaded = internal externally_initialized global [1 x i32] undef

define void @main() {
  store i16 1, i16* getelementptr ([2 x i16], [2 x i16]* @small, i32 0, i32 0)
  store i16 2, i16* getelementptr ([2 x i16], [2 x i16]* @small, i32 0, i32 1)
  store i16 1, i16* getelementptr ([3 x i16], [3 x i16]* @large, i32 0, i32 0)
  store i16 2, i16* getelementptr ([3 x i16], [3 x i16]* @large, i32 0, i32 1)
  store i16 3, i16* getelementptr ([3 x i16], [3 x i16]* @large, i32 0, i32 2)
  store <2 x i32> zeroinitializer, <2 x i32>* getelementptr ([1 x <2 x i32>], [1 x <2 x i32>]* @vectors, i32 0, i32 0)
  store i32 1, i32* getelementptr ([1 x i32], [1 x i32]* @replaceable, i32 0, i32 0)
  store i32 1, i32* getelementptr ([1 x i32], [1 x i32]* @loaded, i32 0, i32 0)
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{void ()* @main, !"main", null, null, null}
