/** Keeps the manual true: everything has an entry, and every example does what its page says. */
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { COMMANDS } from '../../driver/src/command-line/commands.js';
import { DEAD_ADD, divergentKernel, root, scratch } from '../test/scratch.js';
import { createRegistry, listDefinitions, plugins, printModule, readModule, runPasses } from './index.js';

const registry = createRegistry(plugins);
const listing = listDefinitions(registry);
const page = (name) => readFileSync(join(root, 'docs', name), 'utf8');
const pages = readdirSync(join(root, 'docs'), { recursive: true }).filter((name) => name.endsWith('.md'));
const blocksOf = (name) =>
  [...page(name).matchAll(/^```(.*)\n([^]*?)^```$/gm)].map(([, info, text]) => ({ info, text }));

/** Whether the word stands on its own in a code span, as `no-merge` does in `<no-merge;nested>`. */
function mentions(text, word) {
  const spans = text.replace(/^```[^]*?^```$/gm, '').match(/`[^`]+`/g) ?? [];
  return spans.some((span) => span.split(/[^\w-]+/).some((each) => each.replace(/^--?/, '') === word));
}

describe('has an entry for', () => {
  const reference = ({ plugin }) => {
    const own = pages.filter((name) => name.startsWith(`plugins/${plugin.replace('@gpuir/', '')}`));
    return (own.length > 0 ? own : ['analyses.md']).map(page).join('\n');
  };

  test.each(Object.values(listing).flat())('$name', (definition) => {
    const words = [definition.name, ...definition.aliases, ...definition.options.map((option) => option.name)];
    expect(words.filter((word) => !mentions(reference(definition), word))).toEqual([]);
  });

  test.each(Object.entries(COMMANDS))('each flag of %s', (name, { flags }) => {
    const shared = page('cli.md')
      .split(/^## /m)
      .find((each) => each.startsWith('What all'));
    const text = shared + page(`commands/${name}.md`);
    expect(Object.keys(flags).filter((flag) => !mentions(text, flag))).toEqual([]);
  });
});

describe('before and after', () => {
  const examples = pages.flatMap((name) =>
    blocksOf(name).flatMap(({ info, text }, index, blocks) => {
      const pipeline = /^llvm before=(.*)/.exec(info)?.[1];
      return pipeline === undefined ? [] : [{ name, pipeline, before: text, after: blocks[index + 1] }];
    }),
  );

  test.each(examples)('$name: $pipeline', ({ pipeline, before, after }) => {
    expect(after?.info).toBe('llvm after');
    const module = readModule(before);
    runPasses(module, pipeline, registry);
    expect(printModule(readModule(printModule(module)))).toBe(printModule(readModule(after.text)));
  });

  test('every pass has one', () => {
    const shown = examples.flatMap(({ pipeline }) => pipeline.split(/[^\w-]+/).map((name) => registry.findPass(name)));
    expect(registry.passes().flatMap((pass) => (shown.includes(pass) ? [] : [pass.name]))).toEqual([]);
  });
});

/**
 * A block marked `file=NAME` is saved; `packages` marks the first that needs our packages installed. In a `console`
 * block each `$` line is run, and must print what follows it.
 */
test.each(['first-pass.md', 'library.md'])('the examples of %s print what it says', (name) => {
  const { folder, write, shell } = scratch();
  const modules = join(folder, 'node_modules');
  let commands = 0;
  for (const { info, text } of blocksOf(name)) {
    const file = /file=(\S+)/.exec(info)?.[1];
    if (file) write(file, text);
    if (info.endsWith(' packages') && !existsSync(modules)) symlinkSync(join(root, 'node_modules'), modules);
    for (const session of info === 'console' ? text.split(/^\$ /m).slice(1) : []) {
      const [command, ...lines] = session.trimEnd().split('\n');
      expect(shell(`{ ${command}; } 2>&1`).stdout.trimEnd()).toBe(lines.join('\n'));
      commands++;
    }
  }
  expect(commands).toBeGreaterThan(3);
});

describe('the recipes for shards', () => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  const corpus = (text) => Object.fromEntries(names.map((name) => [`kernels/${name}.ll`, text(name)]));

  test('with GNU parallel, or xargs where that is not installed, cover every file', () => {
    const { shell, list } = scratch(corpus(() => DEAD_ADD));
    const [recipe, command, shards] = /^parallel (.*) ::: (.*)$/m.exec(page('cli.md'));
    const hasParallel = shell('parallel --version').stdout.startsWith('GNU parallel');
    expect(shell(hasParallel ? recipe : `printf '%s\\n' ${shards} | xargs -P4 -I{} ${command}`).status).toBe(0);
    expect(list('optimized')).toEqual(names.map((name) => `${name}.ll`));
  });

  test('in a CI matrix find every bug once', () => {
    const { shell } = scratch(corpus(divergentKernel));
    const [, shards, command] = /shard: (\[.*\])[^]*?run: npx (gpuir .*)/.exec(page('cli.md'));
    const reports = JSON.parse(shards).map((shard) => shell(command.replace('${{ matrix.shard }}', shard)).stdout);
    expect(
      reports
        .join('')
        .match(/(?<=In kernel ')\w/g)
        .sort(),
    ).toEqual(names);
  });
});

test("our side of the table from LLVM's C++ names only functions that exist", async () => {
  const exported = { ...(await import('./index.js')), ...(await import('@gpuir/ir-analysis')) };
  const ours = [...page('from-llvm.md').matchAll(/^\|.*?\| (.*)\|$/gm)].map(([, cell]) => cell).join(' ');
  const marked = ours.match(/\w+(?=\)?` †)/g);
  const called = ours
    .match(/(?<=`)\w+(?=\()/g)
    .filter((name) => !/^(analysis|count|remark|decline|extensions|storeSizeOf)$/.test(name));
  expect([...marked, ...called].filter((name) => !(name in exported))).toEqual([]);
});
