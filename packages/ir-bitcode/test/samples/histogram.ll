; DXC's disassembly of histogram.dxil, without its comments.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%"class.Texture2D<vector<float, 3> >" = type { <3 x float>, %"class.Texture2D<vector<float, 3> >::mips_type" }
%"class.Texture2D<vector<float, 3> >::mips_type" = type { i32 }
%struct.RWByteAddressBuffer = type { i32 }
%"class.RWStructuredBuffer<unsigned long long>" = type { i64 }

@"\01?local@@3PAIA" = external addrspace(3) global [64 x i32], align 4

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 1, i32 1, i32 0, i8 1 }, i32 1, i1 false)
  %2 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 1 }, i32 0, i1 false)
  %3 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind zeroinitializer, i32 0, i1 false)
  %4 = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %5 = call i32 @dx.op.threadId.i32(i32 93, i32 1)
  %6 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %7 = getelementptr [64 x i32], [64 x i32] addrspace(3)* @"\01?local@@3PAIA", i32 0, i32 %6
  store i32 0, i32 addrspace(3)* %7, align 4, !tbaa !15
  call void @dx.op.barrier(i32 80, i32 9)
  %8 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %3, %dx.types.ResourceProperties { i32 2, i32 777 })
  %9 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %8, i32 0, i32 %4, i32 %5, i32 undef, i32 undef, i32 undef, i32 undef)
  %10 = extractvalue %dx.types.ResRet.f32 %9, 0
  %11 = extractvalue %dx.types.ResRet.f32 %9, 1
  %12 = extractvalue %dx.types.ResRet.f32 %9, 2
  %13 = call float @dx.op.dot3.f32(i32 55, float %10, float %11, float %12, float 0x3FD322D0E0000000, float 0x3FE2C8B440000000, float 0x3FBD2F1AA0000000)
  %14 = fmul fast float %13, 6.400000e+01
  %15 = fptoui float %14 to i32
  %16 = call i32 @dx.op.binary.i32(i32 40, i32 63, i32 %15)
  %17 = getelementptr [64 x i32], [64 x i32] addrspace(3)* @"\01?local@@3PAIA", i32 0, i32 %16
  %18 = atomicrmw add i32 addrspace(3)* %17, i32 1 seq_cst
  %19 = cmpxchg i32 addrspace(3)* getelementptr inbounds ([64 x i32], [64 x i32] addrspace(3)* @"\01?local@@3PAIA", i32 0, i32 0), i32 0, i32 1 seq_cst seq_cst
  %20 = extractvalue { i32, i1 } %19, 0
  call void @dx.op.barrier(i32 80, i32 9)
  %21 = load i32, i32 addrspace(3)* %7, align 4, !tbaa !15
  %22 = shl i32 %6, 2
  %23 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 4107, i32 0 })
  %24 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %23, i32 0, i32 %22, i32 undef, i32 undef, i32 %21)
  %25 = add i32 %16, %20
  %26 = zext i32 %25 to i64
  %27 = call i64 @dx.op.waveActiveOp.i64(i32 119, i64 %26, i8 0, i8 1)
  %28 = call i1 @dx.op.waveIsFirstLane(i32 110)
  br i1 %28, label %29, label %32

  %30 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4108, i32 8 })
  %31 = call i64 @dx.op.atomicBinOp.i64(i32 78, %dx.types.Handle %30, i32 0, i32 0, i32 0, i32 undef, i64 %27)
  br label %32

  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32) #0

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0

declare void @dx.op.barrier(i32, i32) #1

declare i32 @dx.op.binary.i32(i32, i32, i32) #0

declare float @dx.op.dot3.f32(i32, float, float, float, float, float, float) #0

declare %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32) #2

declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32) #3

declare i64 @dx.op.waveActiveOp.i64(i32, i64, i8, i8) #3

declare i1 @dx.op.waveIsFirstLane(i32) #3

declare i64 @dx.op.atomicBinOp.i64(i32, %dx.types.Handle, i32, i32, i32, i32, i64) #3

declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #0

declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1) #0

attributes #0 = { nounwind readnone }
attributes #1 = { noduplicate nounwind }
attributes #2 = { nounwind readonly }
attributes #3 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.entryPoints = !{!12}

!0 = !{!"dxcoob 1.9.2607.0"}
!1 = !{i32 1, i32 6}
!2 = !{i32 1, i32 10}
!3 = !{!"cs", i32 6, i32 6}
!4 = !{!5, !8, null, null}
!5 = !{!6}
!6 = !{i32 0, %"class.Texture2D<vector<float, 3> >"* undef, !"", i32 0, i32 0, i32 1, i32 2, i32 0, !7}
!7 = !{i32 0, i32 9}
!8 = !{!9, !10}
!9 = !{i32 0, %struct.RWByteAddressBuffer* undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!10 = !{i32 1, %"class.RWStructuredBuffer<unsigned long long>"* undef, !"", i32 0, i32 1, i32 1, i32 12, i1 false, i1 false, i1 false, !11}
!11 = !{i32 1, i32 8, i32 3, i32 1}
!12 = !{void ()* @main, !"main", null, !4, !13}
!13 = !{i32 0, i64 1572880, i32 4, !14}
!14 = !{i32 8, i32 8, i32 1}
!15 = !{!16, !16, i64 0}
!16 = !{!"int", !17, i64 0}
!17 = !{!"omnipotent char", !18, i64 0}
!18 = !{!"Simple C/C++ TBAA"}
