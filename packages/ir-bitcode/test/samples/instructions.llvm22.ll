; Every instruction, with the flags that LLVM 22 has.
; This is what llvm-dis-22 prints for instructions.llvm22.bc, which llvm-as-22 makes from it.
source_filename = "instructions.c"

@table = global ptr blockaddress(@jumps, %second)

declare i32 @variadic(i32, ...)

declare float @identity(float)

declare i32 @personality(...)

define i32 @arithmetic(i32 %a, float %f, <4 x i32> %v, ptr %p, { i32, [2 x i8] } %s) !tag !0 {
  %1 = add nuw nsw i32 %a, 1
  %2 = or disjoint i32 %1, 2
  %3 = ashr exact i32 %2, 1
  %4 = trunc nuw i32 %3 to i8
  %5 = zext nneg i8 %4 to i32
  %6 = uitofp nneg i32 %5 to float
  %7 = fdiv reassoc nnan float %6, %f
  %8 = frem fast float %7, 2.500000e+00
  %9 = fneg afn float %8
  %10 = fpext contract float %9 to double
  %11 = fcmp ninf uno double %10, 0.000000e+00
  %12 = icmp samesign ult i32 %a, 7
  %13 = select nsz i1 %11, float %f, float %9
  %14 = freeze i1 %12
  %15 = extractelement <4 x i32> %v, i64 3
  %16 = insertelement <4 x i32> %v, i32 %15, i8 0
  %17 = shufflevector <4 x i32> %16, <4 x i32> poison, <2 x i32> <i32 poison, i32 1>
  %18 = extractvalue { i32, [2 x i8] } %s, 1, 1
  %19 = insertvalue { i32, [2 x i8] } %s, i8 %18, 1, 0
  %20 = getelementptr nusw nuw i8, ptr %p, <2 x i32> %17
  %21 = va_arg ptr %p, i32, !tag !0, !other !1
  ret i32 %21
}

define void @memory(ptr %p, i64 %n) {
  %one = alloca i32, align 4294967296
  %many = alloca inalloca i8, i64 %n, align 1, addrspace(5)
  %error = alloca swifterror ptr, align 8
  %a = load volatile i32, ptr %p, align 2, !range !2
  %b = load atomic i32, ptr %p syncscope("workgroup") acquire, align 4
  store i32 %a, ptr %one, align 4
  store atomic volatile i32 %b, ptr %p syncscope("singlethread") release, align 4
  fence syncscope("agent") acq_rel
  %c = cmpxchg weak volatile ptr %p, i32 %a, i32 %b seq_cst monotonic, align 8
  %d = atomicrmw volatile fminimum ptr %p, float 1.000000e+00 monotonic, align 4
  ret void
}

define float @forward(i1 %c) {
entry:
  br label %define

use:
  %sum = fadd float %late, %late
  %call = tail call nnan float @identity(float %late) [ "tag"(float %late, metadata !"text"), "empty"() ]
  %count = notail call i32 (i32, ...) @variadic(i32 1, float %late, ptr blockaddress(@jumps, %first)) #0
  br i1 %c, label %define, label %done

define:
  %late = phi fast float [ 0.000000e+00, %entry ], [ %sum, %use ], [ %late, %define ]
  switch i128 0, label %use [
    i128 18446744073709551616, label %define
  ]

done:
  ret float %call
}

define float @tail(float %x) {
  %y = musttail call float @identity(float %x)
  ret float %y
}

define void @jumps(ptr %target) {
  callbr void asm sideeffect alignstack "jump ${0:l}", "!i"()
          to label %1 [label %second]

1:
  indirectbr ptr %target, [label %first, label %second]

first:
  unreachable

second:
  ret void
}

define void @landing() personality ptr @personality {
  %x = invoke fastcc float @identity(float 1.000000e+00)
          to label %done unwind label %pad

pad:
  %caught = landingpad { ptr, i32 }
          cleanup
          catch ptr null
          filter [1 x ptr] [ptr @table]
  resume { ptr, i32 } %caught

done:
  ret void
}

define void @funclets() personality ptr @personality {
  %x = invoke float @identity(float 1.000000e+00)
          to label %done unwind label %dispatch

dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup

handler:
  %catch = catchpad within %switch [ptr null, i32 64]
  catchret from %catch to label %done

cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller

done:
  ret void
}

attributes #0 = { nounwind }

!0 = !{}
!1 = !{i32 1}
!2 = !{i32 0, i32 10}
