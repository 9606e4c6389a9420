import fc from 'fast-check';
import {
  AttributeList,
  AttributeSet,
  Builder,
  constantAggregate,
  constantCast,
  constantElementPointer,
  constantFloatFromBits,
  constantInt,
  constantSplat,
  constantString,
  dialects,
  Module,
  nullValue,
  poison,
  releasesOf,
  supports,
  undef,
} from '../src/index.js';
import { addDebugInfo } from './generated-debug-info.js';

export const pick = (items, choice) => items[choice % items.length];

const names = fc.oneof(
  fc.constant(''),
  fc.constantFrom('x', '7', 'a b', 'ptr'),
  fc.string({ unit: fc.integer({ min: 1, max: 255 }).map((code) => String.fromCharCode(code)), maxLength: 4 }),
);

export const step = fc.record({
  kind: fc.noBias(fc.nat()),
  a: fc.nat(),
  b: fc.nat(),
  bits: fc.bigInt({ min: 0n, max: 2n ** 128n }),
  name: names,
});

/** A plan for `buildModule`: blocks of steps, each with a way out. It may be given any other dialect. */
export const modulePlans = fc.record({
  dialect: fc.constantFrom(...Object.values(dialects)),
  header: step,
  hasDebugInfo: fc.boolean(),
  blocks: fc.array(fc.record({ name: names, steps: fc.array(step, { maxLength: 6 }), exit: step }), {
    minLength: 1,
    maxLength: 6,
  }),
});

/** Those of the attributes that the module's dialect has and that the bits of `choice` select. */
function attributesOf({ dialect }, place, choice, attributes) {
  const all = attributes.map((each) => (typeof each === 'string' ? { form: 'flag', name: each } : each));
  return AttributeSet.of(
    ...all.filter((each, i) => (choice >> i) & 1 && supports(dialect, releasesOf.attribute(each, place))),
  );
}

/** Structs, variables in two address spaces whose initializers hold addresses, and a function that takes pointers. */
function addGlobals(module, { a, b, bits, name }) {
  const { types } = module;
  const { i8, i32, float } = types;
  const int = (value) => constantInt(i32, value);
  const link = types.addStruct(`link${name}`);
  types.setBody(link, [i32, types.pointer(link), types.array(float, 2)], a % 2 === 1);
  const cell = module.addVariable('cell', i32, { initializer: int(1) });
  const tileType = types.array(i32, 4);
  const tile = module.addVariable('tile', tileType, {
    initializer: undef(tileType),
    addressSpace: 3,
    linkage: 'internal',
    alignment: 2 ** (b % 6),
  });
  const ring = module.addVariable(`ring${name}`, link, { linkage: pick(['external', 'weak_odr', 'private'], a) });
  const floats = constantAggregate(link.fields[2], [constantFloatFromBits(float, bits), nullValue(float)]);
  ring.setInitializer(constantAggregate(link, [int(bits), ring, floats]));
  const text = constantString(module, `${name}\\\0`);
  const label = module.addVariable('label', text.type, {
    initializer: text,
    isConstant: true,
    section: b % 2 ? 'text' : undefined,
  });
  const second = constantElementPointer(text.type, label, [int(0), int(1)], ['inbounds']);
  const addresses = types.struct([second.type, types.pointer(i8), types.i64]);
  const members = [second, constantCast('bitcast', cell, types.pointer(i8)), constantCast('ptrtoint', ring, types.i64)];
  module.addVariable('addresses', addresses, { initializer: constantAggregate(addresses, members) });
  module.setNamedMetadata('notes', [
    module.metadataTuple([name, null, cell, int(bits), module.metadataTuple([], true)]),
  ]);

  const memory = { form: 'memory', name: 'memory', other: 'none', locations: { argmem: 'read' } };
  const captures = { form: 'captures', name: 'captures', result: 0xf, other: 0x1 };
  const pointer = ['noalias', 'noundef', { form: 'integer', name: 'dereferenceable', value: 4n }, captures];
  const result = ['signext', { form: 'range', name: 'range', bits: 32, start: -1n, end: 64n }];
  const attributes = new AttributeList(
    module.attributeGroup(
      attributesOf(module, 'function', a, [
        'convergent',
        'nounwind',
        'willreturn',
        memory,
        { form: 'string', name: `key${name}`, value: name },
      ]),
    ),
    attributesOf(module, 'result', b, result),
    [attributesOf(module, 'parameter', a >> 5, pointer)],
  );
  const callingConvention = pick(['', 'spir_func', 'fastcc'], b);
  const helper = module.addFunction('helper', types.function(i32, [cell.type, tile.type]), {
    attributes,
    callingConvention,
  });
  return { link, cell, tile, ring, helper };
}

/** A valid module with one definition, `@f`. A block uses its own values and those of the entry. */
export function buildModule({ dialect, header, hasDebugInfo, blocks: plans }) {
  const module = new Module({ dialect, triple: dialect.family === 'dxil' ? 'dxil-ms-dx' : '' });
  const { types } = module;
  const { i1, i32 } = types;
  const int = (value) => constantInt(i32, value);
  const scalars = [i1, types.integer(7), i32, types.integer(100), types.half, types.float, types.double, types.fp128];
  const constant = (type, bits) =>
    type.kind === 'integer' ? constantInt(type, bits) : constantFloatFromBits(type, bits);
  const { link, cell, tile, ring, helper } = addGlobals(module, header);
  const fn = module.addFunction('f', types.function(i32, [i32, i32]));
  const debugInfo = hasDebugInfo ? addDebugInfo(module, fn, header) : undefined;
  const blocks = plans.map(({ name }) => fn.addBlock(name));
  const atEnd = new Map();
  const phis = [];
  plans.forEach(({ steps, exit }, index) => {
    const builder = Builder.atEnd(blocks[index]);
    const pool = [...(atEnd.get(blocks[0]) ?? fn.arguments)];
    if (index > 0) pool.push(phis[phis.push(builder.phi(i32)) - 1]);
    for (const each of steps) {
      const { kind, a, b, bits, name } = each;
      const [x, y, scalar] = [pick(pool, a), pick(pool, b), pick(scalars, a)];
      const flags = (opcode, flag) => (a % 2 && supports(dialect, releasesOf.flag(opcode, flag)) ? [flag] : []);
      const slot = () =>
        builder.getelementptr(tile.valueType, tile, [0, x], { flags: flags('getelementptr', 'inbounds') });
      const field = (base, at) => builder.getelementptr(link, base, [0, at]);
      const noted = (instruction, attachment, operands) => {
        instruction.setMetadata(attachment, module.metadataTuple(operands));
        return instruction;
      };
      builder.debugLocation = debugInfo?.location(a, b);
      const makers = [
        () => builder.binary(pick(['add', 'mul', 'shl'], b), x, y, { name, flags: flags('add', 'nsw') }),
        () => builder.binary('or', x, y, { name, flags: flags('or', 'disjoint') }),
        () => builder.select(builder.icmp('slt', x, y), x, int(bits), { name }),
        () => builder.load(i32, cell, { name, alignment: 2 ** (a % 8) }),
        () => builder.store(constant(scalar, bits), builder.alloca(scalar, { name })) && x,
        () => builder.extractelement(constantSplat(types.vector(i32, 3), int(bits)), x, { name }),
        () => noted(builder.call(fn, [x, y], { name }), 'note', [name, int(bits)]),
        () => builder.call(helper, [cell, tile], { name, attributes: helper.attributes, flags: flags('call', 'tail') }),
        () => noted(builder.load(i32, slot(), { name, alignment: 4 }), 'range', [int(0), int((b % 1000) + 1)]),
        () => builder.load(i32, field(builder.load(link.fields[1], field(ring, 1)), 0), { name }),
        () =>
          builder.store(x, builder.cast('addrspacecast', slot(), cell.type), { flags: flags('store', 'volatile') }) &&
          x,
        () => builder.atomicrmw(pick(['add', 'umax', 'xchg'], b), slot(), y, { name, ordering: 'monotonic' }),
        () =>
          builder.extractvalue(builder.cmpxchg(cell, x, y, { syncScope: a % 2 ? 'singlethread' : '' }), [0], { name }),
        () => builder.extractvalue(builder.insertvalue(poison(link), x, [0]), [0], { name }),
        () => {
          const number = builder.cast('sitofp', x, types.float);
          const square = builder.binary('fmul', number, number, {
            flags: flags('fmul', pick(['fast', 'nnan', 'contract'], b)),
          });
          return builder.cast('bitcast', square, i32, { name });
        },
      ];
      pool.push(pick(makers, kind)());
      if (b % 3 === 0) debugInfo?.describe(builder, pool.at(-1), each);
    }
    atEnd.set(blocks[index], pool);
    const [first, second] = [exit.a, exit.b].map((choice) => pick(blocks.slice(1), choice));
    const exits = [
      () => builder.ret(pool.at(-1)),
      () => builder.br(first),
      () => builder.condBr(builder.cast('trunc', pool.at(-1), i1), first, second),
      () => builder.switch(pool.at(-1), first, [{ value: int(exit.bits), destination: second }]),
    ];
    pick(exits, first ? exit.kind : 0)();
  });
  for (const phi of phis) for (const from of phi.parent.predecessors()) phi.addIncoming(atEnd.get(from).at(-1), from);
  for (const phi of phis.filter(({ operandCount }) => operandCount === 0)) {
    phi.replaceAllUsesWith(undef(i32));
    phi.erase();
  }
  return module;
}
