/** How the layouts of the common targets have changed. A release's rows are in the order of their parts. */
import { type LayoutChange, targetLayoutStep } from '../layout/layout-steps.js';
import type { ConversionStep } from '../step.js';

const X86 = /^(?:x86_64|amd64|i[3-6]86)/;
const AARCH64 = /^(?:aarch64|arm64)/;
const AMDGCN = /^amdg(?:cn|pu)/;
const NVPTX = /^nvptx/;
const MIXED_POINTERS = ['p270:32:32', 'p271:32:32', 'p272:64:64'];

const CHANGES: readonly LayoutChange[] = [
  ...MIXED_POINTERS.map((part) => ({ triple: X86, release: 10, part, before: /^[ifn]/ })),
  { triple: X86, release: 18, part: 'i128:128', before: /^[fn]/ },
  { triple: AARCH64, release: 19, part: 'Fn32' },
  ...MIXED_POINTERS.map((part) => ({ triple: AARCH64, release: 20, part, before: /^[ifn]/ })),
  { triple: AMDGCN, release: 9, part: 'ni:7' },
  { triple: /^(?:amdg|r600)/, release: 12, part: 'G1', before: /^ni/ },
  { triple: AMDGCN, release: 17, part: 'p7:160:256:256:32', before: /^i/ },
  { triple: AMDGCN, release: 17, part: 'p8:128:128', before: /^i/ },
  { triple: AMDGCN, release: 17, part: 'ni:7:8', replaced: 'ni:7' },
  { triple: AMDGCN, release: 18, part: 'p9:192:256:256:32', before: /^i/ },
  { triple: AMDGCN, release: 18, part: 'ni:7:8:9', replaced: 'ni:7:8' },
  { triple: AMDGCN, release: 21, part: 'p8:128:128:128:48', replaced: 'p8:128:128' },
  { triple: /^(?:amdg|r600)/, release: 22, part: 'm:e', before: /^p/ },
  { triple: NVPTX, release: 6, part: 'i128:128', before: /^v/ },
  { triple: NVPTX, release: 21, part: 'p6:32:32', before: /^i/ },
  { triple: NVPTX, release: 22, part: 'i256:256', before: /^v/ },
  { triple: /^spir(?:64|v32|v64)?(?:-|$)/, release: 19, part: 'G1' },
];

export const targetLayouts: readonly ConversionStep[] = CHANGES.map(targetLayoutStep);
