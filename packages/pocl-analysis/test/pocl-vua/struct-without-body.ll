; LLVM 3.7 can store a struct that has no body. Its size is not known, so it may cover any field.
; ANALYZE: pocl-vua<precise>
%hidden = type opaque

declare %hidden* @find()

define spir_kernel void @k() {
  %slot = alloca [2 x i32]
  %second = getelementptr [2 x i32], [2 x i32]* %slot, i32 0, i32 1
  store i32 1, i32* %second
  %from = call %hidden* @find()
  %value = load %hidden, %hidden* %from
  %start = bitcast [2 x i32]* %slot to %hidden*
  store %hidden %value, %hidden* %start
  %read = load i32, i32* %second ; expect uniform=false
  ret void
}
