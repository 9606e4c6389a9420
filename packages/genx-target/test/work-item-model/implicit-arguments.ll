; Ids that are passed as arguments vary, and so do globals in the private address space.
; ANALYZE: pocl-vua
@own = internal global i32 0
@shared = internal addrspace(3) global i32 undef

define void @k(i32 %n, i16 %localIdY, <3 x i16> %impl.arg.llvm.genx.local.id16) "CMGenxMain" {
  %given = add i32 %n, 1 ; expect uniform=true
  %y = add i16 %localIdY, 1 ; expect uniform=false
  %x = extractelement <3 x i16> %impl.arg.llvm.genx.local.id16, i32 0 ; expect uniform=false
  %mine = load i32, ptr @own ; expect uniform=false
  %ours = load i32, ptr addrspace(3) @shared ; expect uniform=true
  ret void
}
