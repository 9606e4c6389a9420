; Globals, types, constants and attributes, as LLVM 22 writes them.
; This is what llvm-dis-22 prints for module.llvm22.bc, which llvm-as-22 makes from it.
source_filename = "module.c"
target datalayout = "e-P1-A5"

module asm "first line"
module asm "second \22line\22"

%0 = type <{ i32, %late }>
%1 = type { i16 }
%late = type { i8 }
%opaque = type opaque
%byval = type { i64, i64 }
%"odd name" = type { [0 x %1], <vscale x 2 x i32> }

$shared = comdat nodeduplicate

$plain = comdat any

@plain = weak_odr dso_local global i32 -2147483648, comdat, align 4294967296
@0 = private unnamed_addr constant [6 x i8] c"a\\b\FF\00\00", section "strings", partition "part"
@forward = global ptr getelementptr inbounds nuw (i8, ptr @wide, i64 4)
@wide = internal global [3 x i128] [i128 -170141183460469231731687303715884105728, i128 18446744073709551616, i128 -1]
@longs = global [3 x i64] [i64 -9223372036854775808, i64 4294967296, i64 -1]
@scalars = global { i64, i64, i64, i33, i1 } { i64 -9223372036854775808, i64 9007199254740993, i64 -2147483649, i33 -1, i1 true }
@floats = global { half, bfloat, float, double, x86_fp80, fp128, ppc_fp128 } { half 0xH7E01, bfloat 0xR3F80, float 0x7FF4000000000000, double -0.000000e+00, x86_fp80 0xK4000C90FDAA22168C235, fp128 0xL00000000000000014000921FB54442D1, ppc_fp128 0xM400921FB54442D183CA1A62633145C07 }
@vectors = global { <2 x float>, <2 x i16>, <2 x i8> } { <2 x float> <float 1.000000e+00, float -2.500000e+00>, <2 x i16> splat (i16 -3), <2 x i8> <i8 undef, i8 poison> }
@numbered = external thread_local(initialexec) addrspace(3) externally_initialized global %0, code_model "large"
@hidden = extern_weak hidden global %opaque, no_sanitize_address, sanitize_address_dyninit #0
@exported = dllexport local_unnamed_addr global i64 sub nsw (i64 ptrtoint (ptr @plain to i64), i64 ptrtoaddr (ptr @wide to i64)), comdat($shared), !tag !0
@vtable = global ptr getelementptr inbounds inrange(-8, 16) (i8, ptr @longs, i64 8)
@signed = global [2 x ptr] [ptr ptrauth (ptr @plain, i32 2), ptr ptrauth (ptr @plain, i32 0, i64 7, ptr @signed)]
@guises = global [2 x ptr] [ptr dso_local_equivalent @kernel, ptr no_cfi @kernel]

@alias = protected alias i32, ptr @plain
@inside = internal alias i8, getelementptr (i8, ptr @longs, i64 1)

@chosen = dso_local ifunc void (), ptr addrspace(1) @resolver

define ptr addrspace(1) @resolver() addrspace(1) comdat($shared) gc "shadow-stack" prefix i32 1 prologue i8 2 {
  %slot = alloca %1, align 8, addrspace(5)
  ret ptr addrspace(1) null
}

declare void @kernel(target("spirv.Image", float, 1, 0), ...) addrspace(0) align 16

declare spir_func range(i8 -3, 5) i8 @ranges(i128 range(i128 -18446744073709551616, 3), ptr initializes((0, 4), (8, 12))) addrspace(1)

declare cc200 nofpclass(nan pinf zero nsub) float @attributes(ptr byval(%byval) align 8, ptr dereferenceable(16) "key"="value") addrspace(1) #1

declare void @captures(ptr captures(none), ptr captures(address_is_null, ret: address, provenance), ptr captures(ret: read_provenance)) addrspace(1) #2

declare ptr @allocate(i32, i32) addrspace(1) #3

declare ptr @allocateOne(i32) addrspace(1) #4

attributes #0 = { "data-section" }
attributes #1 = { cold nounwind "key"="value" }
attributes #2 = { memory(argmem: write, errnomem: read) }
attributes #3 = { allockind("alloc,zeroed") allocsize(0,1) memory(read, inaccessiblemem: none, target_mem1: write) uwtable(sync) vscale_range(1,16) }
attributes #4 = { allocsize(0) memory(none) alignstack=8 uwtable }

!named = !{!0, !1}
!empty = !{}

!0 = !{!"text\00", null, ptr @plain, !1}
!1 = distinct !{!1, %"odd name" poison}
