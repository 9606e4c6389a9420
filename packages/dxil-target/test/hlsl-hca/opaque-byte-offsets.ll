; Current clang addresses element 0 with no GEP and the rest by byte offset.
; Lifetime markers go with the alloca: LLVM 22 rejects them on a global.
; PASSES: hlsl-hca
define i32 @pick(i64 %i) {
  %A = alloca [3 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr %A)
  store i32 1, ptr %A, align 4
  %p1 = getelementptr inbounds nuw i8, ptr %A, i64 4
  store i32 2, ptr %p1, align 4
  %p2 = getelementptr inbounds nuw i8, ptr %A, i64 8
  store i32 3, ptr %p2, align 4
  %p = getelementptr inbounds i32, ptr %A, i64 %i
  %v = load i32, ptr %p, align 4
  call void @llvm.lifetime.end.p0(ptr %A)
  ret i32 %v
}

define i32 @main() {
  %r = call i32 @pick(i64 2)
  ret i32 %r
}

declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
