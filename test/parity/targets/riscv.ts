import { hostedTarget } from '../target.ts';

/** The -march values that a user would give. The rvv backend adds V to them itself. */
export const RV64GC = 'rv64gc';
export const RV64GCB = 'rv64gc_zba_zbb';

export const riscvBuild = (march, ...backends) => {
  const compiler = ['clang-19', '--target=riscv64-linux-gnu', `-march=${march}`, '-O2'];
  return { compiler, linker: [...compiler, '-static', '-fuse-ld=lld'], backends };
};

/** An emulator with no more than `march`, and V if `vlen` is given, so that anything else traps. */
export function riscvEmulator(march, vlen = 0) {
  if (march === RV64GC && !vlen) return ['qemu-riscv64', '-cpu', 'sifive-u54'];
  const has = march === RV64GCB;
  const cpu = ['rv64', `zba=${has}`, `zbb=${has}`, 'zbc=false', 'zbs=false'];
  // Lanes that the code leaves to the hardware are overwritten with ones.
  const agnostic = ['rvv_ta_all_1s=true', 'rvv_ma_all_1s=true'];
  if (vlen) cpu.push('v=true', 'vext_spec=v1.0', `vlen=${vlen}`, ...agnostic);
  return ['qemu-riscv64', '-cpu', cpu.join(',')];
}

const scalarRow = (name, march, build) =>
  hostedTarget({ name, build, backend: 'rv64', emulator: riscvEmulator(march), share: 0.05 });

/** What a user gets by default: one program for every VLEN, and for processors without V. */
const dispatching = (march) => riscvBuild(march, 'rvv', 'rv64');

const vectorRow = (name, march, vlen) =>
  hostedTarget({
    name,
    build: dispatching(march),
    emulator: riscvEmulator(march, vlen),
    share: 0.01,
  });

export const riscvTargets = [
  // gcc 12 has no RVV intrinsics, so this is all that its users get.
  scalarRow('rv64-gcc', RV64GC, {
    compiler: ['riscv64-linux-gnu-gcc', `-march=${RV64GC}`, '-O2', '-static'],
    backends: ['rv64'],
  }),
  scalarRow('rv64-fallback', RV64GC, dispatching(RV64GC)),
  scalarRow('rv64-zbb', RV64GCB, dispatching(RV64GCB)),
  ...[128, 256, 512, 1024].map((vlen) => vectorRow(`rvv-${vlen}`, RV64GC, vlen)),
  vectorRow('rvv-256-zbb', RV64GCB, 256),
];
