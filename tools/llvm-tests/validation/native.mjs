/** What `lli` makes of a module: a judge of whether a change matters that owes nothing to our interpreter. */
import { run } from '../harness.mjs';

const ROUNDS = 50_000;
const BUFFER = 256;

async function behaviorOf(input) {
  const { status, signal, stdout, stderr } = await run(['lli-22', '-O0', '-jit-kind=orc'], { input, timeout: 60 });
  return /error/.test(stderr) ? undefined : `${signal ?? status} ${stdout}`;
}

/** The checksum that a csmith program prints. An alarm ends one that has lost its way out of a loop. */
export function behaviorOfProgram(text) {
  const alarmed = text.replace(/^(define .*@main\(.*\n)/m, '$1  %alarm = call i32 @alarm(i32 20)\n');
  return behaviorOf(`${alarmed}\ndeclare i32 @alarm(i32)`);
}

/** Each word is small, a whole or a middling float, one of the limits, or any bits at all. */
const DRIVER = `
@state = internal global i64 88172645463325252
@edges = internal constant [8 x i32] [i32 0, i32 -1, i32 2147483647, i32 -2147483648, i32 2139095040, i32 1065353216, i32 -8388608, i32 1072693248]
@hash = internal global i64 0
@format = internal constant [5 x i8] c"%lx\\0A\\00"
declare i32 @printf(ptr, ...)
declare i32 @alarm(i32)
define internal void @fill(ptr %buffer) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = load i64, ptr @state
  %product = mul i64 %old, 6364136223846793005
  %new = add i64 %product, 1442695040888963407
  store i64 %new, ptr @state
  %high = lshr i64 %new, 29
  %any = trunc i64 %high to i32
  %kind = lshr i64 %new, 61
  %small = ashr i32 %any, 26
  %whole = sitofp i32 %small to float
  %wholeBits = bitcast float %whole to i32
  %masked = and i32 %any, -2013265921
  %middling = add i32 %masked, 1006632960
  %which = and i64 %high, 7
  %place = getelementptr i32, ptr @edges, i64 %which
  %edge = load i32, ptr %place
  %v0 = insertelement <8 x i32> poison, i32 %any, i32 0
  %v1 = insertelement <8 x i32> %v0, i32 %small, i32 1
  %v2 = insertelement <8 x i32> %v1, i32 %wholeBits, i32 2
  %v3 = insertelement <8 x i32> %v2, i32 %middling, i32 3
  %v4 = insertelement <8 x i32> %v3, i32 %edge, i32 4
  %v5 = shufflevector <8 x i32> %v4, <8 x i32> zeroinitializer, <8 x i32> <i32 0, i32 0, i32 1, i32 2, i32 3, i32 3, i32 4, i32 8>
  %word = extractelement <8 x i32> %v5, i64 %kind
  %to = getelementptr i32, ptr %buffer, i64 %i
  store i32 %word, ptr %to
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, ${BUFFER / 4}
  br i1 %more, label %loop, label %done
done:
  ret void
}
define internal void @absorb(ptr %buffer) {
  %words = load <${BUFFER / 8} x i64>, ptr %buffer
  %turned = lshr <${BUFFER / 8} x i64> %words, splat (i64 29)
  %mixed = mul <${BUFFER / 8} x i64> %words, %turned
  %stirred = add <${BUFFER / 8} x i64> %mixed, %words
  %sum = call i64 @llvm.vector.reduce.add(<${BUFFER / 8} x i64> %stirred)
  %old = load i64, ptr @hash
  %scaled = mul i64 %old, 1099511628211
  %new = add i64 %scaled, %sum
  store i64 %new, ptr @hash
  ret void
}`;

/**
 * A hash of what a function of libclc gives for many inputs, on this machine. Undefined if it needs a GPU to run.
 * `text` holds that function and what it calls.
 */
export function behaviorOfFunction(text, fn) {
  const { parameters, returnType } = fn.functionType;
  const hasPointer = parameters.some((type) => type.kind === 'pointer');
  if (/^declare [^@]*@(?!llvm\.)|@llvm\.(amdgcn|nvvm)/m.test(text) || parameters.length > 4) return undefined;
  const isFloat = (returnType.element ?? returnType).kind === 'float';
  const lanes = returnType.kind === 'vector' ? `<${returnType.length} x i1>` : 'i1';
  const reading = parameters.map((type, i) =>
    type.kind === 'pointer'
      ? `%a${i} = inttoptr i64 %address to ${type}`
      : `%p${i} = getelementptr i8, ptr %in, i64 ${64 * i}\n%b${i} = load ${type}, ptr %p${i}\n` +
        // Beside a pointer, a `size_t` is an index.
        (hasPointer && String(type) === 'i64' ? `%a${i} = and i64 %b${i}, 3` : `%a${i} = freeze ${type} %b${i}`),
  );
  const call = `call ${returnType} @${fn.name}(${parameters.map((type, i) => `${type} %a${i}`).join(', ')})`;
  const keeping = isFloat
    ? `%nan = fcmp uno ${returnType} %r, %r\n%k = select ${lanes} %nan, ${returnType} zeroinitializer, ${returnType} %r\n` +
      `%flags = getelementptr i8, ptr %out, i64 128\nstore ${lanes} %nan, ptr %flags`
    : `%k = freeze ${returnType} %r`;
  const main = `define i32 @main() {
  entry:
    %in = alloca [${BUFFER} x i8], align 256
    %out = alloca [${BUFFER} x i8], align 256
    %memory = alloca [${BUFFER} x i8], align 256
    %address = ptrtoint ptr %memory to i64
    store [${BUFFER} x i8] zeroinitializer, ptr %out
    %alarm = call i32 @alarm(i32 50)
    br label %loop
  loop:
    %round = phi i32 [ 0, %entry ], [ %next, %loop ]
    call void @fill(ptr %in)
    ${hasPointer ? 'call void @fill(ptr %memory)' : ''}
    ${reading.join('\n')}
    ${returnType.kind === 'void' ? call : `%r = ${call}\n${keeping}\nstore ${returnType} %k, ptr %out\ncall void @absorb(ptr %out)`}
    ${hasPointer ? 'call void @absorb(ptr %memory)' : ''}
    %next = add i32 %round, 1
    %more = icmp ult i32 %next, ${ROUNDS}
    br i1 %more, label %loop, label %done
  done:
    %hash = load i64, ptr @hash
    %printed = call i32 (ptr, ...) @printf(ptr @format, i64 %hash)
    ret i32 0
  }`;
  const portable = text.replace(/^target .*|"target-(cpu|features)"="[^"]*"| syncscope\("[^"]*"\)/gm, '');
  return behaviorOf(portable + DRIVER + main);
}
