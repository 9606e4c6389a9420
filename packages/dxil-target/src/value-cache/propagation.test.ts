import { constantInt, type IrFunction, printModule, printName, printOperand, verifyModule } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import { AnalysisCache, parsePipeline, Registry, runPipeline } from '@gpuir/pass-registry';
import fc from 'fast-check';
import { type Program, programs, run, textOf } from '../../test/random-functions.js';
import dxil, { type ValueCache, valueCache } from '../index.js';

const registry = new Registry([dxil]);
const settings = { numRuns: 300, seed: 1 };

const parse = (text: string) => parseModule(text).getFunction('f')!;
const functionOf = (program: Program) => parse(textOf(program));
const freshCacheOf = (fn: IrFunction) => new AnalysisCache(registry).get(valueCache, fn);

function questionsAbout(fn: IrFunction): ((cache: ValueCache) => string)[] {
  const values = fn.instructions().filter((instruction) => instruction.name !== '');
  return [
    ...values.map((value) => (cache: ValueCache) => {
      const simpler = cache.simplifiedValueOf(value);
      return `${printName(value)} = ${simpler && printOperand(simpler)}`;
    }),
    ...values.map((value) => (cache: ValueCache) => `${printName(value)} is ${cache.constantIntOf(value)?.unsigned}`),
    ...fn.blocks().map((block) => (cache: ValueCache) => `${block.name} never: ${cache.isUnreachable(block)}`),
    ...fn.blocks().map((block) => (cache: ValueCache) => `${block.name} always: ${cache.isAlwaysReached(block)}`),
  ];
}

const answersOf = (fn: IrFunction, cache: ValueCache) => questionsAbout(fn).map((ask) => ask(cache));

test('answers do not depend on the order of the questions, and asking edits nothing', () => {
  const property = fc.property(programs, fc.infiniteStream(fc.nat()), (program, ranks) => {
    const fn = functionOf(program);
    const editCount = fn.module.editCount;
    const shuffled = questionsAbout(fn).map((ask, index) => ({ ask, index, rank: ranks.next().value as number }));
    const cache = freshCacheOf(fn);
    const answers: string[] = [];
    for (const { ask, index } of shuffled.sort((a, b) => a.rank - b.rank)) answers[index] = ask(cache);
    expect(answers).toEqual(answersOf(fn, freshCacheOf(fn)));
    expect(fn.module.editCount).toBe(editCount);
  });
  fc.assert(property, settings);
});

test('after an edit, the registry gives the answers for the edited function', () => {
  let changedAnswers = 0;
  const property = fc.property(programs, fc.nat(), fc.nat(2), (program, place, number) => {
    const fn = functionOf(program);
    const analyses = new AnalysisCache(registry);
    const before = answersOf(fn, analyses.get(valueCache, fn));
    expect(analyses.get(valueCache, fn)).toBe(analyses.get(valueCache, fn));
    const values = fn.instructions().filter((instruction) => instruction.type === fn.module.types.i8);
    values[place % values.length].replaceAllUsesWith(constantInt(fn.module.types.i8, number));
    const after = answersOf(fn, analyses.get(valueCache, fn));
    const copy = parse(printModule(fn.module));
    expect(after).toEqual(answersOf(copy, freshCacheOf(copy)));
    if (after.join() !== before.join()) changedAnswers++;
  });
  fc.assert(property, settings);
  expect(changedAnswers).toBeGreaterThan(settings.numRuns / 10);
});

test('an edit of a constant global reaches the answers too', () => {
  const fn = parse('@k = constant i8 1\ndefine i8 @f() {\n%v = load i8, ptr @k\nret i8 %v\n}');
  const analyses = new AnalysisCache(registry);
  const ask = () => analyses.get(valueCache, fn).constantIntOf(fn.entry.first!)?.unsigned;
  expect(ask()).toBe(1n);
  fn.module.getVariable('k')!.setInitializer(constantInt(fn.module.types.i8, 2));
  expect(ask()).toBe(2n);
});

test('every answer holds when the function runs', () => {
  let claims = 0;
  const property = fc.property(programs, fc.oneof(fc.nat(3), fc.nat(255)), (program, x) => {
    const fn = functionOf(program);
    const cache = freshCacheOf(fn);
    const byName = new Map(fn.instructions().map((instruction) => [instruction.name, instruction]));
    const visited = run(program, x, (name, latest) => {
      const simpler = cache.simplifiedValueOf(byName.get(name)!);
      if (simpler === undefined) return;
      claims++;
      const claimed = simpler.kind === 'int' ? Number(simpler.unsigned) : latest.get(printName(simpler).slice(1));
      if (claimed !== latest.get(name))
        throw new Error(`%${name} is ${latest.get(name)}, not ${printOperand(simpler)}`);
    });
    for (const block of fn.blocks()) {
      if (cache.isUnreachable(block)) expect(visited).not.toContain(block.name);
      if (cache.isAlwaysReached(block)) expect(visited).toContain(block.name);
    }
  });
  fc.assert(property, settings);
  expect(claims).toBeGreaterThan(settings.numRuns);
});

test('removing dead blocks leaves valid IR, with just the blocks that the cache found live', () => {
  const pipeline = parsePipeline('dxil-remove-dead-blocks', registry);
  const property = fc.property(programs, (program) => {
    const fn = functionOf(program);
    const cache = freshCacheOf(fn);
    const live = fn.blocks().filter((block) => !cache.isUnreachable(block));
    runPipeline(fn.module, pipeline, { verify: 'never' });
    expect(verifyModule(fn.module)).toEqual([]);
    expect(fn.blocks().map((block) => block.name)).toEqual(live.map((block) => block.name));
  });
  fc.assert(property, settings);
});

test('only an integer constant is an integer', () => {
  const fn = parse('define void @f(i8 %x) {\n%a = add i8 %x, 0\n%b = add i8 1, 1\nret void\n}');
  const cache = freshCacheOf(fn);
  expect(fn.instructions().map((each) => cache.constantIntOf(each)?.unsigned)).toEqual([undefined, 2n, undefined]);
  expect(cache.simplifiedValueOf(fn.arguments[0])).toBeUndefined();
});
