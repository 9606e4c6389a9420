import fc from 'fast-check';
import { deflateSync } from 'fflate';
import { sessionFromFragment, sessionToFragment } from './session.js';

const text = fc.string({ unit: 'binary' });
const sessions = fc.record({
  ...Object.fromEntries(
    ['name', 'text', 'example', 'pipeline', 'dialect', 'launchFile', 'view'].map((key) => [key, text]),
  ),
  original: fc.option(fc.uint8Array(), { nil: undefined }),
});
const plain = (session) => ({ ...session, original: session.original && [...session.original] });
const fragmentOf = (json) => `#v1.${Buffer.from(deflateSync(Buffer.from(json), { level: 1 })).toString('base64url')}`;

test('any session comes back from its link, which needs no escaping', () => {
  const property = fc.property(sessions, (session) => {
    const fragment = sessionToFragment(session);
    expect(fragment).toMatch(/^#v1\.[\w-]+$/);
    expect(plain(sessionFromFragment(fragment))).toEqual(plain(session));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a link of version 1 opens, in this and in every later release', () => {
  expect(
    sessionFromFragment(
      '#v1.q1YqSy0qzszPU7Iy1FHKS8xNVbJSytbLyVHSUSpJrShRslJKSU3OSSxKVSjLz0xRcEjT0FTSUSrILEjNycwDKU5JTlWqBQA',
    ),
  ).toMatchObject({ name: 'k.ll', text: 'declare void @f()', pipeline: 'dce', dialect: '' });
});

test('a key that a later release adds is passed over', () => {
  expect(sessionFromFragment(fragmentOf('{"version":1,"name":"a","text":"b","later":1}')).text).toBe('b');
});

test.each([
  ['cut short', fragmentOf('{"version":1,"name":"a","text":"b"}').slice(0, -8), 'damaged'],
  ['of another shape', fragmentOf('{"version":1,"name":"a","text":3}'), 'damaged'],
  ['not base64', '#v1.%%%', 'damaged'],
  ['from a later release', '#v2.AAAA', 'later release'],
])('a link that is %s is refused', (_, fragment, message) => {
  expect(() => sessionFromFragment(fragment)).toThrow(message);
});

test('any other fragment is not a link', () => {
  expect(sessionFromFragment('#graph')).toBeUndefined();
});
