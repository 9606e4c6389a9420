/** Random functions in the style of `-O0`, with any control flow. Each ends, and is defined for every argument. */
import fc from 'fast-check';

const SLOTS = 3;
const MOST_BLOCKS = 14;

const slot = fc.nat(SLOTS - 1);
const target = fc.nat(MOST_BLOCKS - 1);
const statement = fc.record({
  kind: fc.constantFrom('set', 'set', 'copy', 'copy', 'add', 'divide', 'report'),
  from: slot,
  to: slot,
  number: fc.nat(3),
});
const block = fc.record({
  statements: fc.oneof(fc.constant([]), fc.array(statement, { maxLength: 1 }), fc.array(statement, { maxLength: 3 })),
  ending: fc.constantFrom('jump', 'jump', 'jump', 'test', 'test', 'flag', 'decided', 'switch', 'repeat'),
  targets: fc.tuple(target, target, target),
  slot,
  number: fc.nat(3),
});

function statementText({ kind, from, to, number }, id) {
  const load = `%v${id} = load i32, ptr %s${from}`;
  const store = `store i32 %r${id}, ptr %s${to}`;
  return {
    set: [`store i32 ${number}, ptr %s${to}`],
    copy: [load, `store i32 %v${id}, ptr %s${to}`],
    add: [load, `%r${id} = add i32 %v${id}, ${number}`, store],
    divide: [load, `%r${id} = udiv i32 %v${id}, ${number + 1}`, store],
    report: [load, `call void @report(i32 %v${id})`],
  }[kind];
}

/** Only `repeat` goes backwards, and it uses up fuel. Near targets are likelier, which makes diamonds. */
function endingText({ ending, targets, slot, number }, id, count) {
  const [a, b, c] = targets.map((each) => `label %b${Math.min(count, id + 1 + (each < 9 ? each % 3 : each - 6))}`);
  const load = `%k${id} = load i32, ptr %s${slot}`;
  return {
    jump: [`br ${a}`],
    test: [load, `%c${id} = icmp ugt i32 %k${id}, ${number}`, `br i1 %c${id}, ${a}, ${b}`],
    flag: [`br i1 %flag${number % 2}, ${a}, ${b}`],
    decided: [`br i1 ${number < 2}, ${a}, ${b}`],
    switch: [load, `switch i32 %k${id}, ${a} [ i32 0, ${b} i32 1, ${c} i32 2, ${b} ]`],
    repeat: [
      `%f${id} = load i32, ptr %fuel`,
      `%g${id} = sub i32 %f${id}, 1`,
      `store i32 %g${id}, ptr %fuel`,
      `%c${id} = icmp sgt i32 %g${id}, 0`,
      `br i1 %c${id}, label %b${targets[1] % count}, ${a}`,
    ],
  }[ending];
}

function functionText(blocks) {
  const slots = Array.from({ length: SLOTS }, (_, i) => i);
  return [
    'declare void @report(i32)',
    'define i32 @random(i2 %a0, i2 %a1, i2 %a2, i1 %flag0, i1 %flag1) {',
    'entry:',
    '%fuel = alloca i32',
    'store i32 5, ptr %fuel',
    ...slots.flatMap((i) => [`%s${i} = alloca i32`, `%z${i} = zext i2 %a${i} to i32`, `store i32 %z${i}, ptr %s${i}`]),
    'br label %b0',
    ...blocks.flatMap((each, id) => [
      `b${id}:`,
      ...each.statements.flatMap((one, position) => statementText(one, `${id}.${position}`)),
      ...endingText(each, id, blocks.length),
    ]),
    `b${blocks.length}:`,
    '%first = load i32, ptr %s0',
    '%second = load i32, ptr %s1',
    'call void @report(i32 %second)',
    'ret i32 %first',
    '}',
  ].join('\n');
}

export const randomFunctions = fc.array(block, { minLength: 1, maxLength: MOST_BLOCKS, size: 'max' }).map(functionText);
