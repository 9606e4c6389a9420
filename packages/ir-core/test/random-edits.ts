/** Edits through the public API with no regard for sense, to find modules that the verifier wrongly accepts. */
import fc from 'fast-check';
import { ATTRIBUTES } from '../src/attributes/attribute-table.js';
import {
  AttributeList,
  Builder,
  cloneInstruction,
  constantAggregate,
  constantCast,
  constantElementPointer,
  constantFloat,
  constantInt,
  debugConstant,
  dialects,
  isCallSite,
  Module,
  nullValue,
  poison,
  printModule,
  undef,
  ValueAsMetadata,
  verifyModule,
} from '../src/index.js';
import { FLAG_BITS } from '../src/instructions/flags.js';
import { ATOMIC_OPERATIONS, OPCODES, ORDERINGS } from '../src/instructions/opcodes.js';
import { buildModule, modulePlans } from './generated-module.js';

/** A module, and for each edit the numbers that make its choices. */
export const editPlans = fc.record({
  module: modulePlans,
  dialect: fc.constantFrom(dialects.llvm14, dialects.llvm22),
  edits: fc.array(fc.noBias(fc.array(fc.nat(), { minLength: 24, maxLength: 24 })), { minLength: 8, maxLength: 8 }),
});

const CONVENTIONS = [
  '',
  'fastcc',
  'spir_kernel',
  'amdgpu_kernel',
  'ptx_kernel',
  'amdgpu_ps',
  'swifttailcc',
  'cc200',
  'banana',
];
const LINKAGES = [
  'external',
  'private',
  'internal',
  'available_externally',
  'appending',
  'common',
  'extern_weak',
  'weak',
];
const ATTACHMENTS = [
  'range',
  'nonnull',
  'tbaa',
  'prof',
  'fpmath',
  'align',
  'dereferenceable',
  'alias.scope',
  'noalias',
  'note',
];
const INTRINSICS = [
  'smax',
  'fabs',
  'ctlz',
  'bswap',
  'abs',
  'memset',
  'assume',
  'trap',
  'powi',
  'lifetime.start',
  'sadd.with.overflow',
];

/** The things that an edit can choose from, each drawn with the next of its numbers. */
function chooser(module, numbers) {
  const { types } = module;
  const foreign = new Module({ dialect: module.dialect });
  const fn = module.getFunction('f');
  let next = 0;
  const number = (bound) => numbers[next++ % numbers.length] % bound;
  const one = (items) => items[number(items.length)];
  const call = (makers) => one(makers)();
  const scalar = () =>
    one([types.i1, types.i8, types.i32, types.i32, types.i64, types.float, types.bfloat, types.pointer(types.i32)]);
  const type = () =>
    call([
      scalar,
      scalar,
      scalar,
      scalar,
      () => one([types.void, types.label, types.token, types.metadata, foreign.types.i32]),
      () => types.vector(scalar(), number(4)),
      () => types.array(type(), number(3)),
      () => types.struct([scalar(), type()]),
      () => types.pointer(type(), number(4)),
      () => types.addStruct('new', number(2) ? [type()] : undefined),
    ]);
  const integer = () => constantInt(one([types.i32, types.i32, types.i64, types.i1]), number(5));
  const global = () => one([...module.variables(), ...module.functions(), ...module.aliases()]);
  const opcode = (...forms) =>
    one(Object.values(OPCODES).filter((info) => forms.some((name) => OPCODES[name].form === info.form))).name;
  const constant = () =>
    call([
      integer,
      integer,
      global,
      () => constantFloat(types.float, number(3)),
      () => one([nullValue, undef, poison])(type()),
      () => constantCast(opcode('trunc'), constant(), type()),
      () => constantElementPointer(type(), global(), [integer()]),
      () => ((member) => constantAggregate(types.array(member.type, 1), [member]))(constant()),
    ]);
  const instruction = () => one(fn.instructions());
  const block = () => one(fn.blocks());
  const value = () =>
    call([instruction, instruction, () => one(fn.arguments), () => one(fn.arguments), constant, constant, block]);
  const operand = () => call([integer, integer, constant, node, () => one(['branch_weights', 'int', 'x']), () => null]);
  const node = () =>
    call([
      () => module.metadataTuple(Array.from({ length: number(4) }, operand)),
      () => module.metadataTuple(['branch_weights', integer(), integer()]),
      () => module.metadataTuple([integer()]),
      () => module.metadataTuple([ValueAsMetadata.of(value())]),
      () => foreign.metadataTuple([]),
      () =>
        module.debugNode(one(['DIBasicType', 'DIFile', 'DIDerivedType']), {
          [one(['name', 'tag', 'size', 'align'])]: field(),
        }),
    ]);
  const field = () =>
    call([
      () => number(70_000) - 5,
      () => 'x',
      () => null,
      () => true,
      () => debugConstant(one(['DW_TAG_base_type', 'DW_ATE_float'])),
    ]);
  const argument = {
    flag: () => ({}),
    integer: () => ({ value: BigInt(number(9)) }),
    type: () => ({ type: type() }),
    memory: () => ({ other: one(['none', 'read', 'readwrite']), locations: { argmem: one(['none', 'write']) } }),
    range: () => ({ bits: one([8, 32]), start: BigInt(number(3)), end: BigInt(number(3)) }),
    initializes: () => ({ intervals: [0, 1].map(() => ({ start: BigInt(number(9)), end: BigInt(number(9)) })) }),
    captures: () => ({ result: one([0, 3, 15]), other: one([0, 1, 4]) }),
    nofpclass: () => ({ classes: number(4) }),
    allocsize: () => ({ size: number(3), count: one([undefined, 0, 1]) }),
    allockind: () => ({ kinds: [one(['alloc', 'free', 'zeroed']), one(['realloc', 'zeroed'])] }),
    vscale_range: () => ({ least: number(4), most: number(5) }),
    uwtable: () => ({ kind: 'sync' }),
    denormal_fpenv: () => ({ float: { output: 'ieee', input: 'dynamic' }, other: { output: 'ieee', input: 'ieee' } }),
  };
  const withAttribute = (list) => {
    const [name, info] = one([...ATTRIBUTES]);
    const form = number(8) === 0 ? 'flag' : info.form;
    const attribute = { form, name, ...argument[form]() };
    const index = number(3);
    const places = [
      () => list.withFunction(list.fn.with(attribute)),
      () => list.withParameter(index, list.parameter(index).with(attribute)),
      () => list.withResult(list.result.with(attribute)),
    ];
    return call(number(4) === 0 ? places : places.filter((_, i) => info.places & (1 << i)));
  };
  return { fn, number, one, call, type, global, opcode, constant, instruction, block, value, node, withAttribute };
}

function applyEdit(module, numbers) {
  const { fn, number, one, call, type, global, opcode, constant, instruction, block, value, node, withAttribute } =
    chooser(module, numbers);
  const { types } = module;
  const at = () =>
    call([
      () => Builder.before(instruction()),
      () => Builder.before(block().terminator),
      () => Builder.atStart(block()),
    ]);
  const values = () => Array.from({ length: number(3) }, value);
  const access = () => ({ alignment: one([undefined, 1, 4, 8]), ordering: one([undefined, ...ORDERINGS]) });
  const calls = () => one(fn.instructions().filter(isCallSite));
  const retype = (make) => {
    const last = block().terminator;
    make(Builder.before(last));
    last.erase();
  };
  const pad = (make) => {
    fn.setOperand('personality', module.getFunction('helper'));
    const [unwind, before] = [fn.addBlock(), instruction()];
    const [head, rest] = [before.parent, before.parent.splitBefore(before)];
    head.terminator.erase();
    Builder.atEnd(head).invoke(fn, fn.arguments, rest, unwind);
    make(Builder.atEnd(unwind), () =>
      one([undefined, unwind, ...fn.blocks().filter(({ first }) => first?.opcode.endsWith('pad'))]),
    );
  };
  call([
    () => ((user) => user.setOperand(number(user.operandCount || 1), value()))(instruction()),
    () => instruction().replaceAllUsesWith(value()),
    () => instruction().erase(),
    () => instruction().moveBefore(instruction()),
    () => at().insert(cloneInstruction(instruction())),
    () => instruction().setFlag(one(Object.keys(FLAG_BITS))),
    () => instruction().setMetadata(one(ATTACHMENTS), node()),
    () => instruction().setMetadata(one(ATTACHMENTS), node()),
    () => ((site) => site.setAttributes(withAttribute(site.attributes)))(calls()),
    () => ((callee) => callee.update({ attributes: withAttribute(callee.attributes) }))(one(module.functions())),
    () => ((callee) => callee.update({ attributes: withAttribute(callee.attributes) }))(one(module.functions())),
    () => one(module.functions()).update({ callingConvention: one(CONVENTIONS) }),
    () =>
      global().update(
        one([
          { linkage: one(LINKAGES) },
          { visibility: 'hidden' },
          { dllStorage: one(['dllimport', 'dllexport']) },
          { alignment: number(9) },
          { threadLocal: 'localexec' },
          { section: 's' },
          { preemption: 'dso_local' },
          { unnamedAddress: 'unnamed_addr' },
          { comdat: { name: 'c', selection: 'any' } },
        ]),
      ),
    () =>
      global().update({
        comdat: module.setComdat('c', one(['any', 'largest', 'noduplicates', 'nodeduplicate', 'banana'])),
      }),
    () => one(module.variables()).setInitializer(one([undefined, constant()])),
    () =>
      ((initializer) => module.addVariable(one(['v', '', 'llvm.used']), initializer.type, { initializer }))(constant()),
    () => module.addVariable('v', type()),
    () => module.addAlias('a', type(), constant()),
    () =>
      module.addFunction('g', types.function(type(), [type()], number(2) === 0), {
        attributes: withAttribute(AttributeList.empty),
      }),
    () => module.setNamedMetadata(one(['notes', 'llvm.ident', 'llvm.module.flags']), [node()]),
    () => module.getNamedMetadata('notes')[0].set(number(5), node()),
    () => global().setMetadata(one(['note', 'prof', 'dbg']), node()),
    () => at().binary(opcode('add'), value(), value()),
    () => at().cast(opcode('trunc'), value(), type()),
    () => at()[one(['freeze', 'fneg'])](value()),
    () => at()[one(['icmp', 'fcmp'])](one(['eq', 'olt', 'ult']), value(), value()),
    () => at().select(value(), value(), value()),
    () =>
      at().alloca(type(), {
        count: one([undefined, value()]),
        addressSpace: number(2),
        flags: one([[], ['inalloca'], ['swifterror']]),
      }),
    () => at().load(type(), global(), access()),
    () => at().store(value(), global(), access()),
    () => at().getelementptr(type(), global(), values()),
    () => at().atomicrmw(one([...ATOMIC_OPERATIONS, 'banana']), global(), value(), access()),
    () => at().cmpxchg(global(), value(), value(), { ...access(), failureOrdering: one(ORDERINGS) }),
    () => at().fence(one(ORDERINGS)),
    () => at().extractelement(value(), value()),
    () => at().shufflevector(constant(), constant(), constant()),
    () =>
      at().insertvalue(
        constant(),
        value(),
        Array.from({ length: number(3) }, () => number(2)),
      ),
    () => at().va_arg(value(), type()),
    () => at().phi(type()),
    () =>
      at().call(fn, fn.arguments, {
        callingConvention: one(CONVENTIONS),
        flags: [one(['tail', 'musttail', 'notail', 'fast'])],
      }),
    () => at().call(fn, fn.arguments, { bundles: [{ tag: one(['deopt', 'funclet', 'mine']), inputs: values() }] }),
    () =>
      ((args) =>
        at().call(global(), args, {
          functionType: types.function(
            type(),
            args.map((each) => each.type),
          ),
        }))(values()),
    () => {
      const args = values();
      const signature = types.function(
        one([types.void, args[0]?.type ?? types.i32]),
        args.map((each) => each.type),
      );
      at().call(module.addFunction(`llvm.${one(INTRINSICS)}${one(['', '.i32', '.f32'])}`, signature), args);
    },
    () => retype((builder) => builder.ret(one([undefined, value()]))),
    () => retype((builder) => builder.indirectbr(value(), [block()])),
    () => ((before) => before.parent.splitBefore(before))(instruction()),
    () => block().moveBefore(block()),
    () => block().erase(),
    () =>
      pad((builder) =>
        builder.resume(builder.landingpad(type(), number(2) ? [constant()] : [], { flags: ['cleanup'] })),
      ),
    () => pad((builder, target) => ((own) => builder.cleanupret(own, target()))(builder.cleanuppad(target()?.first))),
    () =>
      pad((builder, target) => {
        const handler = Builder.atEnd(fn.addBlock());
        handler.catchret(
          handler.catchpad(builder.catchswitch(target()?.first, [handler.block], target()), values()),
          block(),
        );
      }),
  ]);
}

/** The module after these edits, or undefined if one threw or the verifier refuses the result. */
function edited({ module: plan, dialect }, edits) {
  const module = buildModule({ ...plan, dialect });
  try {
    for (const numbers of edits) applyEdit(module, numbers);
  } catch {
    return undefined;
  }
  return verifyModule(module).length === 0 ? module : undefined;
}

/** Most edits are refused, so those are left out. Gives the text after all the rest, if any remain. */
export function acceptedText(plan) {
  const kept = [];
  let module;
  for (const numbers of plan.edits) {
    const next = edited(plan, [...kept, numbers]);
    if (next !== undefined) kept.push(numbers);
    module = next ?? module;
  }
  return module && printModule(module);
}
