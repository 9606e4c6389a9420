/** The `gpuir` command, with all four of our plugins. */
import { start } from '@gpuir/driver';

await start(() => import('./distribution.js'));
