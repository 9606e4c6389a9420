/** `npm run bench:shapes -- FOLDER`: writes every shape there, at both sizes, to profile or debug with. */
import { mkdirSync } from 'node:fs';
import { kernelShapes, passShapes, writeShape } from './shapes/shapes.mjs';

const [directory] = process.argv.slice(2);
if (directory === undefined) {
  console.error('usage: npm run bench:shapes -- FOLDER');
  process.exit(2);
}
mkdirSync(directory, { recursive: true });
for (const shape of [...passShapes, ...kernelShapes]) console.log(writeShape(shape, directory).full);
