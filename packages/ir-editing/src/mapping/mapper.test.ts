import { constantInt, dialects, Module, printModule } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import fc from 'fast-check';
import { buildModule, modulePlans } from '../../../ir-core/test/generated-module.js';
import { bodyOf, checked, plain, read } from '../../test/modules.js';
import { cloneFunction, cloneModule, copyModule, Mapper, stripDebugInfo } from '../index.js';

const EVERYTHING = `source_filename = "all.c"
module asm "nop"
%list = type { %list*, %0 }
%0 = type <{ i8 }>
$f = comdat largest
@head = global %list { %list* @head, %0 <{ i8 1 }> }, !type !0, !type !1
@label = constant i8* blockaddress(@f, %later)
@field = global %0* getelementptr inbounds (%list, %list* @head, i32 0, i32 1)
@other = alias %list, %list* @head
@chosen = ifunc void (), void ()* ()* @choose
define i32 @f(%list* byval(%list) %p) #0 comdat prefix i32 7 personality void ()* ()* @choose {
entry:
  br label %later
early:
  %sum = add nsw i32 %x, 1
  ret i32 %sum
later:
  %x = call i32 asm "mov", "=r"() #0, !note !2
  br label %early
}
define void ()* @choose() {
  ret void ()* null
}
attributes #0 = { nounwind "key"="value" }
!named = !{!2}
!0 = !{i32 0, !"a"}
!1 = !{i32 0, !"b"}
!2 = distinct !{!2, %list* @head}`;

const withoutNodeNumbers = (text) => plain(text).replace(/!\d+/g, '!N').split('\n').sort();

test('a clone of a module has everything that the module has, and shares nothing with it', () => {
  const source = parseModule(EVERYTHING);
  const { module, mapper } = cloneModule(source);
  expect(withoutNodeNumbers(checked(module))).toEqual(withoutNodeNumbers(EVERYTHING));
  expect(mapper.value(source.getVariable('head'))).toBe(module.getVariable('head'));
  expect(module.getNamedMetadata('named')[0].getValue(1)).toBe(module.getVariable('head'));
  expect(source.editCount).toBe(parseModule(EVERYTHING).editCount);
});

test('a clone of a random module prints as it does, once both have been through the mapper', () => {
  const printsTheSame = (plan) => {
    const source = buildModule(plan);
    const once = cloneModule(source).module;
    expect(checked(cloneModule(once).module)).toBe(printModule(once));
    const opcodesOf = (module) =>
      module
        .getFunction('f')
        .instructions()
        .map(({ opcode, name }) => [opcode, name]);
    expect(opcodesOf(once)).toEqual(opcodesOf(source));
  };
  fc.assert(fc.property(modulePlans, printsTheSame), { seed: 1, numRuns: 50 });
});

test('asking for one global brings what it needs, and nothing else', () => {
  const source = parseModule(EVERYTHING);
  const mapper = new Mapper(new Module({ dialect: source.dialect }));
  mapper.constant(source.getVariable('field'));
  mapper.finish();
  checked(mapper.target);
  expect(mapper.target.variables().map(({ name }) => name)).toEqual(['field', 'head']);
  expect(mapper.target.functions()).toEqual([]);
});

test('hooks change types, constants and instructions on the way', () => {
  const { module } = read(`define i16 @f(i16* %p) {
    %v = load i16, i16* %p
    %w = mul i16 %v, 2
    %r = add i16 %w, 3
    ret i16 %r
  }`);
  const target = new Module({ dialect: dialects.llvm22 });
  copyModule(module, target, {
    type: (type) => (type === module.types.i16 ? target.types.i32 : undefined),
    instruction: (each, builder, mapper) =>
      each.opcode === 'mul'
        ? builder.binary('shl', mapper.value(each.left), constantInt(target.types.i32, 1))
        : undefined,
  });
  expect(bodyOf(target.getFunction('f'))).toBe(
    '%v = load i32, ptr %p\n%1 = shl i32 %v, 1\n%r = add i32 %1, 3\nret i32 %r',
  );
});

test('long chains of nodes and of structs do not overflow the stack', () => {
  const source = new Module({ dialect: dialects.llvm14 });
  let node = source.metadataTuple([]);
  let type = source.types.i8;
  for (let i = 0; i < 20_000; i++) {
    node = source.metadataTuple([node]);
    type = source.types.addStruct(`s${i}`, [source.types.pointer(type)]);
  }
  const mapper = new Mapper(new Module({ dialect: dialects.llvm14 }));
  mapper.node(node);
  mapper.type(type);
  expect([mapper.madeNodes.length, mapper.target.types.structs().length]).toEqual([20_001, 20_000]);
});

const WITH_DEBUG_INFO = `define i32 @f(i32 %x, i32 noundef %y) !dbg !3 {
entry:
    #dbg_value(!DIArgList(i32 %x, i32 %y), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !6)
  br label %loop, !dbg !6
loop:
  br label %loop, !llvm.loop !8
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "secret.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!5})
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "v", scope: !7, file: !1)
!6 = !DILocation(line: 1, scope: !7)
!7 = distinct !DILexicalBlock(scope: !3)
!8 = distinct !{!8, !6, !{!"llvm.loop.mustprogress"}}`;

test('a clone of a function has its own subprogram, scopes, variables and loops, and shares the rest', () => {
  const { module, fn, x, loop } = read(WITH_DEBUG_INFO);
  const { fn: clone, mapper } = cloneFunction(fn, { name: 'g', arguments: [[x, constantInt(module.types.i32, 5)]] });
  const text = checked(module);
  expect(text).toContain('define i32 @g(i32 noundef %y)');
  expect(text).toContain('!DIArgList(i32 5, i32 %y)');
  const count = (name) => text.split(`!${name}(`).length - 1;
  expect(['DISubprogram', 'DILexicalBlock', 'DILocalVariable', 'DICompileUnit', 'DISubroutineType'].map(count)).toEqual(
    [2, 2, 2, 1, 1],
  );
  const id = mapper.value(loop.terminator).getMetadata('llvm.loop');
  expect(id.getNode(0)).toBe(id);
  expect(id.getNode(1).getNode('scope').getNode('scope')).toBe(clone.getMetadata('dbg'));
});

test('stripping leaves no debug node, and keeps what else a loop says', () => {
  const { module } = read(WITH_DEBUG_INFO);
  expect(stripDebugInfo(module)).toBe(true);
  const text = checked(module);
  expect(text).not.toMatch(/DI|dbg|secret|Debug/);
  expect(text).toContain('!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}');
  expect(stripDebugInfo(module)).toBe(false);
});

test('a clone keeps what LLVM 23 added', () => {
  const text = 'define b8 @f(b8 %x) prefalign(16) {\nret b8 %x\n}';
  expect(plain(checked(cloneModule(parseModule(text)).module))).toBe(text);
});
