/** The debug-info nodes that `debugify` makes up, in the schema of the module's release. */
import {
  type IrFunction,
  isSized,
  type MetadataField,
  type MetadataNode,
  type Module,
  type Type,
  ValueAsMetadata,
} from '@gpuir/ir-core';

const keywords = (...words: string[]): MetadataField => ({ kind: 'keywords', words });

export class SyntheticNodes {
  readonly unit: MetadataNode;
  private readonly file: MetadataNode;
  private readonly signature: MetadataNode;
  private readonly types = new Map<number, MetadataNode>();
  private readonly subprograms: MetadataNode[] = [];
  /** Text that fits many releases is most likely meant for the newest. */
  private readonly release: number;

  constructor(private readonly module: Module) {
    this.release = module.dialect.newest;
    this.file = module.debugNode('DIFile', { filename: module.sourceFileName ?? 'debugify', directory: '/' });
    this.signature = module.debugNode('DISubroutineType', { types: module.metadataTuple([]) });
    const emissionKind = this.release < 3.9 ? 1 : keywords('FullDebug');
    const fields = { language: keywords('DW_LANG_C'), file: this.file, producer: 'debugify', isOptimized: true };
    this.unit = module.debugNode('DICompileUnit', { ...fields, runtimeVersion: 0, emissionKind }, true);
  }

  subprogram(fn: IrFunction, line: number): MetadataNode {
    const { module, file, release } = this;
    const fields: Record<string, MetadataField> = {
      name: fn.name,
      scope: null,
      file,
      line,
      type: this.signature,
      scopeLine: line,
    };
    if (release >= 8) fields.spFlags = keywords('DISPFlagDefinition', 'DISPFlagOptimized');
    else Object.assign(fields, { isLocal: fn.hasLocalLinkage, isDefinition: true, isOptimized: true });
    if (release >= 3.9) fields.unit = this.unit;
    if (release < 3.8) fields.function = ValueAsMetadata.of(fn);
    const subprogram = module.debugNode('DISubprogram', fields, release >= 3.8);
    if (release >= 3.8) fn.setMetadata('dbg', subprogram);
    this.subprograms.push(subprogram);
    return subprogram;
  }

  /** Undefined for a type that has no size. */
  variable(number: number, scope: MetadataNode, line: number, valueType: Type): MetadataNode | undefined {
    if (!isSized(valueType) || /vscale/.test(String(valueType))) return undefined;
    const { module, file } = this;
    const size = 8 * module.dataLayout.allocSizeOf(valueType);
    let type = this.types.get(size);
    if (type === undefined) {
      this.types.set(
        size,
        (type = module.debugNode('DIBasicType', { name: `ty${size}`, size, encoding: keywords('DW_ATE_unsigned') })),
      );
    }
    const fields = { name: String(number), scope, file, line, type };
    return module.debugNode(
      'DILocalVariable',
      this.release < 3.8 ? { tag: keywords('DW_TAG_auto_variable'), ...fields } : fields,
    );
  }

  /** Before LLVM 3.9 the unit lists its subprograms. */
  finish(): void {
    if (this.release < 3.9) this.unit.set('subprograms', this.module.metadataTuple(this.subprograms));
  }
}
