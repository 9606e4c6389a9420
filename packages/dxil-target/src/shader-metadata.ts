/** Reads a shader's entry points and shader model from its `!dx.*` metadata. No function body is read. */
import type { IrFunction, Module } from '@gpuir/ir-core';

/** What a shader was compiled for: `cs_6_0` is the stage `cs`, major version 6, minor version 0. */
export interface ShaderModel {
  /** `ps`, `vs`, `gs`, `hs`, `ds`, `cs`, `ms` or `as`; or `lib` for a library. */
  readonly stage: string;
  readonly major: number;
  readonly minor: number;
}

/** A function that the GPU starts. */
export interface EntryPoint {
  readonly fn: IrFunction;
  /** Its name in the metadata, as a byte string. */
  readonly name: string;
  /** A hull shader's second function, which the GPU also starts by itself. */
  readonly patchConstantFunction: IrFunction | undefined;
}

/** An entry point's properties are a list of tags and values. This tag's value starts with the patch constant function. */
const HULL_STATE_TAG = 3;

/** The contents of `!dx.shaderModel`, if it is there and well formed. */
export function shaderModelOf(module: Module): ShaderModel | undefined {
  const node = module.getNamedMetadata('dx.shaderModel').at(0);
  const [stage, major, minor] = [node?.getString(0), node?.getNumber(1), node?.getNumber(2)];
  return stage === undefined || major === undefined || minor === undefined ? undefined : { stage, major, minor };
}

/** The entries of `!dx.entryPoints` that name a function. A library's first entry names none, and is left out. */
export function entryPointsOf(module: Module): EntryPoint[] {
  return module.getNamedMetadata('dx.entryPoints').flatMap((node) => {
    const fn = node.getValue(0);
    if (fn?.kind !== 'function') return [];
    const properties = node.getNode(4);
    const tag =
      properties?.operands.findIndex((_, i) => i % 2 === 0 && properties.getNumber(i) === HULL_STATE_TAG) ?? -1;
    const patch = tag < 0 ? undefined : properties?.getNode(tag + 1)?.getValue(0);
    return [
      { fn, name: node.getString(1) ?? fn.name, patchConstantFunction: patch?.kind === 'function' ? patch : undefined },
    ];
  });
}
