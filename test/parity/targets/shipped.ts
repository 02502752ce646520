// The committed modules, which export the API alone, answering the probe's whole-call routines.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from '../../../tools/process.ts';
import { coreOf } from '../../../ts/src/core/engine/core.ts';
import * as at from '../../../ts/src/core/engine/layout.ts';
import { concat, utf8 } from '../../support/bytes.ts';
import { wasm2wat } from './wasm.ts';

function routinesOf({ heap, io, calls }) {
  const call = (name, ...numbers) => {
    const result = calls[name](io, ...numbers);
    if (result < 0) throw Object.assign(new Error(name), { status: -result });
    return result;
  };
  const put = (offset, bytes) => {
    heap.set(bytes, offset);
    return bytes.length;
  };
  const packed = ([framing, logn, format]) => framing | (logn << 8) | (format << 16);
  const options = (context = [], prehash = 0, mode = 0) =>
    put(at.CONTEXT, context) | (prehash << 9) | (mode << 16);
  const publicKey = ([, logn]) => heap.slice(at.PUBLIC_KEY, at.PUBLIC_KEY + 1 + (14 << logn) / 8);
  const prepare = (scheme, secretKey) =>
    call('prepareSigner', packed(scheme), put(at.SECRET_KEY, secretKey));
  const sign = (message, entropy, ...rest) => {
    call('signStart', put(at.WINDOW, entropy), options(...rest));
    call('update', put(at.WINDOW, message));
    return heap.slice(at.SIGNATURE, at.SIGNATURE + call('signFinish'));
  };
  return {
    keygen(scheme, seed) {
      call('keygen', packed(scheme), put(at.WINDOW, seed));
      const size = (scheme[1] === 9 ? 1281 : 2305) + (scheme[0] === 2 ? 64 : 0);
      return concat(publicKey(scheme), heap.subarray(at.SECRET_KEY, at.SECRET_KEY + size));
    },
    public_key(scheme, secretKey) {
      prepare(scheme, secretKey);
      call('signerPublicKey');
      return publicKey(scheme);
    },
    sign: (scheme, secretKey, ...rest) => prepare(scheme, secretKey) && sign(...rest),
    sign_chain(scheme, secretKey, count, flags) {
      prepare(scheme, secretKey);
      return Array.from({ length: count }).reduce(
        (last) => sign(last, new Uint8Array(32), [], 0, flags),
        [],
      );
    },
    algorand_sign(secretKey, message) {
      call('prepareAlgorand', 0, put(at.SECRET_KEY, secretKey));
      call('algorandStart');
      call('algorandUpdate', put(at.WINDOW, message));
      return heap.slice(at.SIGNATURE, at.SIGNATURE + call('algorandFinish'));
    },
    algorand_to_ct: (signature) =>
      heap.slice(at.SIGNATURE, at.SIGNATURE + call('algorandToCt', put(at.SIGNATURE, signature))),
    verify(scheme, key, message, signature, ...rest) {
      call('prepareVerifier', packed(scheme), put(at.PUBLIC_KEY, key));
      const size = put(at.SIGNATURE, signature.length > at.MAX_SIGNATURE_SIZE ? [] : signature);
      call('verifyStart', size, options(...rest));
      call('update', put(at.WINDOW, message));
      call('verifyFinish', size);
      return [];
    },
  };
}

/** A module has no name in it, but its instructions tell which backend it is. */
const backendOf = (listing) =>
  listing.includes('v128') ? 'simd128' : listing.includes('f64.mul') ? 'portable' : 'integer';

function shippedTarget(name, backend, share) {
  const path = join(root, 'wasm', 'modules', `${name}.wasm`);
  const disassemble = async () => (await run([wasm2wat, path])).toString();
  return {
    name: `shipped-${name}`,
    backend,
    share,
    needs: [wasm2wat],
    routines: [
      'backend',
      'keygen',
      'public_key',
      'sign',
      'sign_chain',
      'verify',
      'algorand_sign',
      'algorand_to_ct',
    ],
    disassemble,
    async execute(requests) {
      const routines = routinesOf(
        coreOf((await WebAssembly.instantiate(readFileSync(path))).instance.exports),
      );
      const listing = await disassemble();
      return requests.map(({ routine, args }) => {
        try {
          return routine === 'backend'
            ? utf8(backendOf(listing))
            : concat([0], routines[routine](...args));
        } catch (error) {
          if (!error.status) throw error;
          return Uint8Array.of(error.status);
        }
      });
    },
  };
}

export const shippedTargets = [
  shippedTarget('simd128', 'simd128', 1),
  shippedTarget('scalar', 'portable', 0.2),
  shippedTarget('integer', 'integer', 0.2),
];
