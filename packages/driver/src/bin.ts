/** The `gpuir` command of the driver on its own, with those of our plugins that are installed. */
import { start } from './main.js';

await start();
