/** Shapes made of what the DXIL and GenX passes rewrite, which the general shapes lack. */
import { repeat } from './repeat.mjs';

const elementsPerArray = 100;
const array = `[${elementsPerArray} x i32]`;

/** Stores a constant to each element of `base`, then reads it at an unknown index. */
const fillAndRead = (base, type, length, id) => `${repeat(
  length,
  (i) => `  %p${id}.${i} = getelementptr inbounds ${type}, ptr ${base}, i32 0, i32 ${i}
  store i32 ${id + i}, ptr %p${id}.${i}`,
)}
  %at${id} = getelementptr inbounds ${type}, ptr ${base}, i32 0, i32 %index
  %value${id} = load i32, ptr %at${id}
  store i32 %value${id}, ptr %out`;

const entryFunction = (body) => `define void @main(i32 %index, ptr %out) {
entry:
${body}
  ret void
}`;

const pair = '{ i32, [2 x float] }';

export const targetShapes = [
  {
    name: 'local-table',
    size: 100_000,
    text: (n) => entryFunction(`  %table = alloca [${n} x i32]\n${fillAndRead('%table', `[${n} x i32]`, n, 0)}`),
  },
  {
    name: 'local-tables',
    size: 10_000,
    text: (n) =>
      entryFunction(
        repeat(n, (t) => `  %table${t} = alloca [8 x i32]\n${fillAndRead(`%table${t}`, '[8 x i32]', 8, t)}`),
      ),
  },
  {
    name: 'static-arrays',
    size: 1000,
    text: (n) => `${repeat(n, (t) => `@array${t} = internal global ${array} undef`)}

${entryFunction(repeat(n, (t) => fillAndRead(`@array${t}`, array, elementsPerArray, t)))}

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}

!0 = !{!"cs", i32 6, i32 0}
!1 = !{ptr @main, !"main", null, null, null}`,
  },
  {
    name: 'aggregates',
    size: 10_000,
    text: (n) => `define void @aggregates(${pair} %chosen0, ptr %memory, i1 %choice) {
block0:
  br label %block1
${repeat(
  n,
  (i) => `block${i + 1}:
  %carried${i} = phi ${pair} [ %chosen${i}, %block${i} ]
  %loaded${i} = load ${pair}, ptr %memory
  %chosen${i + 1} = select i1 %choice, ${pair} %carried${i}, ${pair} %loaded${i}
  store ${pair} %chosen${i + 1}, ptr %memory
  br label %block${i + 2}`,
)}
block${n + 1}:
  ret void
}`,
  },
];
