import fc from 'fast-check';
import { Builder, constantFloatFromBits, constantInt, constantSplat, dialects, Module } from '../src/index.js';

const pick = (items, choice) => items[choice % items.length];

const names = fc.oneof(
  fc.constant(''),
  fc.constantFrom('x', '7', 'a b', 'ptr'),
  fc.string({ unit: fc.integer({ min: 1, max: 255 }).map(String.fromCharCode), maxLength: 4 }),
);

const step = fc.record({
  kind: fc.nat(),
  a: fc.nat(),
  b: fc.nat(),
  bits: fc.bigInt({ min: 0n, max: 2n ** 128n }),
  name: names,
});

/** A plan for `buildModule`: blocks of steps, each with a way out. */
export const modulePlans = fc.record({
  dialect: fc.constantFrom(...Object.values(dialects)),
  blocks: fc.array(fc.record({ name: names, steps: fc.array(step, { maxLength: 6 }), exit: step }), {
    minLength: 1,
    maxLength: 6,
  }),
});

/** A valid module with one function, `@f`. A block uses its own values and those of the entry. */
export function buildModule({ dialect, blocks: plans }) {
  const module = new Module({ dialect });
  const { types } = module;
  const { i1, i32 } = types;
  const scalars = [i1, types.integer(7), i32, types.integer(100), types.half, types.float, types.double, types.fp128];
  const constant = (type, bits) =>
    type.kind === 'integer' ? constantInt(type, bits) : constantFloatFromBits(type, bits);
  const cell = module.addVariable('cell', i32, { initializer: constantInt(i32, 1) });
  const fn = module.addFunction('f', types.function(i32, [i32, i32]));
  const blocks = plans.map(({ name }) => fn.addBlock(name));
  const atEnd = new Map();
  const phis = [];
  plans.forEach(({ steps, exit }, index) => {
    const builder = Builder.atEnd(blocks[index]);
    const pool = [...(atEnd.get(blocks[0]) ?? fn.arguments)];
    if (index > 0) pool.push(phis[phis.push(builder.phi(i32)) - 1]);
    for (const { kind, a, b, bits, name } of steps) {
      const [x, y, scalar] = [pick(pool, a), pick(pool, b), pick(scalars, a)];
      const makers = [
        () => builder.binary(pick(['add', 'mul', 'shl'], b), x, y, { name, flags: a % 2 ? ['nsw'] : [] }),
        () => builder.select(builder.icmp('slt', x, y), x, constantInt(i32, bits), { name }),
        () => builder.load(i32, cell, { name, alignment: 2 ** (a % 8) }),
        () => builder.store(constant(scalar, bits), builder.alloca(scalar, { name })) && x,
        () => builder.extractelement(constantSplat(types.vector(i32, 3), constantInt(i32, bits)), x, { name }),
        () => builder.call(fn, [x, y], { name }),
      ];
      pool.push(pick(makers, kind)());
    }
    atEnd.set(blocks[index], pool);
    const [first, second] = [exit.a, exit.b].map((choice) => pick(blocks.slice(1), choice));
    const exits = [
      () => builder.ret(pool.at(-1)),
      () => builder.br(first),
      () => builder.condBr(builder.cast('trunc', pool.at(-1), i1), first, second),
      () => builder.switch(pool.at(-1), first, [{ value: constantInt(i32, exit.bits), destination: second }]),
    ];
    pick(exits, first ? exit.kind : 0)();
  });
  for (const phi of phis) for (const from of phi.parent.predecessors()) phi.addIncoming(atEnd.get(from).at(-1), from);
  return module;
}
