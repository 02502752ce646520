import { readFileSync } from 'node:fs';
import { compile } from '../../../tools/compile.ts';
import { run } from '../../../tools/process.ts';
import { emcc, toolPath } from '../../../tools/toolchains.ts';
import { wasmBuild } from '../../../wasm/build.ts';
import { decodeReplies, encodeRequests } from '../protocol.ts';
import { withProbe } from '../target.ts';

export const wasm2wat = toolPath('wabt', 'bin', 'wasm2wat');

/** The probe as a module, which imports its input and output. */
export function wasmTarget(name, backend) {
  const probe = withProbe(
    wasmBuild(
      backend,
      [],
      ['--export=probe_serve', '--import-undefined', '-z', 'stack-size=131072'],
    ),
    [],
  );
  return {
    name,
    backend,
    share: 1,
    probe,
    needs: [emcc, wasm2wat],
    disassemble: async () => (await run([wasm2wat, await compile(probe)])).toString(),
    async execute(requests) {
      const input = encodeRequests(requests);
      const output = [];
      let consumed = 0;
      const view = (address, size) => new Uint8Array(instance.exports.memory.buffer, address, size);
      const env = {
        probe_read(address, size) {
          view(address, size).set(input.subarray(consumed, consumed + size));
          consumed += size;
        },
        probe_write: (address, size) => output.push(view(address, size).slice()),
      };
      const { instance } = await WebAssembly.instantiate(readFileSync(await compile(probe)), {
        env,
      });
      if (instance.exports.probe_serve() !== 0) throw new Error('the probe refused a request');
      return decodeReplies(Buffer.concat(output));
    },
  };
}

export const wasmTargets = [
  wasmTarget('wasm-simd128', 'simd128'),
  wasmTarget('wasm-scalar', 'portable'),
];
