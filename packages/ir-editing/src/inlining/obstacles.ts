/** Says why a call cannot be inlined. Whether it should be is the pass's matter. */
import {
  type Attribute,
  type CallSite,
  type Instruction,
  type IrFunction,
  isCallSite,
  isExceptionPad,
} from '@gpuir/ir-core';
import { calleeNameOf } from '../memory/intrinsics.js';

/** What a body says about itself, found once for all the calls of it. */
interface BodyFacts {
  readonly editCount: number;
  readonly obstacle: string | undefined;
  readonly returns: number;
  /** It has convergent calls with a token, or without. One function may not have both. */
  readonly hasControlledCalls: boolean;
  readonly hasUncontrolledCalls: boolean;
}

/** These ask about the frame that they run in. */
const FRAME_INTRINSICS =
  /^llvm\.(va_start|localescape|frameescape|returnaddress|addressofreturnaddress|frameaddress|sponentry|icall\.branch\.funnel|experimental\.deoptimize|coro\.)/;
const UNMOVABLE_PARAMETERS = ['inalloca', 'preallocated', 'swifterror'];
/** The caller's value of each of these would apply to the callee's code. */
const MUST_AGREE = [
  'strictfp',
  'denormal-fp-math',
  'denormal-fp-math-f32',
  'denormal_fpenv',
  'amdgpu-ieee',
  'amdgpu-dx10-clamp',
  'sanitize_address',
  'sanitize_hwaddress',
  'sanitize_memory',
  'sanitize_thread',
];

const knownFacts = new WeakMap<IrFunction, BodyFacts>();

/** Why `inlineCall` would change what the program does, or leave it invalid. Undefined if it would not. */
export function obstacleToInlining(call: CallSite): string | undefined {
  const [caller, callee] = [call.function, call.calledFunction];
  if (callee === undefined || call.opcode === 'callbr') return 'it is not a direct call of the type of its callee';
  if (callee.isDeclaration) return 'the callee has no body here';
  if (callee === caller) return 'it is recursive';
  if (callee.isInterposable) return 'the linker may replace the callee';
  if (call.callingConvention !== callee.callingConvention) return 'its calling convention is not that of the callee';
  if (call.hasFlag('musttail')) return 'it must stay a tail call';
  if (call.getMetadata('dx.precise') !== undefined) return 'it is marked precise';
  if (call.bundles().some(({ tag }) => tag !== 'convergencectrl')) return 'it has an operand bundle';
  return disagreementOf(caller, callee) ?? obstacleInParameters(call, callee) ?? obstacleInBody(call, callee);
}

function disagreementOf(caller: IrFunction, callee: IrFunction): string | undefined {
  const [outer, inner] = [caller.attributes.fn, callee.attributes.fn];
  if (inner.has('naked') || inner.has('presplitcoroutine')) return 'the callee needs a frame of its own';
  if (callee.garbageCollector !== undefined && callee.garbageCollector !== caller.garbageCollector) {
    return 'the two functions have different garbage collectors';
  }
  if (callee.personality && caller.personality && callee.personality !== caller.personality) {
    return 'the two functions have different personalities';
  }
  const differing = MUST_AGREE.find((name) => {
    const own = spell(inner.get(name));
    // Code for any denormal mode suits every caller.
    return own !== spell(outer.get(name)) && !/^dynamic(,dynamic)?$/.test(own);
  });
  if (differing !== undefined) return `the two functions differ in '${differing}'`;
  for (const name of ['null_pointer_is_valid', 'null-pointer-is-valid']) {
    if (inner.has(name) && !outer.has(name)) return `only the callee has '${name}'`;
  }
  const [has, needs] = [outer, inner].map((set) => spell(set.get('target-features')).split(','));
  const missing = needs.find((feature) => feature.startsWith('+') && !has.includes(feature));
  return missing && `only the callee has the target feature '${missing}'`;
}

function spell(attribute: Attribute | undefined): string {
  if (attribute?.form !== 'string') return attribute === undefined ? '' : JSON.stringify(attribute);
  return /^ieee(,ieee)?$/.test(attribute.value) ? '' : attribute.value;
}

function obstacleInParameters(call: CallSite, callee: IrFunction): string | undefined {
  for (const { index } of callee.arguments) {
    const name = UNMOVABLE_PARAMETERS.find((each) => call.hasParameterAttribute(index, each));
    if (name !== undefined) return `an argument is '${name}'`;
    const isDxil = callee.module.dialect.family === 'dxil';
    if (isDxil && call.hasParameterAttribute(index, 'byval')) return "DXIL has no way to copy a 'byval' argument";
  }
  return undefined;
}

function obstacleInBody(call: CallSite, callee: IrFunction): string | undefined {
  const facts = factsOf(callee);
  if (facts.obstacle !== undefined) return facts.obstacle;
  if (call.bundles().length > 0 ? facts.hasUncontrolledCalls : facts.hasControlledCalls) {
    return 'only one of the call and the callee controls convergence with tokens';
  }
  if (call.opcode === 'invoke' && call.unwindDestination.instructions().find(isExceptionPad)?.opcode !== 'landingpad') {
    return 'it unwinds to a funclet';
  }
  const isScalar = call.type.kind !== 'pointer' && call.type.kind !== 'struct';
  if (callee.module.dialect.family === 'dxil' && facts.returns > 1 && !isScalar)
    return `DXIL has no phi of ${call.type}`;
  return undefined;
}

function factsOf(fn: IrFunction): BodyFacts {
  let facts = knownFacts.get(fn);
  if (facts?.editCount === fn.editCount) return facts;
  const instructions = fn.instructions();
  const convergent = instructions.filter(isCallSite).filter((call) => call.hasAttribute('convergent'));
  const isControlled = (call: CallSite): boolean =>
    call.bundles().some(({ tag }) => tag === 'convergencectrl') ||
    calleeNameOf(call).startsWith('llvm.experimental.convergence.');
  let obstacle = fn.blocks().some((block) => block.isAddressTaken)
    ? 'the address of a block of the callee is taken'
    : undefined;
  for (const instruction of instructions) obstacle ??= obstacleIn(instruction);
  facts = {
    editCount: fn.editCount,
    obstacle,
    returns: instructions.filter(({ opcode }) => opcode === 'ret').length,
    hasControlledCalls: convergent.some(isControlled),
    hasUncontrolledCalls: !convergent.every(isControlled),
  };
  knownFacts.set(fn, facts);
  return facts;
}

function obstacleIn(instruction: Instruction): string | undefined {
  if (instruction.opcode === 'alloca') {
    const isFixed = instruction.parent === instruction.function.entry && (instruction.count?.kind ?? 'int') === 'int';
    return isFixed ? undefined : 'the callee allocates stack as it runs';
  }
  if (isExceptionPad(instruction) && instruction.opcode !== 'landingpad') return 'the callee has funclets';
  if (!isCallSite(instruction)) return undefined;
  if (instruction.hasFlag('musttail')) return 'the callee has a musttail call';
  if (instruction.hasAttribute('returns_twice')) return 'the callee calls a function that returns twice';
  const name = instruction.calledFunction?.name ?? '';
  return FRAME_INTRINSICS.test(name) ? `the callee calls ${name}` : undefined;
}
