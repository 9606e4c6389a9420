/** What may be typed next in a pipeline, going by the registry. */
import type { DefinitionListing, RegistryListing } from '@gpuir/toolkit';

export interface Suggestion {
  readonly label: string;
  readonly detail: string;
}

/** `before` is the text up to the cursor. The suggestions replace what follows `from`. */
export function suggestionsFor(before: string, listing: RegistryListing): { from: number; options: Suggestion[] } {
  const from = before.search(/[^\s,;<>()]*$/);
  const [, owner] = /(?:(?:print|require)<)?([\w-]+)[<;](?:[^<>,]*;)?$/.exec(before.slice(0, from)) ?? [];
  if (owner === 'print' || owner === 'require') return { from, options: listing.analyses.flatMap(namesOf) };
  if (owner !== undefined) {
    const definitions = [...listing.passes, ...listing.analyses];
    const definition = definitions.find(({ name, aliases }) => name === owner || aliases.includes(owner));
    return { from, options: definition ? optionsOf(definition) : [] };
  }
  const prints = listing.analyses.map(({ name, description }) => ({ label: `print<${name}>`, detail: description }));
  const verify = { label: 'verify', detail: 'Check that the IR is valid' };
  return { from, options: [...listing.passes.flatMap(namesOf), ...prints, verify] };
}

function namesOf({ name, aliases, description }: DefinitionListing): Suggestion[] {
  return [name, ...aliases].map((label) => ({ label, detail: description }));
}

function optionsOf({ options }: DefinitionListing): Suggestion[] {
  return options.flatMap((option) => {
    const labels =
      option.type === 'choice'
        ? option.choices.map((choice) => `${option.name}=${choice}`)
        : [option.type === 'boolean' ? option.name : `${option.name}=${option.default}`];
    return labels.map((label) => ({ label, detail: option.description }));
  });
}
