/** Containers: files that hold a module's bitcode among other parts. A module keeps the one that it came in. */
import type { Module } from '@gpuir/ir-core';
import { defineExtensionPoint, type ExtensionPoint } from '@gpuir/pass-registry';

/** One part of a container. */
export interface ContainerPart {
  /** Its four letters, such as `RTS0`. */
  readonly name: string;
  readonly data: Uint8Array;
}

/** The container that a module was read from. */
export interface Container {
  /** The whole file. */
  readonly bytes: Uint8Array;
  /** In the order of the file. */
  readonly parts: readonly ContainerPart[];
  /** The module's `editCount` when it was read. While that stands, the parts describe the module. */
  readonly editCount: number;
  /** Reads bare bitcode, such as another part holds, as a module of its own. */
  readBitcode(bitcode: Uint8Array): Module;
}

const containers = new WeakMap<Module, Container>();

/** The container that the module came in. Undefined if it came as text or as bare bitcode. */
export function containerOf(module: Module): Container | undefined {
  return containers.get(module);
}

/** For readers: records the container that the module came in. */
export function attachContainer(module: Module, container: Container): void {
  containers.set(module, container);
}

/** What a target is handed to write a container with, since a plugin does not import the bitcode package. */
export interface ContainerTools {
  /** The module's bare bitcode, in its own dialect. */
  writeBitcode(module: Module): Uint8Array;
  /** Reads bare bitcode as a module of its own. */
  readBitcode(bitcode: Uint8Array): Module;
  /** The 16 bytes that sign a whole container. They cover all that follows them, so its own are ignored. */
  digestOf(container: Uint8Array): Uint8Array;
  /** Tells the user of something that the output lacks. */
  warn(message: string): void;
}

/** One target's way to write a container. */
export interface ContainerWriter {
  readonly name: string;
  /**
   * The whole file, signed; undefined for a module that is not this target's. It may first edit the module into
   * the form that the target demands. It throws an `IrError` for a module that cannot be written.
   */
  write(module: Module, tools: ContainerTools): Uint8Array | undefined;
  /** Called by `strip-debug`: forgets whatever else of the module's container tells of its source. */
  dropDebugParts?(module: Module): void;
}

/** The container writers of the loaded plugins. */
export const containerWriters: ExtensionPoint<ContainerWriter> = defineExtensionPoint('ir-analysis/container-writers');
