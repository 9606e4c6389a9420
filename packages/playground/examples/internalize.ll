; Only the kernel stays visible, so globaldce can then erase @spare.

target triple = "spir"

define i32 @spare() {
  ret i32 0
}

define spir_kernel void @clear(ptr addrspace(1) %out) {
  store i32 0, ptr addrspace(1) %out
  ret void
}
