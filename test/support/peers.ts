// Other implementations, fetched or built once.
import { join } from 'node:path';
import { cached } from '../../tools/compile.ts';
import { run } from '../../tools/process.ts';

const COPY = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy';

/** A class path. */
export async function bouncyCastle(version = '1.87', parts = ['bcprov']) {
  const artifacts = parts.map((part) => `org.bouncycastle:${part}-jdk18on:${version}`);
  const jars = await cached(artifacts, async (cwd) => {
    for (const artifact of artifacts)
      await run(['mvn', '-B', '-q', COPY, `-Dartifact=${artifact}`, `-DoutputDirectory=${cwd}`], {
        cwd,
      });
  });
  return join(jars, '*');
}
