/** Reads the name of a function, with its scopes and template arguments, out of its Itanium C++ symbol. */

// prettier-ignore
const BUILT_IN_TYPES: Readonly<Record<string, string>> = {
  v: 'void', w: 'wchar_t', b: 'bool', c: 'char', a: 'signed char', h: 'unsigned char', s: 'short', t: 'unsigned short',
  i: 'int', j: 'unsigned int', l: 'long', m: 'unsigned long', x: 'long long', y: 'unsigned long long', n: '__int128',
  o: 'unsigned __int128', f: 'float', d: 'double', e: 'long double', z: '...', Dh: 'half', DF16_: '_Float16',
  DF16b: '__bf16', Dn: 'decltype(nullptr)',
};
const DECORATIONS: Readonly<Record<string, string>> = {
  P: '*',
  R: '&',
  O: '&&',
  K: ' const',
  V: ' volatile',
  r: ' restrict',
};
const LITERAL_SUFFIXES: Readonly<Record<string, string>> = { i: '', j: 'u', l: 'l', m: 'ul', x: 'll', y: 'ull' };

/** Substitutions can double a name at each step, and types can nest without end. */
const LONGEST_NAME = 4096;
const DEEPEST_TYPE = 100;

class UnknownMangling extends Error {}

/**
 * `ns::reduce<float, 256u>` for `_ZN2ns6reduceIfLj256EEEvPT_`. Template arguments that cannot be read are shown as
 * `<...>`. Undefined if not even the name can be.
 */
export function itaniumNameOf(symbol: string): string | undefined {
  if (!symbol.startsWith('_Z')) return undefined;
  const reader = new NameReader(symbol);
  try {
    return reader.name();
  } catch (error) {
    if (error instanceof UnknownMangling) return reader.template && `${reader.template}<...>`;
    throw error;
  }
}

class NameReader {
  /** The outermost template whose arguments have been begun. */
  template: string | undefined = undefined;
  private position = '_Z'.length;
  private depth = 0;
  private readonly substitutions: string[] = [];

  constructor(private readonly symbol: string) {}

  name(): string {
    if (this.take(/Z/y)) return this.localName();
    const isNested = this.take(/N[rVK]*[RO]?/y) !== undefined;
    let name = this.take(/St/y) ? 'std' : '';
    let isNew = false;
    if (name === '' && this.sees(/S/y)) name = this.substitution();
    else [name, isNew] = [this.member(name), true];
    while (isNested ? !this.take(/E/y) : this.sees(/I/y) && !name.endsWith('>')) {
      if (isNew) this.remember(name);
      if (this.depth === 0 && this.sees(/I/y)) this.template = name;
      name = this.take(/I/y) ? `${name}<${this.list(() => this.argument())}>` : this.member(name);
      isNew = true;
    }
    return name;
  }

  private member(scope: string): string {
    let name: string;
    if (this.take(/Ul/y)) name = `{lambda(${this.list(() => this.type())})#${this.index()}}`;
    else if (this.take(/cl/y)) name = 'operator()';
    else name = this.identifier().replace(/^_GLOBAL__N_.*/, '(anonymous namespace)');
    while (this.take(/B/y)) this.identifier();
    return scope === '' ? name : `${scope}::${name}`;
  }

  /** Something that is declared in a function, as a lambda is. */
  private localName(): string {
    this.descend();
    const outer = this.name();
    this.list(() => this.type());
    const inner = this.name();
    this.take(/_\d/y);
    this.depth--;
    return `${outer}::${inner}`;
  }

  private argument(): string {
    if (this.take(/J/y)) return this.nested(() => this.list(() => this.argument()));
    if (!this.take(/L/y)) return this.type();
    const suffix = LITERAL_SUFFIXES[this.symbol[this.position]] as string | undefined;
    const type = this.type();
    const value = this.expect(/n?\d+E/y)
      .slice(0, -1)
      .replace('n', '-');
    if (type === 'bool') return String(value !== '0');
    return suffix === undefined ? `(${type})${value}` : value + suffix;
  }

  private type(): string {
    const builtIn = this.take(/[a-fh-jl-ostv-z]|Dh|Dn|DF16[_b]/y);
    if (builtIn !== undefined) return BUILT_IN_TYPES[builtIn];
    if (this.sees(/S[\dA-Z]*_(?!I)/y)) return this.substitution();
    return this.remember(this.nested(() => this.compoundType()));
  }

  private compoundType(): string {
    const decoration = this.take(/[PRO]|[rVK]+/y);
    if (decoration !== undefined)
      return (
        this.type() +
        [...decoration]
          .map((each) => DECORATIONS[each])
          .reverse()
          .join('')
      );
    const [, kind, length] = /(A|Dv)(\d+)/.exec(this.take(/(A|Dv)\d+_/y) ?? '') ?? [];
    if (kind !== undefined) return `${this.type()}${kind === 'A' ? '' : ' vector'}[${length}]`;
    return this.take(/T\d*_/y) ? 'auto' : this.name();
  }

  private substitution(): string {
    const digits = this.expect(/S[\dA-Z]*_/y).slice(1, -1);
    return this.substitutions[digits === '' ? 0 : parseInt(digits, 36) + 1] ?? this.fail();
  }

  private identifier(): string {
    const length = Number(this.expect(/L?\d+/y).replace('L', ''));
    if (this.position + length > this.symbol.length) this.fail();
    return this.symbol.slice(this.position, (this.position += length));
  }

  /** `_` is the first, and `0_` the second. */
  private index(): number {
    const digits = this.expect(/\d*_/y).slice(0, -1);
    return digits === '' ? 1 : Number(digits) + 2;
  }

  private list(item: () => string): string {
    const items: string[] = [];
    while (!this.take(/E/y)) items.push(item());
    return items.filter((each) => each !== '').join(', ');
  }

  private nested(read: () => string): string {
    this.descend();
    const text = read();
    this.depth--;
    return text;
  }

  private descend(): void {
    if (++this.depth > DEEPEST_TYPE) this.fail();
  }

  private remember(text: string): string {
    this.substitutions.push(text);
    return text.length > LONGEST_NAME ? this.fail() : text;
  }

  private sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.position;
    return pattern.test(this.symbol);
  }

  private take(pattern: RegExp): string | undefined {
    return this.sees(pattern) ? this.symbol.slice(this.position, (this.position = pattern.lastIndex)) : undefined;
  }

  private expect(pattern: RegExp): string {
    return this.take(pattern) ?? this.fail();
  }

  private fail(): never {
    throw new UnknownMangling();
  }
}
