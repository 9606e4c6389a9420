/** The menu of examples. The page opens on the first. */

export type ViewName = 'passes' | 'graph' | 'lint' | 'launch' | 'info' | 'result';

export interface Example {
  /** Its file in the `examples` folder, without `.ll`. An example of a pass is named after it. */
  readonly name: string;
  readonly group: string;
  readonly title: string;
  readonly pipeline: string;
  readonly view: ViewName;
  readonly launchFile?: string;
}

function ofPass(group: string, name: string, title: string, pipeline = name): Example {
  return { name, group, title: `${name}: ${title}`, pipeline, view: 'passes' };
}

export const examples: readonly Example[] = [
  {
    name: 'compute-shader',
    group: 'Start here',
    title: 'A compute shader, pass by pass',
    pipeline: 'hlsl-hca,mem2reg,dxil-remove-dead-blocks,simplifycfg',
    view: 'passes',
  },
  { name: 'divergent-barrier', group: 'Start here', title: 'A divergent barrier', pipeline: '', view: 'lint' },
  {
    name: 'data-race',
    group: 'Start here',
    title: 'A data race',
    pipeline: '',
    view: 'launch',
    launchFile: `{
  "groups": [1],
  "groupSize": [64],
  "buffers": {
    "in": { "type": "f32", "count": 64, "range": [0, 0.5] },
    "out": { "type": "f32", "count": 64, "fill": 0 }
  },
  "arguments": ["in", "out"]
}`,
  },
  ofPass('DXIL', 'hlsl-hca', 'hoist a table', 'hlsl-hca,dce'),
  ofPass('DXIL', 'dxil-fix-array-init', 'fill a static array'),
  ofPass('DXIL', 'dxil-remove-dead-blocks', 'fold a branch'),
  ofPass('DXIL', 'dxil-remap-binding', 'move a texture', 'dxil-remap-binding<from=t1;to=t3>'),
  ofPass('DXIL', 'dxil-finalize', 'tidy for the validator'),
  ofPass('GenX', 'genx-aggregate-lowering', 'split a struct', 'genx-aggregate-lowering,instsimplify'),
  ofPass('Clean-up', 'mem2reg', 'promote stack slots'),
  ofPass('Clean-up', 'instsimplify', 'fold identities'),
  ofPass('Clean-up', 'simplifycfg', 'make a select'),
  ofPass('Clean-up', 'dce', 'erase unused values'),
  ofPass('Clean-up', 'sroa', 'split a stack slot'),
  ofPass('Clean-up', 'early-cse', 'reuse a value'),
  ofPass('Calls and globals', 'inline', 'inline a call', 'inline,globaldce'),
  ofPass('Calls and globals', 'always-inline', 'inline what asks for it'),
  ofPass('Calls and globals', 'globaldce', 'erase unused globals'),
  ofPass('Calls and globals', 'internalize', 'hide all but kernels', 'internalize,globaldce'),
  ofPass('Calls and globals', 'extract', 'keep one function', 'extract<function=wanted>'),
  ofPass('Debug info', 'strip-debug', 'drop it'),
  ofPass('Debug info', 'debugify', 'make some up'),
  ofPass('Debug info', 'check-debugify', 'see what is lost', 'debugify,dce,check-debugify'),
];

/** The bundler puts every example's text into the page's script, so this makes no request. */
export async function textOf({ name }: Example): Promise<string> {
  const file: { default: string } = await import(`../examples/${name}.ll`);
  return file.default;
}
