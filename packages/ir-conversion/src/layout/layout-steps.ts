/** The steps of the releases that added a part to the syntax of data layouts, or to the layout of one target. */
import type { Release, Type } from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';
import type { ConversionStep } from '../step.js';

/** A part of the syntax that only informs the optimizer, or that the verifier finds the uses of. */
export function layoutSyntaxStep(release: Release, part: RegExp, replacement = ''): ConversionStep {
  return {
    release,
    down(conversion) {
      conversion.layout = conversion.layout
        .map((each) => each.replace(part, replacement))
        .filter((each) => each !== '');
    },
  };
}

/** One change in a target's layout. Its back end refuses a module whose layout is not the very one of its release. */
export interface LayoutChange {
  readonly triple: RegExp;
  readonly release: Release;
  readonly part: string;
  /** The part that it replaced; or else the first part that it stands before, if it is not the last. */
  readonly replaced?: string;
  readonly before?: RegExp;
}

const spacesInUse = new WeakMap<Conversion, ReadonlySet<number>>();

/** Whether the module has pointers of this address space. Space 0 sizes those that the layout does not name. */
export function usesAddressSpace(conversion: Conversion, addressSpace: number): boolean {
  let spaces = spacesInUse.get(conversion);
  if (spaces === undefined) {
    const { module } = conversion;
    const types = new Set<Type>([
      ...module.variables().flatMap(({ type, valueType }) => [type, valueType]),
      ...module.types.structs(),
      ...module.functions().map(({ functionType }) => functionType),
    ]);
    const found = new Set([0, ...conversion.addressSpaces()]);
    for (const type of types) {
      if (type.kind === 'pointer') found.add(type.addressSpace);
      else if (type.kind === 'array' || type.kind === 'vector') types.add(type.element);
      else if (type.kind === 'struct') for (const field of type.fields) types.add(field);
      else if (type.kind === 'function') for (const parameter of type.parameters) types.add(parameter);
    }
    spacesInUse.set(conversion, (spaces = found));
  }
  return spaces.has(addressSpace);
}

export function targetLayoutStep({ triple, release, part, replaced, before }: LayoutChange): ConversionStep {
  const key = part.split(':')[0];
  const space = /^p(\d+)$/.exec(key)?.[1];
  // The size of a pointer cannot be made up for, so it stays as it is in a module that has such pointers.
  const isFixed = (conversion: Conversion): boolean =>
    space !== undefined && usesAddressSpace(conversion, Number(space));
  return {
    release,
    appliesTo: (input) => triple.test(input.triple) && input.dataLayout.text !== '',
    down(conversion) {
      if (!conversion.layout.includes(part) || isFixed(conversion)) return;
      conversion.layout = conversion.layout.flatMap((each) => (each === part ? (replaced ?? []) : each));
    },
    up(conversion) {
      const { layout } = conversion;
      const isStated = layout.some((each) => each.split(':')[0] === key);
      if ((replaced === undefined ? isStated : !layout.includes(replaced)) || isFixed(conversion)) return;
      const index = layout.findIndex((each) => (replaced === undefined ? before?.test(each) : each === replaced));
      conversion.layout = layout.toSpliced(index < 0 ? layout.length : index, replaced === undefined ? 0 : 1, part);
    },
  };
}
