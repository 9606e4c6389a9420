import { BROKEN, scratch } from '../test/scratch.js';

const { gpuir } = scratch({
  'bad.ll': BROKEN,
  'a.ll': `define i32 @divide(i32 %a, i32 %b) {
  %q = sdiv i32 %a, %b
  ret i32 %q
}
define i32 @main() {
  %q = call i32 @divide(i32 84, i32 2)
  ret i32 %q
}
define void @spin() {
entry:
  br label %again
again:
  br label %again
}`,
});

test('the result of main is the exit code', () => {
  expect(gpuir('run a.ll')).toMatchObject({ status: 42, stdout: '', stderr: '' });
});

test('--entry takes arguments, negative ones too, and prints the result', () => {
  expect(gpuir('run a.ll --entry divide -12 4')).toMatchObject({ status: 0, stdout: 'i32 -3\n' });
});

test.each([
  ['run --entry divide a.ll 1 0', /^a\.ll:2:3: error: .*zero[^]*sdiv/],
  ['run --entry spin --max-steps 100 a.ll', /error: .*100/],
  ['run bad.ll', /^bad\.ll:2:11: error/],
])('%s cannot go on', (words, message) => {
  expect(gpuir(words)).toMatchObject({ status: 125, stderr: expect.stringMatching(message) });
});
