import { createService } from './service.ts';
import { readSettings } from './settings.ts';

const DRAIN_LIMIT_MS = 15_000;

try {
  const settings = readSettings();
  const service = await createService(settings);
  const address = await service.listen({ host: settings.host, port: settings.port });
  for (const signal of ['SIGTERM', 'SIGINT']) {
    process.once(signal, () => {
      setTimeout(() => process.exit(1), DRAIN_LIMIT_MS).unref();
      service.close();
    });
  }
  console.log(`Listening on ${address}`);
} catch (error) {
  console.error(`Cannot start: ${(error as Error).message}`);
  process.exitCode = 1;
}
