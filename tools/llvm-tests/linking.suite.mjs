/** `gpuir link` gives the module that `llvm-link` gives. */
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { amdhsaLibrary } from '../llvm/libclc.mjs';
import { scratchFolder } from '../scratch.mjs';
import { cached, compile, gpuir, gpuirCommand, isWhole, output, run } from './harness.mjs';

const fileCount = isWhole ? 50 : 4;
const libdevice = '/usr/local/cuda/nvvm/libdevice/libdevice.10.bc';
const needed = ['--only-needed', '--internalize'];

const openClKernel = `kernel void k(global float4 *v, global double *d) {
  v[0] = sin(v[1]) + pow(v[2], v[3]) + lgamma(v[4]);
  d[get_global_id(0)] = tan(d[1]);
}`;

const cudaKernel = `extern "C" __attribute__((device)) double __nv_sin(double), __nv_tgamma(double);
extern "C" __attribute__((device)) void k(double *v) { v[0] = __nv_sin(v[1]) + __nv_tgamma(v[2]); }`;

/** Files that share templates, vtables and inline variables, and each see a different type only as a declaration. */
const cppUnit = (n) => `#include <initializer_list>
#include <new>
template <class T> struct List { T *items; int size; void add(const T &item) { new (items + size++) T(item); } };
struct Shape { virtual ~Shape() {} virtual int area() const { return 0; } };
template <int N> struct Square : Shape { int side = N; int area() const override { return side * side; } };
struct Part${n + 1};
struct Part${n} { Part${n + 1} *next; double weights[${(n % 3) + 1}]; };
int seed();
inline int shared = seed();
inline int &counter() { static int count = seed(); return count; }
static int local = seed() + ${n};
static const char *label() { return "unit ${n}"; }
int use${n + 1}(Part${n + 1} *);
int use${n}(Part${n} *part) {
  Square<${n % 4}> squares[2];
  List<Square<${n % 4}>> list{squares, 0};
  for (int i : {1, ${n}}) counter() += i;
  try { list.add(squares[1]); return use${n + 1}(part->next); } catch (const Shape &shape) { return shape.area(); }
  return shared + local + *label();
}`;

const sourceOf = (name, text) => cached(`linking/${name}`, text, (path) => writeFileSync(path, text));

/** Which of several equal structs gives its name depends on the order of copying, so each is named by its fields. */
function withStructsByContent(text) {
  const struct = /%(?:"[^"]*"|[-\w.$]+)/g;
  const bodies = new Map([...text.matchAll(/^(%.*) = type (.*)$/gm)].map(([, name, body]) => [name, body]));
  const names = new Map();
  const rename = (name) => {
    if (!bodies.has(name) || bodies.get(name) === 'opaque') return name;
    if (names.has(name)) return names.get(name);
    names.set(name, '%self');
    const digest = createHash('sha1').update(bodies.get(name).replace(struct, rename)).digest('hex');
    return names.set(name, `%s${digest.slice(0, 12)}`).get(name);
  };
  return text.replace(struct, rename);
}

/** LLVM 14 repeats equal entries of named metadata. LLVM 22 does not, and neither does gpuir. */
const withOneIdent = (text) => text.replace(/^(!llvm\.ident = !\{(!\d+))(?:, \2)+/m, '$1');

async function requireSameLink(version, files, flags = []) {
  const folder = scratchFolder('linking');
  const [ours, theirs] = ['ours', 'theirs'].map((name) => join(folder, `${name}.bc`));
  await gpuir(['link', ...flags, ...files, '-o', ours]);
  await output([`llvm-link-${version}`, ...flags, ...files, '-o', theirs]);
  for (const path of [ours, theirs]) {
    const { status, stdout, stderr } = await run([`opt-${version}`, '-S', '-passes=verify', path]);
    assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
    writeFileSync(`${path}.ll`, withStructsByContent(withOneIdent(stdout)));
  }
  const { status, stdout, stderr } = await run([...gpuirCommand, 'diff', '--context=0', `${theirs}.ll`, `${ours}.ll`]);
  assert.ok(status === 0, (stderr + stdout).replace(/^(.{400}).*/gm, '$1').slice(0, 6000));
}

export default function declare(test) {
  const kernelFlags = ['-target', 'amdgcn-amd-amdhsa', '-nogpulib', '-O1'];
  for (const flags of [needed, ['--only-needed']]) {
    test(`libclc ${flags.join(' ')}`, async () => {
      const kernel = await compile(22, await sourceOf('kernel.cl', openClKernel), kernelFlags);
      await requireSameLink(22, [kernel, amdhsaLibrary], flags);
    });
  }

  for (const flags of existsSync(libdevice) ? [needed, []] : []) {
    test(`libdevice ${flags.join(' ')}`, async () => {
      const cuda = ['-x', 'cuda', '--cuda-device-only', '--cuda-gpu-arch=sm_70', '-nocudainc', '-nocudalib', '-O1'];
      await requireSameLink(22, [await compile(22, await sourceOf('kernel.cu', cudaKernel), cuda), libdevice], flags);
    });
  }

  for (const version of [14, 22]) {
    for (const flags of [[], needed]) {
      test(`${fileCount} C++ files with -g, clang ${version} ${flags.join(' ')}`, async () => {
        const compileUnit = async (_, n) =>
          compile(version, await sourceOf(`unit${n}.cpp`, cppUnit(n)), ['-std=c++17', '-g'], { bitcode: true });
        await requireSameLink(version, await Promise.all(Array.from({ length: fileCount }, compileUnit)), flags);
      });
    }
  }
}
