/** What a registry holds, as plain data for menus and help. */
import {
  type Analysis,
  type LintRule,
  type OptionDeclaration,
  optionSyntax,
  type Pass,
  type Registry,
} from '@gpuir/pass-registry';

/** One pass, analysis or lint rule. */
export interface DefinitionListing {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly plugin: string;
  readonly description: string;
  /** `syntax` is how the option is written in a pipeline, such as `limit=N`. */
  readonly options: readonly (OptionDeclaration & { readonly name: string; readonly syntax: string })[];
}

/** Everything that a registry's plugins declare. */
export type RegistryListing = Readonly<Record<'passes' | 'analyses' | 'rules', readonly DefinitionListing[]>>;

/** Lists the passes, analyses and rules, each kind sorted by name. */
export function listDefinitions(registry: Registry): RegistryListing {
  const describe = (definition: Pass | Analysis | LintRule): DefinitionListing => ({
    name: definition.name,
    aliases: ('aliases' in definition && definition.aliases) || [],
    plugin: registry.pluginOf(definition)!.name,
    description: definition.description,
    options: Object.entries('options' in definition ? definition.options : {}).map(([name, declaration]) => ({
      name,
      syntax: optionSyntax(name, declaration),
      ...declaration,
    })),
  });
  const list = (definitions: readonly (Pass | Analysis | LintRule)[]): DefinitionListing[] =>
    definitions.map(describe).sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));
  return { passes: list(registry.passes()), analyses: list(registry.analyses()), rules: list(registry.rules()) };
}
