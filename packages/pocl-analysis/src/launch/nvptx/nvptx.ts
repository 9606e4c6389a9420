/** The built-ins of CUDA, and of whatever else is compiled for NVPTX. */
import type { LaunchContext } from '@gpuir/ir-analysis';
import { type BuiltIn, nothing } from '../built-in.js';
import { runInlinePtx } from './inline-ptx.js';
import { libdeviceFunction } from './libdevice.js';
import { nvvmIntrinsic } from './nvvm-intrinsics.js';
import { SpecialRegisters } from './special-registers.js';
import { Textures } from './textures.js';

export function startNvptx(context: LaunchContext): BuiltIn {
  const special = new SpecialRegisters(context);
  const textures = new Textures(context);
  return (call, emit) => {
    const { name, site, type } = call;
    if (site.callee.kind === 'asm') {
      const isPtx = context.module.triple.startsWith('nvptx');
      return isPtx ? runInlinePtx(site.callee, call, { emit, registers: new Map(), special, textures }) : undefined;
    }
    // libdevice asks whether to flush subnormals and what the architecture is. Zero picks its plainest code.
    if (name.startsWith('__nvvm_reflect')) return nothing(call, emit);
    const [, prefix, rest] = /^(__nv_|llvm\.nvvm\.(?:read\.ptx\.sreg\.)?)(.*)$/s.exec(name) ?? [];
    if (prefix === undefined) return undefined;
    if (!prefix.includes('sreg'))
      return (prefix === '__nv_' ? libdeviceFunction(rest) : nvvmIntrinsic(rest))?.(call, emit);
    const value = special.read(rest, emit);
    return value && [emit.convert(value, type)];
  };
}
