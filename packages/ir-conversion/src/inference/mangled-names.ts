/**
 * Reads the types of a function's parameters from its name, as the Itanium C++ ABI mangles it. OpenCL's built-ins,
 * CUDA and HIP all use that scheme. It gives up on what holds an expression or a local name.
 */
import type { SourceType } from './source-types.js';

/** What a mangled name says of a function. */
export interface Signature {
  readonly parameters: readonly SourceType[];
  /** The class or namespace that it is declared in. A member function has `this` before its parameters. */
  readonly scope: string | undefined;
}

interface Name {
  /** Qualified, and without template arguments. */
  readonly name: string;
  readonly scope: string | undefined;
  /** Those of its last part. */
  readonly templateArguments: readonly SourceType[] | undefined;
  /** A constructor or a destructor, which has no result even when it is a template. */
  readonly isStructor: boolean;
}

const UNKNOWN: SourceType = { kind: 'unknown' };
const integer = (bits: number | 'long'): SourceType => ({ kind: 'integer', bits });

const BUILT_IN: Readonly<Record<string, SourceType>> = {
  v: { kind: 'void' },
  b: integer(8),
  c: integer(8),
  a: integer(8),
  h: integer(8),
  s: integer(16),
  t: integer(16),
  w: integer(32),
  i: integer(32),
  j: integer(32),
  l: integer('long'),
  m: integer('long'),
  x: integer(64),
  y: integer(64),
  n: integer(128),
  o: integer(128),
  f: { kind: 'float', format: 'float' },
  d: { kind: 'float', format: 'double' },
  e: UNKNOWN,
  g: UNKNOWN,
  Dh: { kind: 'float', format: 'half' },
  DF16_: { kind: 'float', format: 'half' },
  DF16b: { kind: 'float', format: 'bfloat' },
  Du: integer(8),
  Ds: integer(16),
  Di: integer(32),
  Dn: { kind: 'pointer', pointee: { kind: 'void' }, addressSpace: 0 },
  Da: UNKNOWN,
  Dc: UNKNOWN,
};

/** The handles whose struct is not simply named for them. */
const HANDLE_NAMES: Readonly<Record<string, string>> = { clkevent: 'clk_event', reserveid: 'reserve_id' };

const DEEPEST = 100;

const TOKENS = {
  builtIn: /[vbcahstwijlmxynofdeg]|D(?:F16[_b]|[husinac])/y,
  number: /\d+/y,
  qualifiers: /[rVK]+/y,
  memberQualifiers: /[rVK]*[RO]?/y,
  substitution: /S[0-9A-Z]*_/y,
  abbreviation: /S[absiod]/y,
  templateParameter: /T\d*_/y,
  structor: /[CD]\d/y,
  operator: /(?!cv|li)[a-z][a-zA-Z]/y,
  literal: /n?[0-9a-f]*E/y,
  pointer: /[PRO]/y,
};

const UNREADABLE = new Error('this name cannot be read');

class Demangler {
  private position = 0;
  private depth = 0;
  private readonly substitutions: SourceType[] = [];
  private templateArguments: readonly SourceType[] = [];
  /** What `U3AS1` said of a qualified type. */
  private readonly addressSpaces = new Map<SourceType, number>();

  constructor(private readonly text: string) {}

  signature(): Signature {
    this.take('_Z');
    const { scope, templateArguments, isStructor } = this.name(false);
    this.templateArguments = templateArguments ?? [];
    if (templateArguments !== undefined && !isStructor) this.type();
    const parameters: SourceType[] = [];
    // A clone has a suffix such as `.1`, and `z` is the ellipsis.
    while (this.position < this.text.length && !'.z'.includes(this.text[this.position])) parameters.push(this.type());
    return { scope, parameters: parameters[0]?.kind === 'void' ? [] : parameters };
  }

  typeName(): SourceType {
    this.take('_ZTS');
    return this.type();
  }

  /** Each prefix of a name can be referred to later, and so can the whole name of a type. */
  private name(isType: boolean): Name {
    const isNested = this.take('N');
    if (isNested) this.match('memberQualifiers');
    let name = this.take('St') ? 'std' : '';
    let scope: string | undefined;
    let templateArguments: SourceType[] | undefined;
    let [isStructor, isNew] = [false, false];
    do {
      if (isNew) this.substitutions.push({ kind: 'named', name });
      templateArguments = undefined;
      isNew = true;
      if (this.take('I')) {
        templateArguments = this.argumentsUpToEnd();
      } else if (this.peek('S') || this.peek('T')) {
        isNew = this.peek('T');
        const type = this.reference();
        name = type.kind === 'named' ? type.name : '?';
      } else {
        scope = name === '' || !isNested ? undefined : name;
        isStructor = this.match('structor') !== undefined;
        this.take('L');
        const last = isStructor ? '' : (this.match('operator') ?? this.identifier());
        while (this.take('B')) this.identifier();
        name = name === '' ? last : `${name}::${last}`;
      }
    } while (isNested ? !this.take('E') : templateArguments === undefined && this.peek('I'));
    if (isType && isNew) this.substitutions.push(namedType(name));
    return { name, scope, templateArguments, isStructor };
  }

  private type(): SourceType {
    if (++this.depth > DEEPEST) throw UNREADABLE;
    const builtIn = this.match('builtIn');
    const type = builtIn === undefined ? this.compoundType() : BUILT_IN[builtIn];
    this.depth--;
    return type;
  }

  private compoundType(): SourceType {
    if (this.match('pointer')) {
      const pointee = this.type();
      return this.remember({ kind: 'pointer', pointee, addressSpace: this.addressSpaces.get(pointee) ?? 0 });
    }
    if (this.peek('U') || 'rVK'.includes(this.text[this.position] ?? '.')) return this.qualifiedType();
    if (this.take('Dv')) return this.sequence('vector');
    if (this.take('A')) return this.sequence('array');
    if (this.take('F')) return this.unknownType();
    if (this.take('M')) return this.unknownType(2);
    if (this.take('C')) return this.unknownType(1);
    if (this.peek('T')) {
      const type = this.remember(this.reference());
      return this.take('I') ? this.unknownType() : type;
    }
    if (this.peek('S') && !this.peek('St')) {
      const type = this.reference();
      if (!this.take('I')) return type;
      this.argumentsUpToEnd();
      return this.remember(type);
    }
    return namedType(this.name(true).name);
  }

  private qualifiedType(): SourceType {
    let addressSpace = 0;
    while (this.take('U')) {
      const qualifier = this.identifier();
      if (qualifier === '_Atomic') return this.remember(this.type());
      addressSpace = Number(/^AS(\d{1,6})$/.exec(qualifier)?.[1] ?? addressSpace);
      // An address space qualifies the atomic type as a whole, and so comes before it.
      if (this.peek('U7_Atomic')) break;
    }
    this.match('qualifiers');
    const type = { ...this.type() };
    this.addressSpaces.set(type, addressSpace);
    return this.remember(type);
  }

  private sequence(kind: 'vector' | 'array'): SourceType {
    const length = Number(this.match('number') ?? 0);
    if (!this.take('_') || length >= 2 ** 31) throw UNREADABLE;
    return this.remember({ kind, length, element: this.type() });
  }

  /** An earlier type, or an argument of the function's template. */
  private reference(): SourceType {
    if (this.match('abbreviation')) return UNKNOWN;
    const token = this.match('substitution') ?? this.match('templateParameter');
    if (token === undefined) throw UNREADABLE;
    const isParameter = token[0] === 'T';
    const index = token.length === 2 ? 0 : parseInt(token.slice(1, -1), isParameter ? 10 : 36) + 1;
    const type = (isParameter ? this.templateArguments : this.substitutions).at(index);
    if (type === undefined) throw UNREADABLE;
    return type;
  }

  private argumentsUpToEnd(): SourceType[] {
    const types: SourceType[] = [];
    while (!this.take('E')) {
      if (!this.take('L')) {
        types.push(this.type());
      } else {
        this.type();
        if (this.match('literal') === undefined) throw UNREADABLE;
        types.push(UNKNOWN);
      }
    }
    return types;
  }

  private identifier(): string {
    const length = Number(this.match('number'));
    if (!(length > 0 && this.position + length <= this.text.length)) throw UNREADABLE;
    const name = this.text.slice(this.position, (this.position += length));
    return name.startsWith('_GLOBAL__N') ? '(anonymous namespace)' : name;
  }

  /** Steps over a type that decides nothing here, which has so many parts, or else ends in `E`. */
  private unknownType(parts?: number): SourceType {
    if (parts === undefined) this.argumentsUpToEnd();
    else for (let i = 0; i < parts; i++) this.type();
    return this.remember(UNKNOWN);
  }

  private remember(type: SourceType): SourceType {
    this.substitutions.push(type);
    return type;
  }

  private peek(prefix: string): boolean {
    return this.text.startsWith(prefix, this.position);
  }

  private take(prefix: string): boolean {
    const isThere = this.peek(prefix);
    if (isThere) this.position += prefix.length;
    return isThere;
  }

  private match(token: keyof typeof TOKENS): string | undefined {
    const pattern = TOKENS[token];
    pattern.lastIndex = this.position;
    if (!pattern.test(this.text)) return undefined;
    return this.text.slice(this.position, (this.position = pattern.lastIndex));
  }
}

function namedType(name: string): SourceType {
  if (!name.startsWith('ocl_')) return { kind: 'named', name };
  const bare = name.slice('ocl_'.length);
  return { kind: 'handle', name: `opencl.${Object.hasOwn(HANDLE_NAMES, bare) ? HANDLE_NAMES[bare] : bare}_t` };
}

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error === UNREADABLE) return undefined;
    throw error;
  }
}

/** The signature in a name such as `_Z6vload4mPU3AS1Kf`. Undefined if it is not mangled, or cannot be read. */
export function signatureInName(name: string): Signature | undefined {
  return name.startsWith('_Z') ? attempt(() => new Demangler(name).signature()) : undefined;
}

/** The type in a name such as `_ZTS8Particle`, as `!tbaa` has them. */
export function typeInName(name: string): SourceType | undefined {
  return name.startsWith('_ZTS') ? attempt(() => new Demangler(name).typeName()) : undefined;
}
