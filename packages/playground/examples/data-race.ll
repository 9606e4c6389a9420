; Each work-item reads a slot that another one writes:
;
;   tile[id] = in[id];
;   out[id] = tile[63 - id];
;
; Press Launch. Then take the semicolon off the barrier,
; and launch again.

target triple = "spir"

@tile = internal addrspace(3) global [64 x float] undef

define spir_kernel void @reverse(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %id = call i32 @_Z12get_local_idj(i32 0)
  %from = getelementptr float, ptr addrspace(1) %in, i32 %id
  %value = load float, ptr addrspace(1) %from
  %mine = getelementptr float, ptr addrspace(3) @tile, i32 %id
  store float %value, ptr addrspace(3) %mine
  ; call void @_Z7barrierj(i32 1)
  %mirror = sub i32 63, %id
  %other = getelementptr float, ptr addrspace(3) @tile, i32 %mirror
  %mirrored = load float, ptr addrspace(3) %other
  %to = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %mirrored, ptr addrspace(1) %to
  ret void
}

declare i32 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)
