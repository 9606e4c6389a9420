/** The `gpuir` command, with all four of our plugins, from the installed packages. The launcher falls back on it. */
import { start } from '@gpuir/driver';

await start(() => import('./distribution.js'));
