/**
 * Turns the stores that fill a static array at the start of a shader into the array's initializer.
 *
 *     @g = internal global [2 x i32] undef          @g = internal global [2 x i32] [i32 1, i32 2]
 *     store i32 1, ptr @g                      =>
 *     store i32 2, ptr getelementptr (i32, ptr @g, i32 1)
 *
 * Each thread has its own copy of the array and runs the entry block once, before any other code. So as long as
 * nothing else has touched the array, its stores may as well have happened before the shader began.
 */
import { callModels, isLinkTimeConstant, memberAt } from '@gpuir/ir-analysis';
import {
  type ArrayType,
  type Constant,
  constantAggregate,
  type GlobalVariable,
  type Instruction,
  type IrFunction,
  isSized,
  memberCountOf,
  type Module,
  printName,
  type User,
} from '@gpuir/ir-core';
import { defineModulePass } from '@gpuir/pass-registry';
import { type Access, ArrayReach } from '../memory/array-reach.js';
import { entryPointsOf, shaderModelOf } from '../shader-metadata.js';

/** What the start of the entry block stores to one array. */
interface Opening {
  /** By index. The last store wins. */
  readonly elements: Map<number, Constant>;
  readonly stores: Instruction[];
  /** What first touched the array in any other way. */
  stop?: Instruction;
}

const SCALARS: readonly string[] = ['integer', 'float', 'pointer'];

/** `dxil-fix-array-init`: turns the opening stores to static arrays into initializers. */
export const fixArrayInitializers = defineModulePass({
  name: 'dxil-fix-array-init',
  description: "Turn the stores that fill a static array at the shader's start into its initializer",
  options: {
    'max-elements': {
      type: 'integer',
      default: 1024,
      description: 'Leave an array with more elements than this alone',
    },
  },
  run(module, { options, extensions, remark, decline, count }) {
    const arrays = module.variables().filter(isUninitializedArray);
    if (arrays.length === 0) return;
    const entry = findSoleEntry(module);
    if (typeof entry === 'string') return decline(`initialized no array: ${entry}`);

    const reach = new ArrayReach(extensions(callModels));
    const openings = new Map<GlobalVariable, Opening>();
    for (const array of arrays) {
      const obstacle =
        findObstacle(array, options['max-elements']) ?? (reach.add(array) ? undefined : 'its address escapes');
      if (obstacle === undefined) openings.set(array, { elements: new Map(), stores: [] });
      else decline(() => `did not initialize ${printName(array)}: ${obstacle}`, array);
    }
    collectOpenings(entry, openings, reach);

    for (const [array, { elements, stores, stop }] of openings) {
      const length = memberCountOf(array.valueType);
      if (elements.size < length) {
        const when = stop ? `before this ${stop.opcode}, which may touch it` : 'in the entry block';
        const reason = `constants cover ${elements.size} of ${length} elements ${when}`;
        decline(() => `did not initialize ${printName(array)}: ${reason}`, stop ?? array);
        continue;
      }
      remark(() => `turned the opening stores into the initializer of ${printName(array)}`, array);
      count('arrays initialized');
      count('stores erased', stores.length);
      const values = Array.from({ length }, (_, index) => elements.get(index)!);
      array.setInitializer(constantAggregate(array.valueType, values));
      entry.eraseInstructions(stores);
    }
  },
});

function isUninitializedArray({ valueType, initializer }: GlobalVariable): boolean {
  const isUndefined = initializer?.kind === 'undef' || initializer?.kind === 'poison';
  return isUndefined && valueType.kind === 'array' && valueType.length > 0;
}

function findObstacle(array: GlobalVariable, limit: number): string | undefined {
  const { element, length } = array.valueType as ArrayType;
  if (array.addressSpace !== 0)
    return `it is in address space ${array.addressSpace}, where initializers have no effect`;
  if (!SCALARS.includes(element.kind)) return 'its elements are not scalars';
  if (length > limit) return `it has ${length} elements, and max-elements is ${limit}`;
  if (array.isConstant) return 'it is constant';
  return array.definitiveInitializer === undefined ? 'the linker or the loader may replace its initializer' : undefined;
}

/** The function that runs first and only once, or why there is none. */
function findSoleEntry(module: Module): IrFunction | string {
  if (shaderModelOf(module)?.stage === 'lib') return 'the module is a library';
  const entries = entryPointsOf(module);
  if (entries.length !== 1) return `!dx.entryPoints names ${entries.length} functions`;
  const { fn } = entries[0];
  if (fn.isDeclaration) return `${printName(fn)} has no body`;
  if (!fn.users().every(onlyKeepsAlive)) return `${printName(fn)} is called, or its address is taken`;
  const constructors = module.getVariable('llvm.global_ctors');
  return constructors && memberCountOf(constructors.valueType) > 0 ? 'llvm.global_ctors runs code first' : fn;
}

function onlyKeepsAlive(user: User): boolean {
  if (user.kind === 'expression' || user.kind === 'aggregate') return user.users().every(onlyKeepsAlive);
  return user.kind === 'variable' && (user.name === 'llvm.used' || user.name === 'llvm.compiler.used');
}

function collectOpenings(entry: IrFunction, openings: ReadonlyMap<GlobalVariable, Opening>, reach: ArrayReach): void {
  const open = new Set(openings.keys());
  const exported = [...open].filter((array) => !array.hasLocalLinkage);
  for (const instruction of entry.entry.instructions()) {
    if (open.size === 0) return;
    const stop = (array: GlobalVariable): void => {
      if (open.delete(array)) openings.get(array)!.stop = instruction;
    };
    for (const access of reach.accessesOf(instruction)) {
      if (open.has(access.array) && !collect(instruction, access, openings.get(access.array)!)) stop(access.array);
    }
    const { arrays, others } = reach.newReachOf(instruction);
    arrays.forEach(stop);
    if (others !== 'none') exported.splice(0).forEach(stop);
    if (others === 'all') open.forEach(stop);
  }
}

/** Takes in one access to the array. Returns whether the walk may go on past it. */
function collect(store: Instruction, { array, offset }: Access, opening: Opening): boolean {
  if (store.opcode !== 'store' || offset === undefined || !isSized(store.accessType)) return false;
  const layout = array.module.dataLayout;
  const isOutside = offset >= layout.allocSizeOf(array.valueType) || offset + layout.storeSizeOf(store.accessType) <= 0;
  if (isOutside) return true;
  const index = memberAt(array.valueType, offset, store.accessType)?.indices.at(0);
  if (index === undefined || !store.isSimple || !isLinkTimeConstant(store.value)) return false;
  opening.elements.set(index, store.value);
  opening.stores.push(store);
  return true;
}
