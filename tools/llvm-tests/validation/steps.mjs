/** Real work for five passes of `opt-22`: a module before one of them, and after it. */
import { readFileSync } from 'node:fs';
import { csmithModule, output } from '../harness.mjs';

const PASSES = ['sroa', 'instcombine<no-verify-fixpoint>', 'simplifycfg', 'loop-mssa(licm)', 'gvn'];
const LIBRARIES = ['/usr/lib/clc/amdgcn-amd-amdhsa.bc', '/usr/lib/clc/nvptx64--nvidiacl.bc'];
const FUNCTIONS_PER_SAMPLE = 40;

const opt = (passes, input) => output(['opt-22', '-S', `-passes=${passes}`], { input });
const nameOf = (pass) => /sroa|instcombine|simplifycfg|licm|gvn/.exec(pass)[0];

/** Each pass in turn on what clang gives the optimizer, with its `!tbaa` and lifetime markers. */
export async function* csmithSteps(seed) {
  const flags = ['-O1', '-Xclang', '-disable-llvm-passes'];
  const path = await csmithModule(seed, 22, flags, [
    '--max-funcs',
    '6',
    '--max-block-depth',
    '3',
    '--max-array-dim',
    '2',
  ]);
  // Every program has the same run-time library. Only the first lets the passes at it, so that it is counted once.
  const shared = /^(define internal .*@(safe_|crc32|transparent_|platform_).*) #\d+ \{$/gm;
  let before = readFileSync(path, 'utf8');
  if (seed > 1) before = before.replace(shared, '$1 noinline optnone {');
  for (const pass of PASSES) {
    const after = await opt(pass, before);
    yield { pass: nameOf(pass), before, after };
    before = after;
  }
}

const symbols = new Map();

/** libclc is optimized already, so it is first taken apart into scalars and stack slots. Each pass then has work to do. */
export async function* libclcSteps(sample) {
  const library = LIBRARIES[sample % LIBRARIES.length];
  if (!symbols.has(library))
    symbols.set(library, output(['llvm-nm-22', '--defined-only', '--extern-only', '-j', library]));
  // A function of 8 or 16 lanes is one of 4 lanes over again.
  const names = (await symbols.get(library)).split('\n').filter((name) => /^_Z/.test(name) && !/Dv(8|16)_/.test(name));
  const stride = Math.floor(names.length / FUNCTIONS_PER_SAMPLE);
  const chosen = names.filter((_, index) => index % stride === sample % stride).map((name) => `-func=${name}`);
  const scalars = await opt(
    'scalarizer',
    await output(['llvm-extract-22', '-S', '--recursive', '--keep-const-init', ...chosen, library]),
  );
  const slots = await opt('reg2mem', scalars);
  const registers = await opt('sroa', slots);
  const inputs = { sroa: slots, instcombine: registers, simplifycfg: registers, licm: slots, gvn: slots };
  for (const pass of PASSES) {
    const before = inputs[nameOf(pass)];
    yield { pass: nameOf(pass), before, after: await opt(pass, before) };
  }
}
