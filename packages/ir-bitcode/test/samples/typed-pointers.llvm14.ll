; What LLVM 14 has and later releases do not: typed pointers, more constant expressions, debug intrinsics.
; This is what llvm-dis-14 prints for typed-pointers.llvm14.bc, which llvm-as-14 makes from it.
source_filename = "typed-pointers.c"

%list = type { %list*, i32 }

@head = global %list { %list* @head, i32 1 }
@slots = global { [2 x i8*] } zeroinitializer
@entry = global i8** getelementptr inbounds ({ [2 x i8*] }, { [2 x i8*] }* @slots, i32 0, inrange i32 0, i32 1)
@weak = extern_weak global i32
@picked = global i32 select (i1 icmp eq (i32* @weak, i32* null), i32 udiv exact (i32 ptrtoint (i32* @weak to i32), i32 3), i32 2)
@negated = global float fneg (float bitcast (i32 ptrtoint (i32* @weak to i32) to float))
@lane = global i16 extractelement (<2 x i16> bitcast (i32 ptrtoint (i32* @weak to i32) to <2 x i16>), i32 1)
@lanes = global <2 x i16> insertelement (<2 x i16> zeroinitializer, i16 1, i32 ptrtoint (i32* @weak to i32))

@bytes = alias i8, bitcast (%list* @head to i8*)

declare void @llvm.dbg.value(metadata, metadata, metadata) #0

declare <vscale x 2 x i32> @scalable(<vscale x 2 x i32>) #1

define i32 @walk(%list* byval(%list) %list, i32 addrspace(3)* nocapture %counter) !dbg !9 {
  call void @llvm.dbg.value(metadata i32 %old, metadata !16, metadata !DIExpression()), !dbg !17
  %field = getelementptr %list, %list* %list, i64 0, i32 1
  %value = load i32, i32* %field, align 4, !dbg !17
  %old = atomicrmw add i32 addrspace(3)* %counter, i32 %value seq_cst, align 4
  call void @llvm.dbg.value(metadata !DIArgList(i32 %old, i32 1), metadata !16, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)), !dbg !17
  %ones = call <vscale x 2 x i32> @scalable(<vscale x 2 x i32> shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> poison, i32 1, i32 0), <vscale x 2 x i32> poison, <vscale x 2 x i32> zeroinitializer))
  %result = call i32 asm inteldialect "mov $0, $1", "=r,r"(i32 %old)
  ret i32 %result
}

attributes #0 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #1 = { argmemonly readonly uwtable }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!others = !{!3, !5, !6, !7, !8, !12, !15}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "typed-pointers.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIDerivedType(tag: DW_TAG_member, name: "far", baseType: !4, size: 32, offset: 18446744073709551584)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DIObjCProperty(name: "property", setter: "set", getter: "get")
!6 = !DIStringType(name: "string", size: 8)
!7 = !DIModule(scope: null, name: "module", file: !1, line: 5)
!8 = !DILabel(scope: !9, name: "label", file: !1, line: 6)
!9 = distinct !DISubprogram(name: "walk", scope: !1, file: !1, line: 3, type: !10, spFlags: DISPFlagDefinition, unit: !0)
!10 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !11)
!11 = !{!4}
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 64, elements: !13)
!13 = !{!14}
!14 = !DISubrange(count: -1)
!15 = !DIMacroFile(file: !1)
!16 = !DILocalVariable(name: "old", scope: !9, file: !1, line: 4, type: !4)
!17 = !DILocation(line: 4, column: 2000, scope: !9)
