; In DXIL's layout the bytes of an array are four apart. A global is addressed like any other pointer.
; PASSES: GenXAggregatePseudoLowering
target datalayout = "e-p:32:32-i8:32"

@g = addrspace(3) global [3 x i8] zeroinitializer, align 8

define [3 x i8] @f() {
  %1 = load [3 x i8], [3 x i8] addrspace(3)* @g, align 8
  ret [3 x i8] %1
}
