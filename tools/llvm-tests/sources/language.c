// C that makes clang write as much of the IR language as C can. It includes no header and is never run.

// Globals: linkage, sections, threads, and initializers of every kind.
int tentative;
static int counter = 7;
extern int missing __attribute__((weak));
__attribute__((weak, visibility("hidden"))) long overridable = -1;
__attribute__((section(".table"), aligned(64), used)) static const short table[] = {1, -2, 3, 0x7fff};
_Thread_local int perThread = 3;
__attribute__((tls_model("initial-exec"))) extern _Thread_local int importedPerThread;
const char escapes[] = "tab\t quote\" backslash\\ semicolon; é \xff";
int größe = 1;
float floats[] = {0.1f, -0.0f, 1e-45f, 3e38f, __builtin_inff(), __builtin_nanf("0x12")};
double doubles[] = {0.1, 1.5, 5e-324, 1e100, __builtin_nans("1")};
long double extended = 1.0L / 3;
__float128 quadruple = 1.0Q / 3;
__fp16 halves[] = {1.0, 0.333, 65504.0};
unsigned __int128 wide = (unsigned __int128)0x0123456789abcdef << 64 | 42;
_BitInt(37) odd = -5;
int *interior = &counter + 1;
long address = (long)&tentative;
int sparse[100] = {[3] = 1};

struct __attribute__((packed)) Header { char tag; int length; };
struct Flags { unsigned low : 3; signed middle : 11; unsigned : 0; unsigned long high : 40; };
union Word { float real; unsigned bits; char bytes[4]; };
struct Node { struct Node *next; struct Header header; union Word word; int payload[]; };
struct Large { double values[8]; };
struct Opaque;
enum Level { LOW = -1, MIDDLE, HIGH = 1 << 30 };
typedef float Float4 __attribute__((vector_size(16)));
typedef int Int4 __attribute__((vector_size(16)));
typedef float Matrix __attribute__((matrix_type(2, 2)));

struct Node ring = {&ring, {'r', 2}, {.bits = 5}};
struct Opaque *handle;

// Functions: aliases, resolvers, conventions and attributes.
int twice(int value) { return value * 2; }
int doubled(int) __attribute__((alias("twice")));
static void *resolve(void) { return twice; }
int dispatched(int) __attribute__((ifunc("resolve")));
__attribute__((constructor(200))) static void start(void) { counter += &missing != 0; }
__attribute__((noreturn, cold)) void fail(const char *format, ...);
__attribute__((returns_twice)) int mark(void *);
__attribute__((malloc, alloc_size(1), returns_nonnull)) void *allocate(unsigned long);
__attribute__((ms_abi)) int windowsConvention(int, double);
__attribute__((preserve_most)) void rarely(void);
__attribute__((annotate("checked"), target("avx2"), noinline, aligned(32))) char narrow(short value) { return value; }
void consume(void *);

struct Large scale(struct Large input, double factor) {
  struct Large result = {0};
#pragma clang loop unroll_count(2) vectorize(enable)
  for (int i = 0; i < 8; i++) result.values[i] = input.values[i] * factor + 1;
  return result;
}

int sum(int count, ...) {
  __builtin_va_list arguments;
  __builtin_va_start(arguments, count);
  int total = 0;
  while (count-- > 0) total += __builtin_va_arg(arguments, int);
  __builtin_va_end(arguments);
  return total;
}

// Control flow.
int interpret(const unsigned char *code) {
  static void *const steps[] = {&&increment, &&shift, &&stop};
  static const int distance = &&shift - &&increment;
  int value = distance;
  goto *steps[*code++];
increment:
  value++;
  goto *steps[*code++];
shift:
  value <<= 1;
  goto *steps[*code++];
stop:
  return value;
}

int classify(enum Level level, int value) {
  if (__builtin_expect(value < 0, 0)) fail("%d", value);
  __builtin_assume(value != 99);
  switch (value) {
  case 0: return 11;
  case 1 ... 3: rarely(); // Falls through.
  case 7: return level == HIGH ? dispatched(value) : windowsConvention(value, 0.5);
  case 8: __builtin_unreachable();
  default: return mark(handle) && perThread + importedPerThread;
  }
}

int forward(int value) { __attribute__((musttail)) return doubled(value); }

int assembly(int value) {
  __asm__ volatile("addl $1, %0\n\tnop" : "+r"(value) : "m"(counter) : "cc", "memory");
  __asm__ goto("testl %0, %0; jz %l1" : : "r"(value) : : zero);
  return 1;
zero:
  return 0;
}
__asm__(".globl marker\nmarker:");

// Memory.
int atomics(_Atomic int *shared, volatile int *device, float *real) {
  int expected = __c11_atomic_load(shared, __ATOMIC_ACQUIRE);
  __c11_atomic_compare_exchange_weak(shared, &expected, *device, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED);
  __c11_atomic_store(shared, 1, __ATOMIC_RELEASE);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  __atomic_signal_fence(__ATOMIC_ACQUIRE);
  __atomic_fetch_add(real, 1.0f, __ATOMIC_RELAXED);
  __builtin_nontemporal_store(expected, &counter);
  return __atomic_fetch_nand(device, 3, __ATOMIC_SEQ_CST) + __atomic_fetch_max(device, 9, __ATOMIC_RELAXED);
}

void buffers(int count, float *restrict out, const float *restrict in, int __attribute__((address_space(256))) *far) {
  int scratch[count];
  consume(scratch);
  consume(__builtin_alloca(count));
  float *aligned = __builtin_assume_aligned(out, 32);
  for (int i = 0; i < count; i++) aligned[i] = in[i] > 0 ? in[i] : -in[i] / *far;
  __builtin_memmove(allocate(64), in, 64);
}

// Arithmetic.
unsigned long fields(struct Flags *flags, struct Node *node) {
  flags->middle = node->header.length >> flags->low;
  return flags->high + node->word.bytes[2] + (node->payload - interior) + table[flags->low];
}

long double numbers(_Complex double z, unsigned a, int b, _Bool choice) {
  int product;
  if (__builtin_mul_overflow(a, b, &product)) return extended;
  wide = wide / a + odd % b + __builtin_popcount(a) + __builtin_clz(a) + __builtin_rotateleft32(a, b);
  quadruple += halves[choice];
  return __real__(z * z) + (float)a + (unsigned char)__imag__ z + __builtin_isnan(__real__ z);
}

Float4 vectors(Float4 a, Float4 b, int lane, Matrix *matrix) {
#pragma clang fp reassociate(on) contract(fast)
  *matrix = *matrix * *matrix;
  Int4 mask = (a < b) & (Int4){1, 1, 1, 1};
  a[lane] = b[2];
  return __builtin_shufflevector(a, b, 0, 5, -1, 7) * 2.0f + __builtin_convertvector(mask, Float4);
}

double strict(double a, double b) {
#pragma STDC FENV_ACCESS ON
  return a / b + (float)a;
}
