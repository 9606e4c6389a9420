; Each array but the last can be reached by a pointer that does not name it. The first is written that way.
; PASSES: dxil-fix-array-init
@pointed = internal global [1 x i32] undef
@pointer = internal global ptr @pointed
@aliased = internal global [1 x i32] undef
@alias = internal alias [1 x i32], ptr @aliased
@selected = internal global [1 x i32] undef
@exported = global [1 x i32] undef
@hidden = internal global [1 x i32] undef

define i32 @main(i1 %c) {
  %p = load ptr, ptr @pointer
  store i32 9, ptr %p
  store i32 1, ptr @pointed
  store i32 1, ptr @aliased
  store i32 1, ptr @selected
  store i32 1, ptr @exported
  store i32 1, ptr @hidden
  %either = select i1 %c, ptr @selected, ptr %p
  %v = load i32, ptr %either
  ret i32 %v
}

!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
