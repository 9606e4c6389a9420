/** How the lint grows with the number of kernels in one module. */
import { gpuirBin } from '../../workspace.mjs';
import { repeat } from '../shapes/repeat.mjs';

/** All kernels share one helper. In every tenth, only the second look shows that the barrier is safe. */
const manyKernels = {
  name: 'kernels-sharing-a-helper',
  size: 35_000,
  text: (n) => `target triple = "spir64"
declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32) convergent

define i64 @index(i64 %row) {
  %id = call i64 @_Z12get_local_idj(i32 0)
  %start = shl i64 %row, 6
  %index = add i64 %start, %id
  ret i64 %index
}

${repeat(
  n,
  (i) => `define spir_kernel void @k${i}(ptr addrspace(1) %data, i64 %rows) !reqd_work_group_size !0 {
entry:
  br label %loop
loop:
  %row = phi i64 [ 0, %entry ], [ %next, %loop ]
  %index = call i64 @index(i64 %row)
  %at = getelementptr float, ptr addrspace(1) %data, i64 %index
  %old = load float, ptr addrspace(1) %at
  call void @_Z7barrierj(i32 2)
  %new = fmul float %old, %old
  store float %new, ptr addrspace(1) %at
  %next = add i64 %row, 1
  %more = icmp ult i64 ${i % 10 === 0 ? '%index, 4096' : '%next, %rows'}
  br i1 %more, label %loop, label %exit
exit:
  ret void
}`,
)}

!0 = !{i32 64, i32 1, i32 1}`,
};

export const scalings = [
  {
    name: `scaling: ${manyKernels.name}, lint`,
    shape: manyKernels,
    command: (input) => [process.execPath, gpuirBin, 'lint', input],
    target: 12,
  },
];
