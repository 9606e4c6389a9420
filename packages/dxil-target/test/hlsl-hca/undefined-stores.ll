; A store of undef or poison agrees with any other, in either order. No poison reaches the table:
; a load that runs before the store sees undef, which is more defined.
; PASSES: hlsl-hca
define <2 x i32> @pick(i1 %c, i32 %i) {
entry:
  %A = alloca [4 x <2 x i32>]
  %p1 = getelementptr <2 x i32>, ptr %A, i32 1
  %p2 = getelementptr <2 x i32>, ptr %A, i32 2
  %p3 = getelementptr <2 x i32>, ptr %A, i32 3
  store <2 x i32> undef, ptr %A
  store <2 x i32> <i32 1, i32 2>, ptr %A
  store <2 x i32> <i32 3, i32 4>, ptr %p1
  br i1 %c, label %more, label %done
more:
  store <2 x i32> poison, ptr %p1
  store <2 x i32> poison, ptr %p2
  store <2 x i32> <i32 5, i32 poison>, ptr %p3
  br label %done
done:
  %p = getelementptr <2 x i32>, ptr %A, i32 %i
  %v = load <2 x i32>, ptr %p
  ret <2 x i32> %v
}
