/* Prints what the C library, variadic functions and constructors compute, for comparison with lli. */
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct wide { long a, b, c; };
struct flags { unsigned low : 3; int middle : 9; unsigned high : 1; };
struct node { struct node *next; char tag; double weight; };
typedef int four __attribute__((vector_size(16)));

static int started;
/* lli takes constructors in the order of the list, whatever their priority. */
__attribute__((constructor(101))) static void first(void) { started = started * 10 + 1; }
__attribute__((constructor(200))) static void second(void) { started = started * 10 + 2; }

__attribute__((noinline)) static double total(const char *kinds, ...) {
  va_list list, again;
  double sum = 0;
  va_start(list, kinds);
  va_copy(again, list);
  for (; *kinds; kinds++) {
    if (*kinds == 'i') sum += va_arg(list, int);
    if (*kinds == 'd') sum += va_arg(list, double);
    if (*kinds == 'L') sum += va_arg(list, long double);
    if (*kinds == 's') sum += strlen(va_arg(list, char *));
    if (*kinds == 'w') sum += va_arg(list, struct wide).c;
  }
  sum += va_arg(again, int);
  va_end(again);
  va_end(list);
  return sum;
}

__attribute__((noinline)) static int triangle(int n) {
  int sum = 0;
  for (int round = 1; round <= n; round++) {
    int row[round];
    for (int i = 0; i < round; i++) row[i] = i;
    sum += row[round - 1];
  }
  return sum;
}

__attribute__((noinline)) static int jump(int where) {
  static void *const labels[] = {&&one, &&two};
  goto *labels[where];
one:
  return 1;
two:
  return 2;
}

int main(int argc, char **argv) {
  static const double reals[] = {0, -0.0, 0.5, 2.5, 1e-5, 123456.789, 99999.95, 1e21, 1e-300, INFINITY};
  for (unsigned i = 0; i < sizeof reals / sizeof *reals; i++) {
    double x = reals[i];
    printf("%f %.0f %e %g %#g %G %+012.3f %-10.2e|\n", x, x, x, x, x, x, x, x);
  }
  printf("%d %5d %-5d| %05d %+d %.3d %u %hhd %lld\n", -1, 42, 42, -42, 7, 7, -1, 200, -1LL << 63);
  printf("%x %#X %#o %c %8s|%-8.2s|%*d %.*f %% %zu\n", 255, 255, 8, 'c', "abc", "abc", 4, 1, 2, 1.005, sizeof(long));
  printf("%d %d %s\n", started, argc, argv[1]);
  printf("%g\n", total("idLswi", 1, 2.5, 3.25L, "four", (struct wide){1, 2, 5}, 6));
  printf("%d %d\n", triangle(argc + 3), jump(argc - 1));
  printf("%g %g %g\n", sqrt(argc), floor(-1.5 * argc), fmod(7.5, argc));

  struct node *list = 0;
  for (int i = 0; i < 5; i++) {
    struct node *node = malloc(sizeof *node), made = {list, 'a' + i, i / 4.0};
    *node = made;
    list = node;
  }
  for (struct node *next; list; list = next) {
    putchar(list->tag);
    next = (struct node *)((unsigned long)list->next ^ (argc - 2));
    free(list);
  }

  char *text = realloc(calloc(4, 1), 32);
  strcat(strcpy(text, "over"), argv[1]);
  memmove(text + 1, text, 6);
  puts(text);
  printf("%d %d\n", snprintf(text, 4, "%d", 12345 * argc), strcmp(text, "247") < 0);

  struct flags flags;
  flags.middle = -argc;
  __int128 big = ((__int128)argc << 100) / 12345;
  four lanes = (four){1, 2, 3, 4} * argc;
  int cell = 5, seen = __atomic_fetch_nand(&cell, 6, __ATOMIC_SEQ_CST);
  printf("%d %lu %d %d %d\n", flags.middle, (unsigned long)(big >> 40), lanes[argc], seen, cell);
  fflush(stdout);
  return 300;
}
