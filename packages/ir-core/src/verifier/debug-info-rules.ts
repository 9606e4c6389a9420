/**
 * The little of debug info that passes lean on. LLVM strips debug info that is broken and goes on, so real files
 * have some: here a fault in it is a warning, and the debug info is kept.
 */
import { isCallSite } from '../instructions/instruction-queries.js';
import { findAttachment } from '../metadata/attachments.js';
import { isDebugIntrinsic } from '../metadata/debug-variables.js';
import type { Instruction } from '../instructions/instruction-views.js';
import type { DebugRecord } from '../metadata/debug-record.js';
import type { Metadata, MetadataNode } from '../metadata/metadata.js';
import type { Problem } from './faults.js';

/** Checks `!dbg`, and the operands of a call of `llvm.dbg.*`. */
export function checkDebugInfo(instruction: Instruction): Problem {
  const location = instruction.debugLocation;
  if (location !== undefined && location._name !== 'DILocation') return '!dbg must be a DILocation';
  if (instruction.opcode !== 'call' || !isDebugIntrinsic(instruction)) return undefined;
  const operands: Metadata[] = [];
  for (const argument of instruction.arguments()) if (argument.kind === 'metadata') operands.push(argument.metadata);
  return operands.length >= 3 ? checkVariableLocation(operands) : undefined;
}

/**
 * Checks that a location lies in the function's own subprogram, which that of code copied from another does not.
 * `seen` holds the locations and scopes that have been followed already.
 */
export function checkSubprogram(instruction: Instruction, seen: Set<MetadataNode>): Problem {
  let node = instruction.debugLocation;
  while (node !== undefined && node._name !== 'DISubprogram') {
    if (seen.has(node)) return undefined;
    seen.add(node);
    node = node.getNode('inlinedAt') ?? node.getNode('scope');
  }
  const own = instruction.function.getMetadata('dbg');
  return node && own && node !== own ? '!dbg lies in the subprogram of another function' : undefined;
}

/** Inlining could give the callee's code no place in the caller without it. */
export function checkCallLocation(instruction: Instruction): Problem {
  if (!isCallSite(instruction) || instruction.debugLocation !== undefined) return undefined;
  const callee = instruction.calledFunction;
  const isInlinable = callee !== undefined && !callee.isDeclaration && findAttachment(callee._attachments, 'dbg');
  return isInlinable && instruction.function.getMetadata('dbg')
    ? 'a call between two functions with debug info needs a !dbg'
    : undefined;
}

export function checkDebugRecord({ kind, operands }: DebugRecord): Problem {
  const problem = requireNode(operands.at(-1), 'DILocation');
  return problem ?? (kind === 'label' ? requireNode(operands[0], 'DILabel') : checkVariableLocation(operands));
}

function checkVariableLocation([place, variable, expression]: readonly Metadata[]): Problem {
  const isList = place.kind === 'node' && (place.name === 'DIArgList' || place.fields.length === 0);
  if (place.kind !== 'value' && !isList) return 'the location of a variable must be a value';
  return requireNode(variable, 'DILocalVariable') ?? requireNode(expression, 'DIExpression');
}

function requireNode(metadata: Metadata | undefined, name: string): Problem {
  return metadata?.kind === 'node' && metadata.name === name ? undefined : `a ${name} is needed here`;
}
