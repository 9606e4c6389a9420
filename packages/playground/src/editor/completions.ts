/** What may be typed next in a pipeline, going by the registry. */
import type { DefinitionListing, RegistryListing } from '@gpuir/toolkit';

export interface Suggestion {
  readonly label: string;
  readonly detail: string;
  /** What takes the word's place: the label, and the brackets that are still open. */
  readonly apply: string;
}

/** They replace the whole word around the cursor, which runs from `from` to `to`. */
export interface Suggestions {
  readonly from: number;
  readonly to: number;
  readonly options: readonly Suggestion[];
}

type Name = Omit<Suggestion, 'apply'>;

export function suggestionsAt(text: string, cursor: number, listing: RegistryListing): Suggestions {
  const from = text.slice(0, cursor).search(/[^\s,;<>()]*$/);
  const to = cursor + text.slice(cursor).search(/[\s,;<>()]|$/);
  const item = text.slice(0, from).split(',').at(-1)! + text.slice(to).split(',')[0];
  const unclosed = Math.max(0, item.split('<').length - item.split('>').length);
  const closing = /^[;<]/.test(text.slice(to)) ? '' : '>'.repeat(unclosed);
  const word = text.slice(from, to);
  const options = namesAfter(text.slice(0, from), listing)
    // A value that has been begun is the user's own.
    .filter(({ label }) => !(label.endsWith('=') && word.includes('=')))
    .map((name) => ({ ...name, apply: name.label.endsWith('=') ? name.label : name.label + closing }));
  return { from, to, options };
}

function namesAfter(before: string, listing: RegistryListing): Name[] {
  const [, owner] = /(?:(?:print|require)<)?([\w-]+)[<;](?:[^<>,]*;)?$/.exec(before) ?? [];
  if (owner === 'print' || owner === 'require') return listing.analyses.flatMap(namesOf);
  if (owner !== undefined) {
    const definitions = [...listing.passes, ...listing.analyses];
    const definition = definitions.find(({ name, aliases }) => name === owner || aliases.includes(owner));
    return definition ? optionsOf(definition) : [];
  }
  const prints = listing.analyses.map(({ name, description }) => ({ label: `print<${name}>`, detail: description }));
  const verify = { label: 'verify', detail: 'Check that the IR is valid' };
  return [...listing.passes.flatMap(namesOf), ...prints, verify];
}

function namesOf({ name, aliases, description }: DefinitionListing): Name[] {
  return [name, ...aliases].map((label) => ({ label, detail: description }));
}

function optionsOf({ options }: DefinitionListing): Name[] {
  return options.flatMap((option) => {
    const { name, description: detail } = option;
    if (option.type === 'choice') return option.choices.map((choice) => ({ label: `${name}=${choice}`, detail }));
    if (option.type === 'boolean') return { label: name, detail };
    return { label: `${name}=`, detail: option.default === '' ? detail : `${detail}; by default ${option.default}` };
  });
}
