/** Edits the statements of where a variable is, which are records or calls of `llvm.dbg.*`, in the same way. */
import {
  type Instruction,
  type Metadata,
  type MetadataNode,
  MetadataOperand,
  poison,
  ValueAsMetadata,
} from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';
import { fieldsOfOperations, isFragment, type Operation, operationsOf } from './expressions.js';

/** One statement. Its operands are the place, the variable and the expression. */
export interface Statement {
  /** `value`, `declare` and so on. */
  readonly kind: string;
  readonly place: Metadata;
  readonly variable: MetadataNode;
  readonly expression: MetadataNode;
  readonly location: MetadataNode | undefined;
  /** The call, or the instruction that the record stands before. */
  readonly at: Instruction;
  change(place: Metadata, expression: MetadataNode): void;
  erase(): void;
}

/** Every statement in the module, but for labels. */
export function statementsOf(conversion: Conversion): Statement[] {
  const statements: Statement[] = [];
  const { module } = conversion;
  if (conversion.nodes('DILocalVariable').length === 0) return statements;
  const add = (operands: readonly Metadata[], rest: Omit<Statement, 'place' | 'variable' | 'expression'>): void => {
    const [place, variable, expression] = operands;
    if (variable?.kind === 'node' && expression?.kind === 'node')
      statements.push({ ...rest, place, variable, expression });
  };
  for (const fn of module.definitions()) {
    for (const at of fn.instructions()) {
      for (const record of at.debugRecords()) {
        add(record.operands, {
          kind: record.kind,
          location: record.operands.at(-1) as MetadataNode,
          at,
          change: (place, expression) => fn.setDebugRecord(record, record.operands.with(0, place).with(2, expression)),
          erase: () => fn.setDebugRecord(record, undefined),
        });
      }
      if (at.opcode !== 'call' || !at.calledFunction?.name.startsWith('llvm.dbg.')) continue;
      // Taking only the metadata skips the offset that `llvm.dbg.value` had before LLVM 6.
      const operands = at.arguments().flatMap((each) => (each.kind === 'metadata' ? [each.metadata] : []));
      add(operands, {
        kind: at.calledFunction.name.slice('llvm.dbg.'.length),
        location: at.debugLocation,
        at,
        change(place, expression) {
          at.setOperand(0, new MetadataOperand(module, place));
          at.setOperand(at.argumentCount - operands.length + 2, new MetadataOperand(module, expression));
        },
        erase: () => at.erase(),
      });
    }
  }
  return statements;
}

/** Makes the statement say that the variable's value is unknown. Erasing it would let an earlier one last too long. */
export function forgetLocation(conversion: Conversion, statement: Statement, reason: string): void {
  conversion.dropDebugInfo(`a variable's location, which needs ${reason}`, statement.at.function);
  if (statement.kind === 'declare') return statement.erase();
  const fragment = operationsOf(statement.expression).filter(isFragment);
  const unknown = ValueAsMetadata.of(poison(conversion.module.types.i32));
  statement.change(unknown, conversion.addNode('DIExpression', fieldsOfOperations(fragment)));
}

/**
 * Offers every expression, a local variable's or a global's, to `rewrite`. That answers with other operations, with
 * undefined to keep them, or with the name of one that cannot be written.
 */
export function rewriteExpressions(
  conversion: Conversion,
  rewrite: (operations: readonly Operation[]) => readonly Operation[] | string | undefined,
): void {
  const changes = new Map<MetadataNode, MetadataNode | string>();
  for (const node of conversion.nodes('DIExpression')) {
    const answer = node.fields.length === 0 ? undefined : rewrite(operationsOf(node));
    if (answer === undefined) continue;
    changes.set(
      node,
      typeof answer === 'string' ? answer : conversion.addNode('DIExpression', fieldsOfOperations(answer)),
    );
  }
  if (changes.size === 0) return;
  for (const statement of statementsOf(conversion)) {
    const change = changes.get(statement.expression);
    if (typeof change === 'string') forgetLocation(conversion, statement, change);
    else if (change !== undefined) statement.change(statement.place, change);
  }
  for (const node of conversion.nodes()) {
    for (const field of node.fieldNames) {
      const change = changes.get(node.getNode(field)!);
      if (typeof change === 'object') node.set(field, change);
      if (typeof change !== 'string') continue;
      conversion.dropDebugInfo(`the ${field} of a ${node.name}, which needs ${change}`);
      if (node.name === 'DIGlobalVariableExpression') unplaceGlobal(conversion, node);
      else node.delete(field);
    }
  }
}

/** An empty expression on a variable that is still attached would claim a location. */
function unplaceGlobal(conversion: Conversion, node: MetadataNode): void {
  node.set('expr', conversion.addNode('DIExpression', []));
  detachFromVariables(conversion, new Set([node]));
}

/** Takes these `!dbg` attachments off the global variables that have them. */
export function detachFromVariables(conversion: Conversion, nodes: ReadonlySet<MetadataNode>): void {
  for (const variable of conversion.module.variables()) {
    const attached = variable.allMetadata().flatMap(([kind, node]) => (kind === 'dbg' ? [node] : []));
    if (!attached.some((node) => nodes.has(node))) continue;
    variable.setMetadata('dbg', undefined);
    for (const node of attached) if (!nodes.has(node)) variable.addMetadata('dbg', node);
  }
}
