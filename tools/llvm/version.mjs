/** Which build of a tool is installed, for the recipes of cached files. */
import { output } from '../process.mjs';

const versions = new Map();

export function toolVersion(program) {
  if (!versions.has(program)) versions.set(program, output([program, '--version']).then(firstLine));
  return versions.get(program);
}

function firstLine(text) {
  return text.split('\n')[0];
}
