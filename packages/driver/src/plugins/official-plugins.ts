/**
 * Our own plugin packages and the names that each declares, so that a missing one can be named. They are not in the
 * driver's manifest: a release of one would release the driver too.
 */
export const OFFICIAL_PLUGINS: Readonly<Record<string, Readonly<Record<'pass' | 'analysis' | 'rule', string[]>>>> = {
  '@gpuir/ir-transforms': {
    pass: [
      'always-inline',
      'check-debugify',
      'dce',
      'debugify',
      'early-cse',
      'extract',
      'globaldce',
      'inline',
      'instsimplify',
      'internalize',
      'mem2reg',
      'simplifycfg',
      'sroa',
      'strip-debug',
    ],
    analysis: [],
    rule: [],
  },
  '@gpuir/dxil-target': {
    pass: ['dxil-finalize', 'dxil-fix-array-init', 'dxil-remap-binding', 'dxil-remove-dead-blocks', 'hlsl-hca'],
    analysis: ['dxil-value-cache'],
    rule: ['divergent-derivative', 'nonuniform-resource-index'],
  },
  '@gpuir/genx-target': { pass: ['GenXAggregatePseudoLowering', 'genx-aggregate-lowering'], analysis: [], rule: [] },
  '@gpuir/pocl-analysis': {
    pass: [],
    analysis: ['pocl-vua'],
    rule: ['divergent-barrier', 'divergent-subgroup-barrier'],
  },
};

/** `it is in PACKAGE; install ...`, if one of our packages declares the name. */
export function installAdvice(name: string): string | undefined {
  const [owner] =
    Object.entries(OFFICIAL_PLUGINS).find(([, names]) => Object.values(names).flat().includes(name)) ?? [];
  return owner && `it is in the package ${owner}, so run npm install ${owner}`;
}
