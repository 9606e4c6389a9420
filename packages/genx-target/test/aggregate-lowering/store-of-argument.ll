; The stored aggregate is an argument, with no defining instruction, and a store has no result.
; It becomes two stores, both still volatile. main returns 37.
; PASSES: GenXAggregatePseudoLowering
define internal void @put({ i16, i32 } %v, ptr %dst) {
  store volatile { i16, i32 } %v, ptr %dst
  ret void
}

define i32 @main() {
  %slot = alloca { i16, i32 }
  call void @put({ i16, i32 } { i16 2, i32 37 }, ptr %slot)
  %p = getelementptr { i16, i32 }, ptr %slot, i32 0, i32 1
  %v = load i32, ptr %p
  ret i32 %v
}
