// The inputs of the constant-time audits. A tie comes once in twenty signatures, so they are found
// by search. A screen never settles a tie, so each also takes the path of an undecided candidate.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached, compile } from '../../tools/compile.ts';
import { root, run } from '../../tools/process.ts';
import { declassifyBy } from './hook.ts';
import { atLength } from './length.ts';

export interface PlannedCall {
  /** As in programs/secret_calls.h. */
  name: string;
  /** The number from which programs/inputs.h makes the inputs, and the ties that they bring. */
  choice: number;
  ties: number;
  /** Of a call that signs. */
  sampler?: number;
  size?: number;
  mark?: number;
}

export interface Plan {
  /** The scheme's place in programs/secret_calls.h. */
  index: number;
  framing: number;
  degree: number;
  format: number;
  keySize: number;
  calls: PlannedCall[];
}

/** Formats, and framings. */
export const [COMPRESSED, CT] = [0, 2];
export const [ROUND3, ALGORAND] = [0, 3];

export const TAPE = 'test/audit/programs/tape.c';

const NAMES = readFileSync(join(root, 'test/audit/programs/secret_calls.h'), 'utf8')
  .match(/KEYGEN,[^}]*(?=CALL_COUNT)/)[0]
  .match(/\w+/g);

export async function plans(): Promise<Plan[]> {
  const program = await compile({
    compiler: ['clang-19', '-O1', ...declassifyBy('tape')],
    backends: ['portable'],
    sources: ['test/audit/programs/find_ties.c', TAPE],
  });
  const folder = await cached(['plans', program], async (cwd) =>
    writeFileSync(join(cwd, 'plans'), await run([program])),
  );
  const lines = readFileSync(join(folder, 'plans'), 'utf8').trim().split('\n');
  return lines.map((line, index) => {
    const { calls, ...scheme } = JSON.parse(line);
    return { index, ...scheme, calls: calls.map((call, i) => ({ name: NAMES[i], ...call })) };
  });
}

export const marksOf = (calls: PlannedCall[]): number[] => calls.flatMap(({ mark }) => mark ?? []);

/** The quick audits take round 3 in the CT format, which has the most secrets, and Algorand's. */
export const plansToAudit = async (quickCount = 2) =>
  (await plans()).slice(0, atLength ? undefined : quickCount);

export const planFor = async (framing = ROUND3, format = framing === ALGORAND ? COMPRESSED : CT) =>
  (await plans()).find((plan) => plan.framing === framing && plan.format === format);
