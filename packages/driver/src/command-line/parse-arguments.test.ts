import { COMMANDS } from './commands.js';
import { parseArguments } from './parse-arguments.js';

test.each([
  ['-o a --o=b -j4', ['o=a', 'o=b', 'j=4'], []],
  ['-o - -', ['o=-'], ['-']],
  ['-print-changed a.ll -pass-remarks=a=b', ['print-changed=', 'pass-remarks=a=b'], ['a.ll']],
  ['-S -stats=1 -S=false', ['stats='], []],
  ['-dce -constructor -hlsl-hca<merge>', ['=-dce', '=-constructor', '=-hlsl-hca<merge>'], []],
  ['-1 -.5 -inf -- -S', [], ['-1', '-.5', '-inf', '-S']],
])('%s', (words, flags, operands) => {
  const parsed = parseArguments(words.split(' '), COMMANDS.opt.flags);
  expect([parsed.flags.map((flag) => flag.join('=')), parsed.operands]).toEqual([flags, operands]);
});

test.each([
  ['-stats=yes', 'takes no value'],
  ['-passes', 'needs a value'],
  ['-print-changed=dot', 'write diff'],
])('%s is refused', (word, message) => {
  expect(() => parseArguments([word], COMMANDS.opt.flags)).toThrow(message);
});
