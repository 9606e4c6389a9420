; PASSES: GenXAggregatePseudoLowering
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }

define %dx.types.Handle @f(%dx.types.Handle* %p) {
  %handle = load %dx.types.Handle, %dx.types.Handle* %p
  ret %dx.types.Handle %handle
}
