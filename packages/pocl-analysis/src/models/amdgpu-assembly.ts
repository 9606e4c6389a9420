/** Says what a piece of AMD's inline assembly does, from its mnemonics. One that it cannot read gets no answer. */
import type { WorkItemOperation } from '@gpuir/ir-analysis';
import type { InlineAssembly } from '@gpuir/ir-core';
import { splitBarrier } from './amdgpu-intrinsics.js';
import { BARRIER, PURE, varying } from './rows.js';

const INSTRUCTION = /^(s|v|ds|buffer|tbuffer|global|flat|scratch|image|tensor|cluster|lds)_/;
const CALL = /^s_(swap_?pc|set_?pc|call)/;
const BRANCH = /^s_c?branch/;
/** Arithmetic on each lane's own operands. What takes a carry, a mask or another lane names a register or a modifier. */
const COMPUTATION =
  /^[sv]_(pk_)?(add|sub|mul|mad|fma|min|max|med3|cvt|and|or|xor|not|lsh[lr]|ashr|bf[eim]|mov|perm_|rcp|rsq|sqrt|exp|log|sin|cos|dot\d)(?!.*(dpp|rel|exec))/;
const OPERAND = /^[-|]*(\$\d+|\$\{\d+(:\w+)?\}|0x[\da-f]+|[\d.]+)\|?$/i;

export function amdgpuAssemblyOperation({ assembly }: InlineAssembly): WorkItemOperation | undefined {
  const statements = assembly
    .replace(/\/\*.*?\*\/|(;|\/\/)[^\n]*/gs, '')
    .split('\n')
    .map((line) =>
      line
        .replace(/^\s*[\w.$%{}:]+:(\s|$)/, '')
        .trim()
        .toLowerCase()
        .split(/[\s,]+/),
    )
    .filter(([mnemonic]) => mnemonic !== '');
  if (statements.length === 0) return undefined;
  if (statements.some(([mnemonic]) => !INSTRUCTION.test(mnemonic) || CALL.test(mnemonic))) return undefined;

  const barriers = statements.flatMap(([mnemonic, id]) => barrierOf(mnemonic, id) ?? []);
  if (barriers.length > 0) {
    if (statements.some(([mnemonic]) => BRANCH.test(mnemonic))) return undefined;
    const whole = barriers.filter((each) => each.kind === 'barrier' && each.count === undefined);
    return (
      whole.find((each) => each.kind === 'barrier' && each.scope === 'cluster') ??
      (whole.length > 1 ? BARRIER : (whole[0] ?? barriers[0]))
    );
  }
  const isComputation = ([mnemonic, ...operands]: string[]): boolean =>
    /^s_(nop|wait)/.test(mnemonic) ||
    (COMPUTATION.test(mnemonic) && !/^s_(addc|subb)/.test(mnemonic) && operands.every((each) => OPERAND.test(each)));
  return statements.every(isComputation)
    ? PURE
    : varying('is inline assembly that may give each work-item its own result');
}

function barrierOf(mnemonic: string, id: string | undefined): WorkItemOperation | undefined {
  if (mnemonic === 's_barrier') return BARRIER;
  const phase = mnemonic.startsWith('s_barrier_signal') ? 'arrive' : mnemonic === 's_barrier_wait' ? 'wait' : undefined;
  // The id has 16 bits, so -1 may be written as 0xffff.
  return phase && splitBarrier(phase, Number.isInteger(Number(id)) ? (Number(id) << 16) >> 16 : undefined);
}
