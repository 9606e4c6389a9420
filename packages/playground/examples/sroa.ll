; A struct on the stack whose fields are used one by one becomes plain values.

define float @sum(float %x, float %y) {
  %point = alloca { float, float }
  %second = getelementptr { float, float }, ptr %point, i32 0, i32 1
  store float %x, ptr %point
  store float %y, ptr %second
  %a = load float, ptr %point
  %b = load float, ptr %second
  %sum = fadd float %a, %b
  ret float %sum
}
