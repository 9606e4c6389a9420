/** `npm run new:target -- NAME [--pass PASS]`: scaffolds `packages/NAME-target`, with a working pass and its test. */
import { fileURLToPath } from 'node:url';
import { formatFiles, generateFiles, logger, names, readJson, updateJson } from '@nx/devkit';

const templates = fileURLToPath(new URL('files', import.meta.url));

function requireKebabCase(what, text) {
  if (!/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/.test(text)) {
    throw new Error(`The ${what} '${text}' must be lower-case words joined by hyphens, and start with a letter.`);
  }
}

export default async function generateTarget(tree, options) {
  const target = options.name.replace(/-target$/, '');
  const pass = options.pass ?? `${target}-drop-dead-loads`;
  requireKebabCase('name', target);
  requireKebabCase('pass', pass);
  const folder = `${target}-target`;
  const directory = `packages/${folder}`;
  const packageName = `@gpuir/${folder}`;
  if (tree.exists(directory)) throw new Error(`${directory} exists already.`);

  const versionOf = (name) => readJson(tree, `packages/${name}/package.json`).version;
  generateFiles(tree, templates, directory, {
    target,
    folder,
    packageName,
    pass,
    // The suffix keeps a pass called `delete` or `switch` from being a reserved word.
    passVariable: `${names(pass).propertyName}Pass`,
    coreVersion: versionOf('ir-core'),
    registryVersion: versionOf('pass-registry'),
    nodeRange: readJson(tree, 'package.json').engines.node,
  });
  updateJson(tree, 'package.json', (manifest) => {
    const dependencies = Object.entries({ ...manifest.dependencies, [packageName]: `file:${directory}` });
    return { ...manifest, dependencies: Object.fromEntries(dependencies.sort(([a], [b]) => a.localeCompare(b, 'en'))) };
  });
  await formatFiles(tree);

  return () =>
    logger.info(`
Next:
  npm install && npm run api:update
  npm test -- ${directory}
  npx gpuir opt --load-pass-plugin ${packageName} -passes=${pass} ${directory}/test/${pass}/loads.ll`);
}
