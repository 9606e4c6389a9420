import { errorIn, reprint } from '../test/text.js';

test('the last definition of an attribute group replaces the others', () => {
  const text = 'declare void @f() #0 attributes #0 = { noinline cold } attributes #0 = { alwaysinline }';
  expect(reprint(text)).toEqual(['declare void @f() #0', 'attributes #0 = { alwaysinline }']);
});
