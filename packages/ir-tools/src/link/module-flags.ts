/** Merges `!llvm.module.flags`, where each flag says what is to happen when two modules set it. */
import { constantInt, type Metadata, type MetadataNode, type Module } from '@gpuir/ir-core';
import { clash } from './symbols.js';

/** By their numbers, from 1. */
const BEHAVIOURS = ['error', 'warning', 'require', 'override', 'append', 'append unique', 'max', 'min'] as const;

/** LLVM changed the behaviour of these between releases, so inputs may disagree about it. */
const REDEFINED = /^(?:PI[CE] Level|branch-target-enforcement|sign-return-address.*)$/;

interface Flag {
  readonly node: MetadataNode;
  /** The input that set it. */
  readonly module: Module;
}

export class ModuleFlags {
  /** By name, or for a requirement by itself. */
  private readonly flags = new Map<string | MetadataNode, Flag>();

  constructor(
    private readonly target: Module,
    private readonly warn: (message: string, input: Module) => void,
  ) {}

  get nodes(): MetadataNode[] {
    return [...this.flags.values()].map(({ node }) => node);
  }

  /** `nodes` are the copies, in the target, of the flags of `module`. */
  add(module: Module, nodes: readonly MetadataNode[]): void {
    const keyOf = (node: MetadataNode): string | MetadataNode =>
      behaviourOf(node) === 'require' ? node : (node.getString(1) ?? node);
    const [before, now] = [new Set(this.flags.keys()), new Set(nodes.map(keyOf))];
    for (const node of nodes) {
      const held = this.flags.get(keyOf(node));
      this.flags.set(
        keyOf(node),
        held && held.node !== node ? this.merge(held, { node, module }) : { node, module, ...held },
      );
    }
    if (before.size === 0) return;
    // To leave a minimum out is to set it to zero.
    for (const [key, flag] of this.flags) {
      const type = flag.node.getValue(2)?.type;
      if (behaviourOf(flag.node) !== 'min' || before.has(key) === now.has(key) || type?.kind !== 'integer') continue;
      this.flags.set(key, {
        ...flag,
        node: this.target.metadataTuple([...flag.node.operands.slice(0, 2), constantInt(type, 0)]),
      });
    }
  }

  private merge(held: Flag, next: Flag): Flag {
    const name = held.node.getString(1)!;
    const [first, second] = [held.node, next.node];
    const refuse = (reason: string): Error => clash(next, held, `the module flag '${name}' has ${reason}`);
    const behaviours = [behaviourOf(first), behaviourOf(second)];
    const agree = areEqual(first.operands[2], second.operands[2]);
    if (behaviours.includes('override')) {
      if (behaviours[0] === behaviours[1] && !agree) throw refuse('two overriding values');
      return behaviours[0] === 'override' ? held : next;
    }
    if (REDEFINED.test(name)) behaviours[1] = behaviours[0];
    const extreme = behaviours.find((each) => each === 'max' || each === 'min');
    if (behaviours[0] !== behaviours[1] && !(extreme && behaviours.includes('warning'))) throw refuse('two behaviours');
    if (behaviours.includes('warning') && !agree)
      this.warn(`the module flag '${name}' has another value in ${held.module.name}`, next.module);
    if (behaviours[0] === 'error' && !agree) throw refuse('two values');

    const lists = [first, second].flatMap((node) => node.getNode(2)?.operands ?? []);
    let value: Metadata | null;
    if (extreme) {
      const growth = (second.getNumber(2) ?? 0) - (first.getNumber(2) ?? 0);
      value = ((extreme === 'max' ? growth > 0 : growth < 0) ? second : first).operands[2];
    } else if (behaviours[0] === 'append') {
      value = this.target.metadataTuple(lists);
    } else if (behaviours[0] === 'append unique') {
      value = this.target.metadataTuple(
        lists.filter((each, i) => lists.findIndex((other) => areEqual(each, other)) === i),
      );
    } else {
      return held;
    }
    const [behaviour, key] = (behaviours[0] === 'warning' ? second : first).operands;
    return { ...held, node: this.target.metadataTuple([behaviour, key, value]) };
  }
}

function behaviourOf(flag: MetadataNode): (typeof BEHAVIOURS)[number] | undefined {
  return BEHAVIOURS[(flag.getNumber(0) ?? 0) - 1];
}

/** Equal nodes and equal constants have been given one copy. */
function areEqual(a: Metadata | null, b: Metadata | null): boolean {
  return a === b || (a?.kind === 'string' && b?.kind === 'string' && a.value === b.value);
}
