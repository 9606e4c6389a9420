/** The `gpuir` command, with all four of our plugins. */
import { main } from '@gpuir/driver';

process.exitCode = await main(process.argv.slice(2), () => import('./distribution.js'));
