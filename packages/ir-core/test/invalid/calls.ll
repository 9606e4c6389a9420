declare void @take(i8* inalloca)
declare void @llvm.gcroot(i8**, i8*)

define void @origins() gc "any" {
  %plain = alloca i32
  %bytes = bitcast i32* %plain to i8*
  %second = getelementptr inbounds i8, i8* %bytes, i32 1
  call void @take(i8* inalloca %second) ; error: an inalloca argument needs an inalloca alloca
  %slot = bitcast i8* %bytes to i8**
  call void @llvm.gcroot(i8** %slot, i8* inttoptr (i32 8 to i8*))
  call void @llvm.gcroot(i8** %slot, i8* null) ; error: a root that is not a pointer needs a description
  %direct = call i32 asm "", "=r*m"()
  ret void
unreachable:
  %cycle = bitcast i8* %cycle to i8*
  call void @take(i8* inalloca %cycle)
  ret void
}

declare spir_kernel i32 @old(...)

declare void @llvm.localescape(...)
declare void @llvm.target.thing()
declare i1 @llvm.assume.i1(i1)
declare void @llvm.dbg.declare(i8*, metadata)

define void @intrinsics(i8* %p) personality i8* null {
  call void (...) @llvm.localescape(i8* %p) ; error: llvm.localescape takes only allocas
  call void (...) @llvm.localescape() ; error: llvm.localescape may be called only once
  %unknown = call i1 @llvm.assume.i1(i1 true)
  call void @llvm.dbg.declare(i8* %p, metadata !{})
  invoke void @llvm.target.thing() to label %exit unwind label %pad ; error: @llvm.target.thing cannot be invoked
pad:
  landingpad i8 cleanup
  br label %exit
exit:
  ret void
}
