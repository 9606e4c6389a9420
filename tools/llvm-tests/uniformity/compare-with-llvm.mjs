/**
 * Compares `pocl-vua<scope=subgroup>` with `print<uniformity>` on random amdgcn kernels. Every value that only we
 * call uniform must follow from one of the rules in docs/plugins/pocl-analysis.md.
 */
import assert from 'node:assert/strict';
import { createJiti } from 'jiti';
import { gpuir, output, run } from '../harness.mjs';

const FAMILIES = {
  'values alone': { slots: false, calls: false },
  'with slots': { slots: true, calls: false },
  'with slots and calls': { slots: true, calls: true },
};
const BATCHES = 4;
const KERNELS_PER_BATCH = 100;

/** Each says whether it accounts for a value, given its line of IR and the cycles that LLVM gave up on. */
const RULES = {
  'stack slots': ({ text }) => /^load i32, ptr addrspace\(5\)/.test(text),
  calls: ({ text }) => /^(argument|call i32 @helper)/.test(text),
  'irreducible cycles': ({ block }, abandoned) => abandoned.has(block),
  'joins of equal values': ({ text }) => {
    const entries = new Map([...text.matchAll(/\[ (\S+), (\S+) \]/g)].map(([, value, from]) => [from, value]));
    return new Set(entries.values()).size < entries.size;
  },
};

export async function declareComparisons(test) {
  const { randomKernel } = await createJiti(import.meta.url).import(
    '../../../packages/pocl-analysis/test/random-kernel.ts',
  );
  const totals = { values: 0, ours: 0, theirs: 0, onlyOurs: 0, onlyTheirs: 0, slotAddresses: 0 };
  const byRule = Object.fromEntries([...Object.keys(RULES), 'what follows from those'].map((rule) => [rule, 0]));
  for (const [family, features] of Object.entries(FAMILIES)) {
    for (let batch = 0; batch < BATCHES; batch++) {
      test(`beside LLVM, ${family}, batch ${batch}`, async () => {
        const kernels = Array.from({ length: KERNELS_PER_BATCH }, (_, i) => {
          const seed = batch * KERNELS_PER_BATCH + i;
          const text = randomKernel(seed, { target: 'amdgcn', barriers: false, ...features });
          return text.slice(i === 0 ? 0 : text.indexOf('define')).replace(/@(kernel|helper\d+)/g, `$&.${seed}`);
        });
        const passes = '-passes=unreachableblockelim,mem2reg';
        await compare(await output(['opt-22', '-S', passes], { input: kernels.join('\n') }), totals, byRule);
      });
    }
  }
  return () =>
    `of ${totals.values} values, we call ${totals.ours} uniform and LLVM ${totals.theirs}; ` +
    `only LLVM ${totals.onlyTheirs} (${totals.slotAddresses} addresses of slots), only we ${totals.onlyOurs}: ` +
    Object.entries(byRule)
      .map(([rule, count]) => `${count} by ${rule}`)
      .join(', ');
}

async function compare(ir, totals, byRule) {
  const llvm = await run(['opt-22', '-disable-output', '-passes=print<uniformity>'], { input: ir });
  assert.equal(llvm.status, 0, llvm.stderr);
  const printed = new Map(llvm.stderr.split("UniformityInfo for function '").map((text) => [text.split("'")[0], text]));
  const bodies = new Map([...ir.matchAll(/^define .*?@([\w.]+)\([^]*?^}/gm)].map(([text, name]) => [name, text]));
  const report = await gpuir(['analyze', 'pocl-vua<scope=subgroup>', '--format', 'json', '-'], { input: ir });
  for (const { name, values } of JSON.parse(report).functions) {
    const text = printed.get(name);
    const divergent = new Set([...text.matchAll(/(?<=DIVERGENT: +(?:i32 |ptr \S+ )?)%[\w.]+/g)].flat());
    const { lines, blocks } = readBody(bodies.get(name));
    const disputed = new Set();
    for (const [value, { uniform }] of Object.entries(values)) {
      totals.values++;
      if (uniform) totals.ours++;
      if (!divergent.has(value)) totals.theirs++;
      if (!uniform && !divergent.has(value)) {
        totals.onlyTheirs++;
        if (/^(alloca|(getelementptr|select) .*addrspace\(5\))/.test(lines.get(value).text)) totals.slotAddresses++;
      }
      if (uniform && divergent.has(value)) disputed.add(value);
    }
    totals.onlyOurs += disputed.size;
    const cycles = /CYCLES ASS+UMED DIVERGENT:\n((?: +depth.*\n)*)/.exec(text)?.[1] ?? '';
    const abandoned = new Set(cycles.match(/\b(b|leave)\d+/g)?.map((block) => `%${block}`));
    const left = unexplained(disputed, lines, blocks, abandoned, byRule);
    assert.ok(left.length === 0, `@${name}: no rule explains why ${left} is uniform\n${text}`);
  }
}

function readBody(body) {
  const lines = new Map(['%buffer', '%a', '%b', '%lent'].map((name) => [name, { text: 'argument' }]));
  const blocks = new Map();
  let block;
  for (const line of body.split('\n').slice(1)) {
    const label = /^([\w.]+):/.exec(line);
    const definition = /^ +(%[\w.]+) = (.*)/.exec(line);
    if (label) blocks.set((block = `%${label[1]}`), { successors: [] });
    else if (definition) lines.set(definition[1], { text: definition[2], block });
    else if (line.includes('label')) {
      blocks.get(block).condition ??= /(?:br i1|switch i32) (%[\w.]+)/.exec(line)?.[1];
      blocks.get(block).successors.push(...line.match(/(?<=label )%[\w.]+/g));
    }
  }
  return { lines, blocks };
}

/** A dispute is inherited through an operand, and through a branch by the phis and uses of loop values after it. */
function unexplained(disputed, lines, blocks, abandoned, byRule) {
  const explained = new Set();
  const explain = (value, rule) => {
    if (rule !== undefined && !explained.has(value)) byRule[rule]++;
    if (rule !== undefined) explained.add(value);
  };
  for (const value of disputed)
    explain(
      value,
      Object.keys(RULES).find((rule) => RULES[rule](lines.get(value), abandoned)),
    );
  for (let before = -1; before < explained.size;) {
    before = explained.size;
    const after = new Set(
      [...blocks.values()].flatMap((each) => (explained.has(each.condition) ? each.successors : [])),
    );
    for (const block of after) for (const successor of blocks.get(block).successors) after.add(successor);
    for (const value of disputed) {
      const { text, block } = lines.get(value);
      const operands = (text.match(/%[\w.]+/g) ?? []).filter((name) => lines.has(name));
      const crossesBlocks =
        text.startsWith('phi') ||
        operands.some((name) => lines.get(name).block !== block && after.has(lines.get(name).block));
      if (operands.some((name) => explained.has(name)) || (after.has(block) && crossesBlocks))
        explain(value, 'what follows from those');
    }
  }
  return [...disputed].filter((value) => !explained.has(value));
}
