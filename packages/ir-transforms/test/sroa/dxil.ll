; PASSES: sroa
; No integer of a new width is made, and a handle is not taken apart.
target triple = "dxil-ms-dx"
%dx.types.Handle = type { i8* }

define float @array(float %x) {
  %array = alloca [2 x float]
  %second = getelementptr [2 x float], [2 x float]* %array, i32 0, i32 1
  store float %x, float* %second
  %value = load float, float* %second
  ret float %value
}

define i16 @half(i32 %x) {
  %slot = alloca i32
  store i32 %x, i32* %slot
  %low = bitcast i32* %slot to i16*
  %value = load i16, i16* %low
  ret i16 %value
}

define void @handles(%dx.types.Handle* %in, %dx.types.Handle* %out) {
  %array = alloca [2 x %dx.types.Handle]
  %second = getelementptr [2 x %dx.types.Handle], [2 x %dx.types.Handle]* %array, i32 0, i32 1
  %handle = load %dx.types.Handle, %dx.types.Handle* %in
  store %dx.types.Handle %handle, %dx.types.Handle* %second
  %again = load %dx.types.Handle, %dx.types.Handle* %second
  store %dx.types.Handle %again, %dx.types.Handle* %out
  ret void
}
