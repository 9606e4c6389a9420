/** Launches kernels that are written as text, with the plugins for OpenCL, CUDA, HIP and GenX. */
import genx from '@gpuir/genx-target';
import { launchKernel, type LaunchDescription, type LaunchOptions } from '@gpuir/ir-launch';
import pocl from '@gpuir/pocl-analysis';
import { launchTarget } from '@gpuir/pocl-analysis/launch';
import { createRegistry, readModule } from '@gpuir/toolkit';

export const options = { registry: createRegistry([pocl, genx]), targets: [launchTarget] };

/** Declares each function that the text calls and does not define, from its first call. */
export function withDeclarations(text: string): string {
  const declarations = new Map<string, string>();
  for (const [, result, name, list] of text.matchAll(/call ([^@\n"]+?) (@[\w.]+)\((.*)\)/g)) {
    if (new RegExp(`(define|declare).*${name}\\(`).test(text)) continue;
    const types = (list.match(/(?:<[^>]*>|[^,])+/g) ?? []).map(
      (each) => /<[^>]*>|ptr addrspace\(\d\)|\w+/.exec(each)![0],
    );
    declarations.set(name, `declare ${result} ${name}(${types.join(', ')})`);
  }
  return [text, ...declarations.values()].join('\n');
}

export function launch(text: string, description: LaunchDescription, more: Partial<LaunchOptions> = {}) {
  const result = launchKernel(readModule(withDeclarations(text)), description, { ...options, ...more });
  return { ...result, rules: [...new Set(result.findings.map((finding) => finding.rule))] };
}

/** A kernel with `%out`, `%id` (in the group), `%global` and `%own`, which is `&out[global]`, and eight words in `@tile`. */
export const openCl = (body: string, rest = '') => `target triple = "spir64"
@tile = addrspace(3) global [8 x i32] undef
define spir_kernel void @k(ptr addrspace(1) %out) {
entry:
  %local64 = call i64 @_Z12get_local_idj(i32 0)
  %id = trunc i64 %local64 to i32
  %global = call i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %out, i64 %global
  ${body.replaceAll(';', '\n')}
  ret void
}
${rest}`;

/** The same for CUDA, with one block. */
export const cuda = (body: string, rest = '') => `target triple = "nvptx64-nvidia-cuda"
@tile = addrspace(3) global [8 x i32] undef
define ptx_kernel void @k(ptr %out) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr %out, i32 %id
  ${body}
  ret void
}
${rest}`;

export const words = (size: number, groups = 1, count = size * groups): LaunchDescription => ({
  groups: [groups],
  groupSize: [size],
  buffers: { out: new Int32Array(count) },
  arguments: ['out'],
});
