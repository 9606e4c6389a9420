/** Types as the source language declared them, and the shapes that clang gives them. */
import type { Module, StructType, Type } from '@gpuir/ir-core';
import type { Shape, Shapes } from './shapes.js';

/** A type of C, C++ or OpenCL C, as far as it decides a type of LLVM. */
export type SourceType =
  | { readonly kind: 'void' | 'unknown' }
  | { readonly kind: 'integer'; readonly bits: number | 'long' }
  | { readonly kind: 'float'; readonly format: 'half' | 'bfloat' | 'float' | 'double' }
  | { readonly kind: 'pointer'; readonly pointee: SourceType; readonly addressSpace: number }
  | { readonly kind: 'vector' | 'array'; readonly element: SourceType; readonly length: number }
  /** A class, a union or an enum, by its qualified name without template arguments. */
  | { readonly kind: 'named'; readonly name: string }
  /** One of OpenCL's, which is a pointer to the opaque struct of this name. */
  | { readonly kind: 'handle'; readonly name: string };

/** Finds the shapes of source types in one module. */
export class SourceTypes {
  private structs: Map<string, StructType | undefined> | undefined;

  constructor(
    private readonly module: Module,
    private readonly shapes: Shapes,
  ) {}

  /** What a value of this type points at. Undefined if it is no pointer, or if the module cannot say. */
  pointeeOf(type: SourceType): Shape | undefined {
    if (type.kind === 'handle') return this.shapes.opaqueStruct(type.name);
    return type.kind === 'pointer' ? this.shapeOf(type.pointee) : undefined;
  }

  /** The module's struct for a class of that name, unless several instances of a template share the name. */
  structNamed(name: string): StructType | undefined {
    if (this.structs === undefined) {
      this.structs = new Map();
      for (const struct of this.module.types.structs()) {
        const bare = /^(?:struct|class|union)\.(.+?)(?:\.\d+)?$/s.exec(String(struct.name))?.[1];
        if (bare !== undefined) this.structs.set(bare, this.structs.has(bare) ? undefined : struct);
      }
    }
    return this.structs.get(name);
  }

  private shapeOf(type: SourceType): Shape | undefined {
    const { types } = this.module;
    const plain = (found: Type | undefined): Shape | undefined => found && this.shapes.fresh(found);
    switch (type.kind) {
      case 'void':
        return this.shapes.void;
      case 'integer':
        return plain(types.integer(type.bits === 'long' ? this.longBits() : type.bits));
      case 'float':
        return plain(types[type.format]);
      case 'named':
        return plain(this.structNamed(type.name));
      case 'vector':
      case 'array': {
        const element = this.shapeOf(type.element);
        if (element === undefined || type.length === 0) return undefined;
        if (type.kind === 'array') return { type: types.array(element.type, type.length), pointers: element.pointers };
        const isNumber = element.type.kind === 'integer' || element.type.kind === 'float';
        return isNumber ? plain(types.vector(element.type, type.length)) : undefined;
      }
      case 'pointer':
      case 'handle': {
        if (type.kind === 'handle' && !HANDLES_IN_SPACE_ZERO.includes(type.name)) return undefined;
        const shape = this.shapes.fresh(types.pointer(types.i8, type.kind === 'pointer' ? type.addressSpace : 0));
        shape.pointers[0].pointee = this.pointeeOf(type);
        return shape;
      }
      default:
        return undefined;
    }
  }

  /** OpenCL's `long` has 64 bits everywhere. */
  private longBits(): number {
    const { module } = this;
    if (module.getNamedMetadata('opencl.ocl.version').length > 0 || module.triple.startsWith('spir')) return 64;
    return module.triple.includes('windows') ? 32 : Math.min(module.dataLayout.pointerBits(), 64);
  }
}

/** The address space of the other handles depends on the target, and no name spells it. */
const HANDLES_IN_SPACE_ZERO = ['opencl.event_t', 'opencl.clk_event_t', 'opencl.queue_t', 'opencl.reserve_id_t'];
