; What only LLVM 3.7, and so DXC, writes.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f:64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%0 = type { i32, %"class.Buffer<float>"* }
%"class.Buffer<float>" = type opaque

@table = internal constant [2 x float] [float 1.234567e+06, float 0x3FB99999A0000000]
@path = constant [4 x i8] c"a\5Cb\00"
@0 = global i1 icmp ult (i32 ptrtoint ([2 x float]* @table to i32), i32 16)
@second = alias getelementptr inbounds ([2 x float], [2 x float]* @table, i32 0, i32 1)
@whole = weak alias [2 x float]* @table

define float @"\01?pick@@YAMH@Z"(i32, %0* byval align 4 %s) #0 {
  %2 = icmp eq i32 %0, 0, !dbg !4
  call void @llvm.dbg.value(metadata i32 %0, i64 0, metadata !2, metadata !3), !dbg !4
  br i1 %2, label %3, label %"7"

; <label>:3
  %4 = load float, float* @second
  fence singlethread acquire
  br label %"7"

"7":
  %5 = phi float [ %4, %3 ], [ undef, %1 ]
  %6 = fmul fast float %5, 2.000000e+00
  ret float %6
}

declare void @llvm.dbg.value(metadata, i64, metadata, metadata) #0

attributes #0 = { nounwind readnone }

!0 = !DISubprogram(name: "pick", scope: !1, file: !1, line: 2, isLocal: false, isDefinition: true, isOptimized: false, function: float (i32, %0*)* @"\01?pick@@YAMH@Z")
!1 = !DIFile(filename: "C:\5Cpick.hlsl", directory: "")
!2 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "i", arg: 1, scope: !0, file: !1, line: 2, flags: DIFlagArtificial | DIFlagObjectPointer)
!3 = !DIExpression(DW_OP_bit_piece, 0, 32)
!4 = !DILocation(line: 3, column: 7, scope: !0)
