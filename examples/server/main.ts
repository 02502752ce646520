import { createService } from './service.ts';
import { readSettings } from './settings.ts';

/** For the pool to close, after the last request has had its time. */
const EXTRA_SECONDS = 5;

try {
  const settings = readSettings();
  const service = await createService(settings);
  const address = await service.listen({ host: settings.host, port: settings.port });
  for (const signal of ['SIGTERM', 'SIGINT']) {
    process.once(signal, () => {
      setTimeout(() => process.exit(1), 1000 * (settings.requestTimeout + EXTRA_SECONDS)).unref();
      service.close();
    });
  }
  console.log(`Listening on ${address}`);
} catch (error) {
  console.error(`Cannot start: ${(error as Error).message}`);
  process.exitCode = 1;
}
