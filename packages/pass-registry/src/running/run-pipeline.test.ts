import { blockAddress, Builder, constantInt, printModule } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import {
  defineFunctionAnalysis,
  defineFunctionPass,
  defineModuleAnalysis,
  definePlugin,
  parsePipeline,
  Registry,
  runPipeline,
  spoolPipeline,
  streamPipeline,
} from '../index.js';

const TEXT = `
@0 = global i8 0
declare void @early()
define i8 @f(i8 %x) {
  %1 = add i8 %x, 1, !tag !7
  ret i8 %1
}
declare void @between()
define i8 @g(i8 %x) {
  %1 = load i8, ptr @0
  ret i8 %1
}
!7 = !{}`;

const pass = (name, run, more) => defineFunctionPass({ name, description: '', run, ...more });

function pipelineOf(...passes) {
  return parsePipeline(passes.map(({ name }) => name).join(), new Registry([definePlugin({ name: 'mine', passes })]));
}

const ways = {
  whole(pipeline, options, text = TEXT) {
    const module = parseModule(text);
    runPipeline(module, pipeline, options);
    return printModule(module);
  },
  streamed: (pipeline, options, text = TEXT) =>
    Buffer.concat(streamPipeline(parseModule(text), pipeline, options)).toString(),
  spooled(pipeline, options, text = TEXT) {
    const pieces = [];
    const spans = spoolPipeline(parseModule(text), pipeline, (bytes) => pieces.push(bytes.slice()), options);
    const spool = Buffer.concat(pieces);
    return spans.map(({ start, end }) => spool.toString('latin1', start, end)).join('');
  },
};

test('one function at a time gives the same bytes as the whole module', () => {
  const log = pass('log', (fn) => {
    const { module } = fn;
    const { types } = module;
    const counter = module.addVariable('counter', types.i8, { initializer: constantInt(types.i8, 1) });
    const callee = module.declareFunction('log', types.function(types.void, [counter.type]));
    const builder = Builder.before(fn.entry.first);
    builder.load(types.i8, counter);
    builder
      .call(callee, [counter])
      .setMetadata('from', module.metadataTuple([fn.name, module.metadataTuple([counter])]));
  });
  const pipeline = pipelineOf(log, { ...log, name: 'again' });
  const whole = ways.whole(pipeline);
  expect(whole).toContain('call void @log(ptr @counter.3), !from !12');
  expect(ways.streamed(pipeline)).toBe(whole);
  expect(ways.spooled(pipeline)).toBe(whole);
});

test('bodies are released only when nothing needs the whole module', () => {
  const isKept = (pipeline) => {
    const module = parseModule(TEXT);
    streamPipeline(module, pipeline);
    return !module.getFunction('f')._released;
  };
  const all = defineModuleAnalysis({ name: 'all', description: '', run: (module) => module.getFunction('g').blocks() });
  expect(isKept(pipelineOf(pass('plain', () => undefined)))).toBe(false);
  expect(isKept(pipelineOf(pass('needy', (_, { analysis }) => analysis(all), { needs: [all] })))).toBe(true);
  expect(() => isKept(pipelineOf(pass('sly', (_, { analysis }) => analysis(all))))).toThrow("lists it in 'needs'");
});

test('nor are they once a variable holds the address of a block', () => {
  const module = parseModule('define void @f() { br label %b b: ret void }');
  const address = blockAddress(module.getFunction('f').blocks()[1]);
  module.addVariable('table', address.type, { initializer: address });
  expect(Buffer.concat(streamPipeline(module, pipelineOf())).toString()).toContain('blockaddress(@f, %b)');
});

describe.each(Object.entries(ways))('%s', (_, run) => {
  test('neighbouring function passes run function by function', () => {
    const order = [];
    run(pipelineOf(...['a', 'b'].map((name) => pass(name, (fn) => order.push(name + fn.name)))));
    expect(order).toEqual(['af', 'bf', 'ag', 'bg']);
  });

  test.each([
    ['reads the uses of @early', ({ module }) => module.getFunction('early').uses()],
    ['reads the body of @g', ({ module }) => module.getFunction('g').blocks()],
    ['erases @early', ({ module }) => module.getFunction('early').erase()],
    ['renames @f', (fn) => fn.setName('h')],
    ['edits @g', ({ module }) => module.getFunction('g').update({ linkage: 'internal' })],
  ])('a function pass that %s is told to be a module pass', (action, edit) => {
    expect(() => run(pipelineOf(pass('nosy', edit)))).toThrow(
      `pass 'nosy' of plugin 'mine' failed on @f: a function pass sees only its own function, but this one ${action}: write a module pass`,
    );
  });

  test('invalid IR is blamed on the passes that edited the function', () => {
    const passes = [
      pass('idle', () => undefined),
      pass('break', (fn) => fn.entry.last.erase()),
      pass('name', (fn) => fn.entry.setName('b')),
    ];
    expect(() => run(pipelineOf(...passes))).toThrow(
      "pass 'break' of plugin 'mine' or pass 'name' of plugin 'mine' left invalid IR in @f",
    );
    expect(() => run(pipelineOf(...passes), { verify: 'each' })).toThrow(
      /^pass 'break' of plugin 'mine' left invalid IR in @f\n/,
    );
    expect(run(pipelineOf(...passes), { verify: 'never' })).not.toContain('ret');
  });

  test('an operand that is not a value is blamed on the pass', () => {
    const raw = pass('raw', (fn) => void Builder.before(fn.entry.last).binary('add', fn.arguments[0], 1));
    expect(() => run(pipelineOf(raw))).toThrow(/^pass 'raw' of plugin 'mine' failed on @f.*must be a value, not 1/);
  });

  test.each([
    ['must not be async', () => Promise.reject(new Error('later'))],
    ['must not be a generator', function* () {}],
    ['but got undefined', (_, { analysis }) => analysis(undefined)],
    ['but got a name', (_, { analysis }) => analysis('domtree')],
    ['write decline(message, at)', (fn, { decline }) => decline(fn, 'no')],
  ])('a slip that types would have caught is explained: %s', (message, slip) => {
    expect(() => run(pipelineOf(pass('untyped', slip)))).toThrow(message);
  });

  test('invalid input reports every error, and blames no pass', () => {
    const text = 'define i8 @f() { ret void }\ndefine i8 @g() { ret void }';
    const error = {
      name: 'IrError',
      diagnostics: [expect.objectContaining({ line: 1 }), expect.objectContaining({ line: 2 })],
    };
    expect(() => run(pipelineOf(), {}, text)).toThrow(expect.objectContaining(error));
  });

  test('instruments hear of changes, remarks and counts', () => {
    const heard = [];
    const chatty = pass('chatty', (fn, { remark, decline, count }) => {
      if (fn.name === 'g') return decline(() => 'no add');
      fn.entry.first.setFlag('nsw');
      remark('marked');
      count('marks', 2);
    });
    const instrument = {
      afterStep: ({ fn }, changed) => heard.push(`${fn.name} ${changed}`),
      remark: (_, { kind, message }) => heard.push(`${kind} ${message}`),
      count: (_, name, amount) => heard.push(`${amount} ${name}`),
    };
    run(pipelineOf(chatty), { instruments: [instrument] });
    expect(heard).toEqual(['applied marked', '2 marks', 'f true', 'missed no add', 'g false']);
  });
});

test('an analysis is cached for each set of options, until what it reads is edited', () => {
  let runs = 0;
  const options = { deep: { type: 'boolean', default: false, description: '' } };
  const [ofGraph, ofBody] = ['cfg', 'function'].map((reads) =>
    defineFunctionAnalysis({ name: reads, description: '', reads, options, run: () => ++runs }),
  );
  const answers = [];
  const ask = pass('ask', (fn, { analysis }) => {
    if (fn.name !== 'f') return;
    const both = () => answers.push([analysis(ofGraph), analysis(ofBody)]);
    both();
    answers.push([analysis(ofGraph, { deep: false }), analysis(ofGraph, { deep: true })]);
    fn.entry.first.setFlag('nuw');
    both();
    fn.entry.splitBefore(fn.entry.last);
    both();
  });
  ways.whole(pipelineOf(ask));
  expect(answers).toEqual([
    [1, 2],
    [1, 3],
    [1, 4],
    [5, 6],
  ]);
});
