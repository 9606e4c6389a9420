; Addresses can go into a table, unless they are only known at run time.
; PASSES: hlsl-hca
@plain = global i32 1
@local = thread_local global [2 x i32] zeroinitializer
@imported = external dllimport global i32

define i32 @addresses() {
  %fixed = alloca [1 x ptr]
  %perThread = alloca [1 x ptr]
  %loaded = alloca [1 x ptr]
  %itself = alloca [1 x ptr]
  store ptr @plain, ptr %fixed
  store ptr getelementptr (i32, ptr @local, i32 1), ptr %perThread
  store ptr @imported, ptr %loaded
  store ptr %itself, ptr %itself
  %p = load ptr, ptr %fixed
  %v = load i32, ptr %p
  ret i32 %v
}
