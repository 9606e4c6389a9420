/** Serves the built page to this machine alone. */
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** Resolves to the server and its address. The files are read once, so no request names a path on disk. */
export async function serve(port) {
  const folder = new URL('../dist/', import.meta.url);
  const files = new Map(readdirSync(folder).map((name) => [`/${name}`, readFileSync(new URL(name, folder))]));
  // The page carries its own policy, for any host. A worker gets one only from a header.
  const [policy] = /default-src[^"]*/.exec(files.get('/index.html').toString());
  // A launch compiles its kernel to JavaScript, so the worker, and it alone, may evaluate code. It still cannot connect.
  const workerPolicy = policy.replace('script-src', "script-src 'unsafe-eval'");

  const server = createServer((request, response) => {
    const path = request.url.replace(/\?.*/, '').replace(/^\/$/, '/index.html');
    if (!files.has(path)) return response.writeHead(404).end('Not found\n');
    response.writeHead(200, {
      'Content-Type': `${TYPES[extname(path)]}; charset=utf-8`,
      'Content-Security-Policy': `${path === '/worker.js' ? workerPolicy : policy}; frame-ancestors 'none'`,
      'X-Content-Type-Options': 'nosniff',
      'Cache-Control': 'no-cache',
    });
    response.end(files.get(path));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { server, address: `http://127.0.0.1:${server.address().port}/` };
}
