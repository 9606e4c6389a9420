/** Conversion, against the least that LLVM does with the same text. */
import { join } from 'node:path';
import { amdhsaLibrary, libclcText } from '../../llvm/libclc.mjs';
import { gpuirBin } from '../../workspace.mjs';

export const comparisons = [
  {
    name: 'libclc, 50 MB, to llvm14',
    input: () => libclcText(amdhsaLibrary),
    commands: (input, scratch) => [
      [process.execPath, gpuirBin, 'opt', '-S', '--to=llvm14', input, '-o', join(scratch, 'ours.ll')],
      ['opt-22', '-S', '-passes=verify', input, '-o', join(scratch, 'theirs.ll')],
    ],
    time: 2,
  },
];
