/** Calls a DXIL operation by name, and declares its function with the overload and attributes that DXC gives it. */
import {
  AttributeList,
  AttributeSet,
  type Builder,
  constantFloat,
  constantInt,
  type InstructionOf,
  type Module,
  type Type,
  undef,
  type Value,
} from '@gpuir/ir-core';
import { shaderModelOf } from '../shader-metadata.js';
import { isAmong, resolveType, suffixOf } from './operation-types.js';
import { type OperationDetails, operationDetails } from './operations.js';

/** An operation's operands, by their names in the table. A number becomes a constant, and one left out is `undef`. */
export type DxilOperands = Readonly<Record<string, Value | number | boolean>>;

const MEMORY_ATTRIBUTES = { none: 'readnone', read: 'readonly', argmem: 'argmemonly', any: undefined } as const;

export function buildCall(
  builder: Builder,
  name: string,
  operands: DxilOperands,
  overload?: Type | readonly Type[],
): InstructionOf<'call'> {
  const { module } = builder.block.parent;
  const details = operationDetails(name);
  if (details === undefined) throw new Error(`'${name}' is not a DXIL operation`);
  const { operation } = details;
  const stray = Object.keys(operands).find((key) => !operation.operands.includes(key));
  if (stray !== undefined) {
    throw new Error(`${name} has no operand '${stray}': it takes ${operation.operands.join(', ') || 'none'}`);
  }
  const model = shaderModelOf(module);
  if (model !== undefined && model.minor < (details.model ?? 0) && !(details.isLowered && model.stage === 'lib')) {
    throw new Error(`${name} needs shader model 6.${details.model}, and this shader has 6.${model.minor}`);
  }

  const overloads = overload === undefined ? inferOverloads(module, details, operands) : [overload].flat();
  requireOverloads(details, overloads);
  const parameters = details.operandTypes.map((type) => resolveType(module, type, overloads));
  const values = operation.operands.map((key, index) => {
    const value = valueFor(parameters[index], operands[key]);
    if (value?.type === parameters[index]) return value;
    throw new Error(`operand '${key}' of ${name} must be ${parameters[index]}, not ${value?.type ?? 'a number'}`);
  });

  const { types } = module;
  const attributes = ['nounwind', MEMORY_ATTRIBUTES[operation.memory], details.attribute]
    .filter((each) => each !== undefined)
    .sort();
  const callee = module.declareFunction(
    [operation.functionName, ...overloads.map(suffixOf)].join('.'),
    types.function(resolveType(module, details.result, overloads), [types.i32, ...parameters]),
    { attributes: new AttributeList(AttributeSet.of(...attributes)) },
  );
  return builder.call(callee, [constantInt(types.i32, operation.opcode), ...values]);
}

function valueFor(type: Type, given: DxilOperands[string] | undefined): Value | undefined {
  if (given === undefined) return undef(type);
  if (typeof given === 'object') return given;
  if (type.kind === 'integer') return constantInt(type, given);
  return type.kind === 'float' ? constantFloat(type, Number(given)) : undefined;
}

/** From an operand that has the overload's type, or else the only overload that there is. */
function inferOverloads(module: Module, details: OperationDetails, operands: DxilOperands): Type[] {
  const { overloads = [], operation, operandTypes } = details;
  for (const [index, key] of operation.operands.entries()) {
    const given = operands[key];
    if (operandTypes[index] === 'T' && typeof given === 'object') return [given.type];
  }
  const [only] = overloads;
  return overloads.length === 1 && only !== 'vector' && only !== 'struct' ? [module.types[only]] : [];
}

function requireOverloads(details: OperationDetails, given: readonly Type[]): void {
  const { overloads, operation } = details;
  const count = details.overloadCount ?? (overloads === undefined ? 0 : 1);
  if (given.length === count && (overloads === undefined || isAmong(given[0], overloads))) return;
  const wanted = overloads ? `one of the overloads ${overloads.join(', ')}` : `${count} overloads`;
  throw new Error(`${operation.name} takes ${wanted}, and was given ${given.join(', ') || 'none'}`);
}
