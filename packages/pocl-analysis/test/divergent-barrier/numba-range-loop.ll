; Numba's `for j in range(n)` keeps the counter's address in a struct that it copies whole. The loop is even.
; LINT: divergent-barrier
target triple = "nvptx64-nvidia-cuda"
declare void @llvm.nvvm.barrier0()

define ptx_kernel void @k(i64 %n) {
entry:
  %counter = alloca i64
  %made = alloca { i64*, i64 }
  %iterator = alloca { i64*, i64 }
  store i64 0, i64* %counter
  %first = getelementptr { i64*, i64 }, { i64*, i64 }* %made, i32 0, i32 0
  store i64* %counter, i64** %first
  %whole = load { i64*, i64 }, { i64*, i64 }* %made
  store { i64*, i64 } %whole, { i64*, i64 }* %iterator
  br label %head
head:
  %field = getelementptr { i64*, i64 }, { i64*, i64 }* %iterator, i32 0, i32 0
  %p = load i64*, i64** %field
  %j = load i64, i64* %p
  %more = icmp slt i64 %j, %n
  br i1 %more, label %body, label %end
body:
  %next = add i64 %j, 1
  store i64 %next, i64* %p
  call void @llvm.nvvm.barrier0()
  br label %head
end:
  ret void
}
