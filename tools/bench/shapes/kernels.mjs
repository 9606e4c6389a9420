/** Large OpenCL kernels for `gpuir lint`. Each is correct, and only a full analysis can tell. */
import { repeat } from './repeat.mjs';

const kernel = (body) => `target triple = "spir64"

declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent

define spir_kernel void @kernel(ptr addrspace(1) %out, i64 %count) {
entry:
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
${body}
  ret void
}`;

/** A barrier that is safe only if `value` is uniform. */
const barrierUnder = (value) => `  %wait = icmp ne i64 ${value}, 0
  br i1 %wait, label %barrier, label %exit
barrier:
  call spir_func void @_Z7barrierj(i32 1)
  br label %exit
exit:`;

/** If-then pairs that branch on `key` and carry a sum through phis, into `%sum<count>`. */
const branches = (count, key) => `  %sum0 = add i64 %count, 1
  br label %join0
join0:
${repeat(
  count,
  (i) => `  %taken${i} = icmp ugt i64 ${key}, ${i}
  br i1 %taken${i}, label %then${i}, label %join${i + 1}
then${i}:
  %more${i} = add i64 %sum${i}, ${i}
  br label %join${i + 1}
join${i + 1}:
  %sum${i + 1} = phi i64 [ %sum${i}, %join${i} ], [ %more${i}, %then${i} ]`,
)}
  store i64 %sum${count}, ptr addrspace(1) %out`;

export const kernelShapes = [
  {
    name: 'kernel-blocks',
    size: 100_000,
    text: (n) => kernel(`${branches(n / 2, '%count')}\n${barrierUnder(`%sum${n / 2}`)}`),
  },
  {
    // Two chains of copies from slot to slot: the even one holds the count, the odd one the id.
    name: 'kernel-allocas',
    size: 10_000,
    text: (n) =>
      kernel(`${repeat(n, (i) => `  %slot${i} = alloca i64`)}
${repeat(
  n,
  (i) => `  store i64 ${['%count', '%id'][i] ?? `%copy${i - 2}`}, ptr %slot${i}
  %copy${i} = load i64, ptr %slot${i}`,
)}
${barrierUnder(`%copy${n - 2}`)}`),
  },
  {
    name: 'kernel-varying-branches',
    size: 10_000,
    text: (n) => kernel(`${branches(n, '%id')}\n${barrierUnder('%count')}`),
  },
];
