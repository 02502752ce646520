// The script that a pool starts by default. It holds no module: the pool sends the one in use.
import { loadAddon } from '../core/engine/addon.js';
import { defineEngine, selectEngine } from '../core/engine/engine.js';
import { instantiate } from '../core/engine/webassembly.js';
import { serveOrders } from './serve.js';

serveOrders((offered = {}) =>
  selectEngine(
    defineEngine("pool's", () =>
      typeof offered === 'string' ? loadAddon(offered) : instantiate(offered),
    ),
    true,
  ),
);
