import { createHash, randomUUID, timingSafeEqual } from 'node:crypto';
import { FalconError } from 'falcon-simd';
import { createKeySet, signJwt } from 'falcon-simd/jws';
import { thumbprint } from 'falcon-simd/keys';
import { createPool } from 'falcon-simd/pool';
import fastify, { type FastifyInstance } from 'fastify';
import type { Settings } from './settings.ts';
import { closeConnectionsOnShutdown } from './shutdown.ts';

const BODY_LIMIT = 4096;

const name = { type: 'string', minLength: 1, maxLength: 256 };
const tokenRequest = {
  type: 'object',
  required: ['sub'],
  additionalProperties: false,
  properties: { sub: name, aud: name, scope: name },
};

/** Digests have one length, so comparing them reveals nothing of the token, not even its length. */
const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export async function createService(settings: Settings): Promise<FastifyInstance> {
  const [key] = settings.keys;
  const { workers: size, maxPending, maxPendingBytes } = settings;
  const pool = createPool({ size, maxPending, maxPendingBytes });
  const signer = await pool.signer(key.scheme, key.secretKey as Uint8Array);
  for (const { secretKey } of settings.keys) secretKey?.fill(0);
  const kid = thumbprint({ publicKey: key.publicKey });
  const keySet = createKeySet(settings.keys).toJSON();
  const expected = digest(settings.bearerToken);

  const requestTimeout = 1000 * settings.requestTimeout;
  const service = fastify({
    bodyLimit: BODY_LIMIT,
    requestTimeout,
    // By default Node allows a minute for the headers, and looks at the clock twice a minute.
    http: { requestTimeout, headersTimeout: requestTimeout, connectionsCheckingInterval: 500 },
    logger: { level: 'warn' },
    ajv: { customOptions: { coerceTypes: false, removeAdditional: false } },
  });

  closeConnectionsOnShutdown(service, requestTimeout);
  service.addHook('onClose', () => pool.close());

  service.get('/healthz', async () => ({ pending: pool.pending }));
  service.get('/.well-known/jwks.json', (_, reply) =>
    reply.header('cache-control', 'max-age=300').send(keySet),
  );

  service.post<{ Body: { sub: string; aud?: string; scope?: string } }>('/token', {
    schema: { body: tokenRequest },
    // Before the body is read.
    async onRequest(request, reply) {
      const [, offered = ''] = request.headers.authorization?.match(/^Bearer (.+)$/i) ?? [];
      if (!timingSafeEqual(digest(offered), expected)) {
        return reply
          .code(401)
          .header('www-authenticate', 'Bearer')
          .send({ error: 'a valid bearer token is required' });
      }
    },
    async handler({ body }, reply) {
      try {
        const claims = { ...body, iss: settings.issuer, jti: randomUUID() };
        const token = await signJwt(claims, signer, { kid, expiresIn: settings.lifetime });
        return reply
          .header('cache-control', 'no-store')
          .send({ token, expiresIn: settings.lifetime });
      } catch (error) {
        if (!(error instanceof FalconError) || !['POOL_FULL', 'WORKER_FAILED'].includes(error.code))
          throw error;
        return reply.code(503).header('retry-after', '1').send({ error: 'the service is busy' });
      }
    },
  });
  return service;
}
