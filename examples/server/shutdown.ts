import type { Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';

/** When a server closes, Node ends only the connections that rest between two requests, and stops
 * enforcing its timeouts. This ends the others: a silent one at once, a busy one after its answer, and
 * a stalled one after `grace` milliseconds. */
export function closeConnectionsOnShutdown(service: FastifyInstance, grace: number): void {
  const sockets = new Set<Socket>();
  service.server.on('connection', (socket: Socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });
  let draining = false;
  service.addHook('preClose', async () => {
    draining = true;
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    setTimeout(() => service.server.closeAllConnections(), grace).unref();
  });
  service.addHook('onSend', async (_, reply) => {
    if (draining) reply.header('connection', 'close');
  });
}
