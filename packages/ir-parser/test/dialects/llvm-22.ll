; Opaque pointers, recent flags and attributes, funclets and debug records.
source_filename = "latest"
target triple = "x86_64-pc-windows-msvc"

@wide = dso_local local_unnamed_addr global i128 -170141183460469231731687303715884105728, code_model "large", no_sanitize_address #1
@floats = global { half, bfloat, x86_fp80, fp128, ppc_fp128, double } { half 0xH3C00, bfloat 0xR3F80, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000003FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000000, double 4.940660e-324 }
@ones = global <4 x i32> splat (i32 1)
@inside = global ptr getelementptr inbounds nuw inrange(-8, 8) (i8, ptr @wide, i64 8)
@equivalent = global ptr dso_local_equivalent @flags
@huge = global [4294967295 x i8] zeroinitializer

define range(i32 0, 9) i32 @flags(i64 noundef %0, ptr addrspace(3) align 8 captures(address) dereferenceable(16) %p, target("spirv.Image", float, 1) %image) #0 !dbg !4 {
  %2 = trunc nuw nsw i64 %0 to i8
    #dbg_value(i8 %2, !6, !DIExpression(DW_OP_plus_uconst, 1), !7)
    #dbg_value(!DIArgList(i8 %2, i32 %3), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !7)
  %3 = zext nneg i8 %2 to i32
  %4 = or disjoint i32 %3, 1
  %5 = icmp samesign ult i32 %4, 9
  %10 = getelementptr nusw nuw i32, ptr addrspace(3) %p, i32 %4
  %11 = atomicrmw volatile uinc_wrap ptr addrspace(3) %10, i32 1 syncscope("workgroup") monotonic, align 4
  %12 = cmpxchg weak ptr addrspace(3) %p, i32 0, i32 %11 acq_rel acquire, align 4
  %13 = extractvalue { i32, i1 } %12, 0
  %14 = insertelement <vscale x 2 x i32> splat (i32 5), i32 %13, i64 0
  %15 = shufflevector <2 x i8> splat (i8 2), <2 x i8> poison, <2 x i32> <i32 1, i32 1>
  %16 = alloca float, i32 %3, align 4, addrspace(5)
  %17 = load atomic volatile float, ptr addrspace(5) %16 seq_cst, align 4
  %18 = fneg reassoc nsz float %17
  %19 = tail call nnan float @llvm.fabs.f32(float %18) [ "tag"(i32 1, i1 %5) ], !dbg !7
  callbr void asm sideeffect "", "!i"()
          to label %20 [label %21]

20:
  switch i32 %13, label %21 [
    i32 -1, label %21
  ]

21:
  %22 = freeze i32 %4
  ret i32 %22
}

define void @funclets() personality ptr @__CxxFrameHandler3 {
  invoke void @funclets()
          to label %done unwind label %dispatch

dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup

handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %catch to label %done

cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller

done:
  ret void
}

declare i32 @__CxxFrameHandler3(...)

attributes #0 = { allocsize(0) memory(read, argmem: readwrite) uwtable(sync) vscale_range(1,16) alignstack=16 "key"="value" }
attributes #1 = { "bss-section"="zeros" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug, dwoId: 18446744073709551615)
!1 = !DIFile(filename: "caf\C3\A9.c", directory: "")
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "flags", scope: !1, file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2)
!7 = !DILocation(line: 2, column: 3, scope: !4)
!8 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!1, null})
