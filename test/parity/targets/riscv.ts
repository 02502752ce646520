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

/** All rows of one -march run the same program, and the dispatcher must pick the backend. */
const row = (name, march, vlen, share) =>
  hostedTarget({
    name,
    build: riscvBuild(march, 'rvv', 'rv64'),
    backend: vlen ? 'rvv' : 'rv64',
    emulator: riscvEmulator(march, vlen),
    share,
  });

export const riscvTargets = [
  row('rv64', RV64GC, 0, 0.02),
  row('rv64-zbb', RV64GCB, 0, 0.02),
  ...[128, 256, 512, 1024].map((vlen) => row(`rvv-${vlen}`, RV64GC, vlen, 0.005)),
  row('rvv-256-zbb', RV64GCB, 256, 0.005),
];
