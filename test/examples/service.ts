// Starts the example server, for its tests and for the benchmark.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { root } from '../../tools/process.ts';

export const SERVER_FOLDER = join(root, 'examples', 'server');
export const START = [process.execPath, '--import', 'tsx', 'main.ts'];

export async function startService(env) {
  const child = spawn(START[0], START.slice(1), {
    cwd: SERVER_FOLDER,
    env: { ...process.env, PORT: '0', ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  let log = '';
  const listening = new Promise((done) => {
    child.stdout.on('data', (chunk) => {
      log += chunk;
      if (/Listening on \S+\n/.test(log)) done();
    });
  });
  await Promise.race([
    listening,
    exited.then(() => Promise.reject(new Error('the service did not start'))),
  ]);
  return {
    child,
    exited,
    url: log.match(/Listening on (\S+)/)[1],
    bearer: env.BEARER_TOKEN ?? log.match(/bearer token is (\S+)/)[1],
  };
}

export const tokenRequest = (bearer, body = { sub: 'alice' }) => ({
  method: 'POST',
  headers: { authorization: `Bearer ${bearer}`, 'content-type': 'application/json' },
  body: JSON.stringify(body),
});
