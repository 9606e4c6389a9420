/** The `gpuir` command of the driver on its own, with those of our plugins that are installed. */
import { main } from './main.js';

process.exitCode = await main(process.argv.slice(2));
