/** Reads and checks a `gpuir.config` file. */
import { UsageError } from '@gpuir/pass-registry';
import { checkSchema } from '../files/check-schema.js';
import { fs, path } from '../node-modules.js';
import { messageOf } from '../terminal/messages.js';
import { type Config, configSchema } from './config-schema.js';
import type { Distribution } from './distribution.js';

export async function readConfig(file: string, distribution: () => Promise<Distribution>): Promise<Config> {
  try {
    const content: unknown = file.endsWith('.json')
      ? JSON.parse(new TextDecoder().decode(fs.readFileSync(file)))
      : await (await import('./user-modules.js')).importDefault(file, path.dirname(file), await distribution());
    return checkSchema(configSchema, content);
  } catch (error) {
    throw new UsageError(`cannot use the configuration ${file}: ${messageOf(error)}`);
  }
}
