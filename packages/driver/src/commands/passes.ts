/** `gpuir passes`: lists what the loaded plugins declare. */
import { UsageError } from '@gpuir/pass-registry';
import { type DefinitionListing, listDefinitions, type RegistryListing } from '@gpuir/toolkit';
import type { Invocation } from '../command-line/command.js';
import { valueOf } from '../command-line/parse-arguments.js';
import { loadProject } from '../plugins/load-project.js';
import { unknownName } from '../plugins/unknown-names.js';
import { writeJson, writeResult } from '../terminal/standard-streams.js';

type Listing = RegistryListing & { readonly pipelines: readonly { name: string; pipeline: string }[] };

export async function passes(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  if (args.operands.length > 1) throw new UsageError('name at most one pass, analysis or rule');
  const { registry, config } = await loadProject(invocation);
  const pipelines = Object.entries(config.pipelines ?? {}).map(([name, pipeline]) => ({ name, pipeline }));
  const all: Listing = { ...listDefinitions(registry), pipelines };
  const listing = args.operands.length === 0 ? all : await select(all, args.operands[0]);
  if (valueOf(args, 'format') === 'json') writeJson(listing);
  else writeResult(listingToText(listing));
  return 0;
}

async function select(all: Listing, wanted: string): Promise<Listing> {
  const namesOf = (entry: { name: string; aliases?: readonly string[] }): string[] => [
    entry.name,
    ...(entry.aliases ?? []),
  ];
  const names = Object.values(all).flat().flatMap(namesOf);
  if (!names.includes(wanted)) throw await unknownName(`unknown pass, analysis or rule '${wanted}'`, wanted, names);
  const pick = <T extends { name: string }>(entries: readonly T[]): T[] =>
    entries.filter((entry) => namesOf(entry).includes(wanted));
  return {
    passes: pick(all.passes),
    analyses: pick(all.analyses),
    rules: pick(all.rules),
    pipelines: pick(all.pipelines),
  };
}

function listingToText(listing: Listing): string {
  const sections = {
    Passes: listing.passes.map(definitionToText),
    Analyses: listing.analyses.map(definitionToText),
    'Lint rules': listing.rules.map(definitionToText),
    Pipelines: listing.pipelines.map(({ name, pipeline }) => `  ${name}\n      ${pipeline}\n`),
  };
  return Object.entries(sections)
    .filter(([, entries]) => entries.length > 0)
    .map(([title, entries]) => `${title}:\n${entries.join('')}`)
    .join('\n');
}

function definitionToText({ name, aliases, plugin, description, options }: DefinitionListing): string {
  const lines = [
    `  ${[name, ...aliases].join(', ')} (${plugin})`,
    `      ${description}`,
    ...options.map((option) => `      <${option.syntax}>  ${option.description} (default: ${option.default})`),
  ];
  return `${lines.join('\n')}\n`;
}
