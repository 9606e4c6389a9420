/** Options are declared once. The declaration gives their types, their syntax in a pipeline, and their help. */
import { UsageError } from '../registry/usage-error.js';

/** One option. In a pipeline a boolean is `name` or `no-name`, and any other is `name=value`. */
export type OptionDeclaration = { readonly description: string } & (
  | { readonly type: 'boolean'; readonly default: boolean }
  | { readonly type: 'integer'; readonly default: number; readonly minimum?: number }
  | { readonly type: 'string'; readonly default: string }
  | { readonly type: 'choice'; readonly default: string; readonly choices: readonly string[] }
);

/** The options of a pass or an analysis, by name. */
export type OptionDeclarations = Readonly<Record<string, OptionDeclaration>>;

/** The values that those options take, each with its own type. */
export type OptionValues<D extends OptionDeclarations = OptionDeclarations> = {
  readonly [Name in keyof D]: OptionValue<D[Name]>;
};

/** The value that one option takes. */
export type OptionValue<D extends OptionDeclaration> = D extends { readonly choices: readonly (infer Choice)[] }
  ? Choice
  : { boolean: boolean; integer: number; string: string; choice: string }[D['type']];

/** Something that has options. */
interface Owner {
  readonly name: string;
  readonly options: OptionDeclarations;
}

/** How an option is written, for help text: `[no-]merge`, `limit=N`, `scope=group|subgroup`. */
export function optionSyntax(name: string, declaration: OptionDeclaration): string {
  if (declaration.type === 'boolean') return `[no-]${name}`;
  if (declaration.type === 'choice') return `${name}=${declaration.choices.join('|')}`;
  return `${name}=${declaration.type === 'integer' ? 'N' : 'TEXT'}`;
}

/** Checks the given values and fills in the defaults, in the order of declaration. */
export function resolveOptions(owner: Owner, given: Readonly<Record<string, unknown>> = {}): OptionValues {
  for (const name of Object.keys(given)) declarationOf(owner, name);
  const values: Record<string, boolean | number | string> = {};
  for (const [name, declaration] of Object.entries(owner.options)) {
    const value = given[name] ?? declaration.default;
    if (!accepts(declaration, value)) {
      const bound = declaration.type === 'integer' ? `, a whole number from ${declaration.minimum ?? 0}` : '';
      const wanted = optionSyntax(name, declaration) + bound;
      throw new UsageError(
        `'${String(value)}' is not a value for option '${name}' of '${owner.name}': write ${wanted}`,
      );
    }
    values[name] = value;
  }
  return values;
}

/** Reads `flag;no-flag;limit=3`. */
export function parseOptions(owner: Owner, text: string): OptionValues {
  const given: Record<string, unknown> = {};
  for (const item of text.split(';').map((each) => each.trim())) {
    if (item === '') continue;
    const [written, value] = item.split(/=(.*)/s).map((part) => part.trim());
    const negated = value === undefined && written.startsWith('no-') && !Object.hasOwn(owner.options, written);
    const name = negated ? written.slice('no-'.length) : written;
    const declaration = declarationOf(owner, name);
    if (declaration.type === 'boolean') {
      given[name] = value === undefined ? !negated : value === 'true' || value === 'false' ? value === 'true' : value;
    } else if (value === undefined) {
      throw new UsageError(
        `option '${name}' of '${owner.name}' needs a value: write ${optionSyntax(name, declaration)}`,
      );
    } else {
      given[name] = declaration.type === 'integer' && /^-?\d+$/.test(value) ? Number(value) : value;
    }
  }
  return resolveOptions(owner, given);
}

function declarationOf(owner: Owner, name: string): OptionDeclaration {
  if (Object.hasOwn(owner.options, name)) return owner.options[name];
  const known = Object.entries(owner.options).map(([each, declaration]) => optionSyntax(each, declaration));
  const help = known.length === 0 ? 'it takes none' : `it takes ${known.join(', ')}`;
  throw new UsageError(`'${owner.name}' has no option '${name}': ${help}`);
}

function accepts(declaration: OptionDeclaration, value: unknown): value is boolean | number | string {
  if (declaration.type === 'choice') return declaration.choices.includes(value as string);
  if (declaration.type !== 'integer') return typeof value === declaration.type;
  return Number.isSafeInteger(value) && (value as number) >= (declaration.minimum ?? 0);
}
