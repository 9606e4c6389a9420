import { constantInt, debugConstant, releasesOf, supports, ValueAsMetadata } from '../src/index.js';

/** Gives `fn` a subprogram in the schema of the module's release, and returns the means to describe its body. */
export function addDebugInfo(module, fn, { name, bits }) {
  const { dialect, types } = module;
  const has = (node, field) => supports(dialect, releasesOf.debugField(node, field));
  /** A node with just those of the fields that the release has. */
  const node = (kind, fields, distinct = false) =>
    module.debugNode(kind, Object.fromEntries(Object.entries(fields).filter(([field]) => has(kind, field))), distinct);
  const constant = (value) => constantInt(types.i32, value);

  const file = node('DIFile', { filename: `${name}.cl`, directory: '/src' });
  const integer = node('DIBasicType', { name: 'int', size: 32, align: 32, encoding: debugConstant('DW_ATE_signed') });
  const record = node(
    'DICompositeType',
    { tag: debugConstant('DW_TAG_structure_type'), name: 'pair', file, line: 1, size: 64 },
    true,
  );
  const member = {
    tag: debugConstant('DW_TAG_member'),
    name: 'second',
    scope: record,
    baseType: integer,
    size: 32,
    offset: 32,
  };
  record.set(
    'elements',
    module.metadataTuple([
      node('DIDerivedType', { ...member, flags: debugConstant('DIFlagPublic', 'DIFlagArtificial') }),
    ]),
  );
  const emissionKind = dialect.oldest < 3.9 ? 1 : debugConstant('FullDebug');
  const language = debugConstant('DW_LANG_OpenCL');
  const unit = node('DICompileUnit', { language, file, isOptimized: true, runtimeVersion: 0, emissionKind }, true);
  const type = node('DISubroutineType', { types: module.metadataTuple([integer, null, record]) });
  const spFlags = debugConstant('DISPFlagDefinition');
  const older = { isLocal: false, isDefinition: true, isOptimized: false, function: ValueAsMetadata.of(fn) };
  const subprogram = node(
    'DISubprogram',
    { name: 'f', scope: file, file, line: 2, type, ...older, spFlags, unit },
    dialect.oldest > 3.7,
  );
  if (has('DICompileUnit', 'subprograms')) unit.set('subprograms', module.metadataTuple([subprogram]));
  if (dialect.oldest > 3.7) fn.setMetadata('dbg', subprogram);
  module.setNamedMetadata('llvm.dbg.cu', [unit]);
  module.setNamedMetadata('llvm.module.flags', [
    module.metadataTuple([constant(2), 'Debug Info Version', constant(3)]),
  ]);

  const block = node('DILexicalBlock', { scope: subprogram, file, line: 3, column: Number(bits % 80n) + 1 }, true);
  const location = (line, column) =>
    node('DILocation', { line: (line % 5000) + 1, column: (column % 200) + 1, scope: line % 2 ? block : subprogram });
  const tag = debugConstant('DW_TAG_auto_variable');
  const describe = (builder, value, { a, b, name: variableName }) => {
    const variable = node('DILocalVariable', {
      tag,
      name: `v${variableName}`,
      scope: subprogram,
      file,
      line: (a % 99) + 1,
      type: integer,
    });
    const operations =
      b % 2 && dialect.oldest >= 5 ? [debugConstant('DW_OP_plus_uconst'), b, debugConstant('DW_OP_stack_value')] : [];
    builder.debugValue(value, variable, module.debugNode('DIExpression', operations), location(2 * a, b));
  };
  return { location, describe };
}
