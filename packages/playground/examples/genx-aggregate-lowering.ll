; Loads, selects and stores of a struct become one for each field.

%Ray = type { <4 x float>, i32 }

define void @pick(i1 %near, ptr %a, ptr %b, ptr %out) {
  %first = load %Ray, ptr %a, align 16
  %second = load %Ray, ptr %b, align 16
  %ray = select i1 %near, %Ray %first, %Ray %second
  store %Ray %ray, ptr %out, align 16
  ret void
}
