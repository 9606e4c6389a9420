import { Builder, constantInt, Module, poison, verifyModule } from '@gpuir/ir-core';
import fc from 'fast-check';
import { bodyOf, read } from '../../test/modules.js';
import { SsaUpdater } from '../index.js';

const graphs = fc.array(
  fc.record({ defines: fc.boolean(), targets: fc.array(fc.nat(), { minLength: 1, maxLength: 3 }) }),
  {
    minLength: 2,
    maxLength: 10,
  },
);

test('along any walk of any graph, the value at the start of a block is the last that was defined', () => {
  const follows = (plans, walk) => {
    const module = new Module();
    const { i32 } = module.types;
    const fn = module.addFunction('f', module.types.function(i32, [i32]));
    const blocks = plans.map(() => fn.addBlock());
    const updater = new SsaUpdater(i32);
    const defined = new Map();
    plans.forEach(({ defines, targets }, i) => {
      const builder = Builder.atEnd(blocks[i]);
      if (defines) defined.set(blocks[i], builder.freeze(fn.arguments[0]));
      const [first, ...rest] = targets.map((target) => blocks[1 + (target % (blocks.length - 1))]);
      builder.switch(
        fn.arguments[0],
        first,
        rest.map((destination, n) => ({ value: constantInt(i32, n), destination })),
      );
    });
    for (const [block, value] of defined) updater.define(block, value);
    const starts = new Map(blocks.toReversed().map((block) => [block, updater.valueAtStart(block)]));
    expect(verifyModule(module)).toEqual([]);

    const held = new Map();
    const evaluate = (value) => held.get(value) ?? value;
    let [block, last] = [blocks[0], poison(i32)];
    for (const choice of walk) {
      last = defined.get(block) ?? last;
      const next = block.successors()[choice % block.successors().length];
      for (const [phi, value] of next.phis().map((each) => [each, evaluate(each.incomingValueFor(block))]))
        held.set(phi, value);
      expect(evaluate(starts.get(next)) === last).toBe(true);
      block = next;
    }
  };
  fc.assert(fc.property(graphs, fc.array(fc.nat(), { minLength: 20, maxLength: 30 }), follows), {
    seed: 1,
    numRuns: 200,
  });
});

test('a phi is made only where two values meet, and a use sees a definition earlier in its block', () => {
  const { fn, x, entry, then, doubled, use, local } = read(`define i32 @f(i32 %x, i1 %c) {
  entry:
    br i1 %c, label %then, label %loop
  then:
    %doubled = add i32 %x, %x
    %local = add i32 %x, 2
    br label %loop
  loop:
    br label %inner
  inner:
    %use = add i32 %x, 1
    br label %inner
  }`);
  const updater = new SsaUpdater(x.type, 'v').define(entry, x).define(then, doubled);
  for (const user of [use, local]) updater.rewriteUse({ user, index: 0 });
  expect(updater.phis).toHaveLength(1);
  expect(bodyOf(fn)).toMatch(
    /%local = add i32 %doubled, 2[^]*%v = phi i32 \[ %x, %entry \], \[ %doubled, %then \][^]*%use = add i32 %v, 1/,
  );
  expect(() => updater.define(then, x)).toThrow('before the first question');
});
