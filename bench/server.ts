// The example server under autocannon, on loopback, for a minute.
import autocannon from 'autocannon';
import { createKeySet, verifyJwt } from 'falcon-simd/jws';
import { startService, tokenRequest } from '../test/examples/service.ts';
import { run } from '../tools/process.ts';
import { median } from './measure.ts';
import type { Table } from './report.ts';

const SECONDS = 60;
const CONNECTIONS = 64;
const SAMPLE_EVERY = 100;

export async function serverLoad(): Promise<Table[]> {
  const { child, url, bearer } = await startService({});
  const keySet = createKeySet(await (await fetch(`${url}/.well-known/jwks.json`)).json());
  const bodies: string[] = [];
  let seen = 0;
  const load = (duration: number): Promise<autocannon.Result> =>
    autocannon({
      url: `${url}/token`,
      connections: CONNECTIONS,
      duration,
      requests: [
        {
          ...(tokenRequest(bearer) as autocannon.Request),
          onResponse: (_, body) => void (seen++ % SAMPLE_EVERY === 0 && bodies.push(body)),
        },
      ],
    });
  await load(10);
  const megabytes: number[] = [];
  const watching = setInterval(
    async () =>
      megabytes.push(Number(await run(['ps', '-o', 'rss=', '-p', String(child.pid)])) / 1024),
    2000,
  );
  const { requests, latency, errors, non2xx } = await load(SECONDS);
  clearInterval(watching);
  child.kill();
  const verdicts = await Promise.allSettled(
    bodies.map(async (body) => verifyJwt(JSON.parse(body).token, keySet)),
  );
  return [
    {
      title: `The example server: ${CONNECTIONS} connections for ${SECONDS} seconds, on the same cores as the load`,
      columns: ['Measure', 'Value', 'Target'],
      rows: [
        ['Tokens a second', requests.average, 3000],
        ['In the slowest second', requests.min, ''],
        ['Latency p50, ms', latency.p50, ''],
        ['Latency p99, ms', latency.p99, ''],
        ['Errors', errors + non2xx, 0],
        ['Tokens sampled', verdicts.length, ''],
        ['Of those, invalid', verdicts.filter(({ status }) => status === 'rejected').length, 0],
        ['Memory in the first 20 seconds, MiB', median(megabytes.slice(0, 10)), ''],
        ['Memory in the last 20 seconds, MiB', median(megabytes.slice(-10)), ''],
      ],
    },
  ];
}
