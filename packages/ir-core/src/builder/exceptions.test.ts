import { Builder, dialects, Module, nullValue, printFunction, verifyModule } from '../index.js';

function build(dialect, names, fill) {
  const module = new Module({ dialect });
  const { types } = module;
  const callee = module.addFunction('g', types.function(types.void, []));
  const fn = module.addFunction('f', callee.functionType);
  fn.setOperand('personality', callee);
  const blocks = names.map((name) => fn.addBlock(name));
  fill(
    blocks.map((block) => Builder.atEnd(block)),
    blocks,
    callee,
    types,
  );
  expect(verifyModule(module)).toEqual([]);
  return printFunction(fn).replace(/ *;.*/g, '').split(/\s+/).join(' ');
}

test('landing pads', () => {
  const text = build(dialects.llvm22, ['entry', 'pad', 'done'], ([entry, pad, done], blocks, callee, types) => {
    entry.invoke(callee, [], blocks[2], blocks[1]);
    pad.resume(pad.landingpad(types.i32, [nullValue(callee.type)], { name: 'e', flags: ['cleanup'] }));
    done.ret();
  });
  expect(text).toContain(
    'invoke void @g() to label %done unwind label %pad pad: %e = landingpad i32 cleanup catch ptr null resume i32 %e',
  );
});

test('funclets', () => {
  const text = build(dialects.llvm14, ['entry', 'choose', 'handle', 'clean', 'done'], (builders, blocks, callee) => {
    const [entry, choose, handle, clean, done] = builders;
    entry.invoke(callee, [], blocks[4], blocks[1]);
    const pad = handle.catchpad(choose.catchswitch(undefined, [blocks[2]], blocks[3], { name: 's' }), [], {
      name: 'c',
    });
    handle.call(callee, [], { bundles: [{ tag: 'funclet', inputs: [pad] }] });
    handle.catchret(pad, blocks[4]);
    clean.cleanupret(clean.cleanuppad(undefined, [], { name: 'p' }));
    done.ret();
  });
  expect(text).toContain(
    '%s = catchswitch within none [label %handle] unwind label %clean handle: %c = catchpad within %s [] ' +
      'call void @g() [ "funclet"(token %c) ] catchret from %c to label %done ' +
      'clean: %p = cleanuppad within none [] cleanupret from %p unwind to caller',
  );
});

test('the builder makes nothing that the dialect lacks', () => {
  build(dialects.dxil, ['entry'], ([entry], _, callee) => {
    expect(() => entry.freeze(callee)).toThrow('dxil has no freeze: it came with LLVM 10');
    entry.ret();
  });
});
