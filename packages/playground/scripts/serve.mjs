/** Serves the playground on loopback until it is interrupted. `PORT` chooses the port. */
import { serve } from './static-server.mjs';

const port = Number(process.env.PORT ?? 4173);

try {
  const { address } = await serve(port);
  console.log(`The gpuir playground is at ${address} (Ctrl+C stops it)`);
} catch (error) {
  const hint = error.code === 'EADDRINUSE' ? '; set PORT to another one' : '';
  console.error(`cannot serve the playground: ${error.message}${hint}`);
  process.exitCode = 1;
}
