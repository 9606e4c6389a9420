import {
  defineExtensionPoint,
  defineFunctionAnalysis,
  defineFunctionPass,
  defineModulePass,
  definePlugin,
  parsePipeline,
  Registry,
} from '../index.js';

const run = () => undefined;
const tune = defineFunctionPass({
  name: 'tune',
  aliases: ['Tune'],
  description: '',
  options: {
    eager: { type: 'boolean', default: true, description: '' },
    limit: { type: 'integer', default: 100, description: '' },
    mode: { type: 'choice', choices: ['a', 'b'], default: 'a', description: '' },
  },
  run,
});
const whole = defineModulePass({ name: 'whole', description: '', run });
const facts = defineFunctionAnalysis({
  name: 'facts',
  description: '',
  reads: 'cfg',
  options: tune.options,
  run,
  describe: run,
});
const plugin = definePlugin({ name: 'first', passes: [tune, whole], analyses: [facts] });
const registry = new Registry([plugin]);

describe('a registry', () => {
  test('takes the same plugin twice', () => {
    expect(new Registry([plugin, { ...plugin }]).passes()).toEqual([tune, whole]);
  });

  test('names both plugins in a clash, and then adds nothing', () => {
    const passes = [defineModulePass({ name: 'fine', description: '', run }), { ...whole, name: 'Tune' }];
    expect(() => registry.add(definePlugin({ name: 'second', passes }))).toThrow(
      "plugins 'first' and 'second' both declare the pass 'Tune'",
    );
    expect(registry.findPass('fine')).toBeUndefined();
  });

  test.each([
    [{ ...plugin, apiVersion: 99 }, /API version 99, but this gpuir has version 2/],
    [tune, /not a plugin/],
    [definePlugin({ name: 'p', passes: [{ ...tune, name: 'verify' }] }), /cannot name a pass 'verify'/],
    [definePlugin({ passes: [tune] }), "has no 'name'"],
    [definePlugin({ name: 'p', pass: [tune] }), "has the key 'pass': write 'passes'"],
    [definePlugin({ name: 'p', passes: tune }), "must give 'passes' as an array"],
    [definePlugin({ name: 'p', passes: [run] }), "something in 'passes' that no define function made"],
    [definePlugin({ name: 'p', passes: [{ name: 'q', run }] }), "make the pass 'q' with defineFunctionPass"],
    [definePlugin({ name: 'p', passes: [defineFunctionPass({ name: 'q' })] }), "the pass 'q' no 'run' function"],
    [
      definePlugin({ name: 'p', passes: [{ ...tune, options: { n: { type: 'number', default: 1 } } }] }),
      "option 'n' of the pass 'tune' a 'type' out of boolean, integer",
    ],
  ])('refuses a bad plugin (%#)', (bad, message) => {
    expect(() => new Registry([bad])).toThrow(message);
  });

  test('gathers the entries of an extension point, and shares nothing with another registry', () => {
    const point = defineExtensionPoint('colours');
    const plugins = ['red', 'blue'].map((name) => definePlugin({ name, extensions: [point.entry(name)] }));
    expect(new Registry(plugins).extensions(point)).toEqual(['red', 'blue']);
    expect(registry.extensions(point)).toEqual([]);
  });
});

describe('a pipeline', () => {
  test('is flattened, with options typed and defaulted', () => {
    const text = 'module(whole, function(Tune<no-eager;limit=3>)),verify,print<facts<mode=b>>,require<facts;limit=1>';
    expect(parsePipeline(text, registry).steps.map(({ name, options }) => [name, options])).toEqual([
      ['whole', {}],
      ['tune', { eager: false, limit: 3, mode: 'a' }],
      ['verify', undefined],
      ['print<facts>', { eager: true, limit: 100, mode: 'b' }],
      ['require<facts>', { eager: true, limit: 1, mode: 'a' }],
    ]);
  });

  test('expands named pipelines', () => {
    const named = { both: 'tune,rest', rest: 'whole', loop: 'tune,loop' };
    expect(parsePipeline('both', registry, named).steps.map((step) => step.name)).toEqual(['tune', 'whole']);
    expect(() => parsePipeline('loop', registry, named)).toThrow('contains itself');
  });

  test.each([
    ['tuna', "unknown pass 'tuna'"],
    ['facts', 'write print<facts>'],
    ['tune<fast>', "has no option 'fast': it takes [no-]eager, limit=N, mode=a|b"],
    ['tune<limit=-1>', 'a whole number from 0'],
    ['tune<limit>', 'needs a value'],
    ['tune<mode=c>', 'write mode=a|b'],
    ['function(whole)', 'cannot be inside function'],
    ['tune<limit=1', "missing '>'"],
    ['tune,,whole', 'a pass name is missing'],
  ])('refuses %s', (text, message) => {
    expect(() => parsePipeline(text, registry)).toThrow(message);
  });
});
