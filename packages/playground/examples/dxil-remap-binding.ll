; The texture moves from t1 to t3, in its handle and in the metadata.

%dx.types.Handle = type { i8* }
%Texture = type { float }

define void @main() {
  %albedo = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 1, i1 false)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)

!dx.shaderModel = !{!0}
!dx.resources = !{!1}

!0 = !{!"ps", i32 6, i32 0}
!1 = !{!2, null, null, null}
!2 = !{!3}
!3 = !{i32 0, %Texture* undef, !"albedo", i32 0, i32 1, i32 1, i32 2, i32 0, null}
