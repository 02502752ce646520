// parity: a conformance run against any implementation.
import { KNOWN_ANSWERS, runCase } from '../../conformance/cases.js';
import { type Peer, PeerFailure, withAdapter } from '../../conformance/peer.js';
import type { Result } from '../../conformance/results.js';
import { LEAST_SIGNATURES, signingFindings } from '../../conformance/signing.js';
import { suites } from '../../core/scheme/suites.js';
import { type FlagName, type Flags, oneOf } from '../flags.js';
import { type Report, UsageError } from '../outcome.js';
import { suiteNamed } from '../schemes.js';
import { checkJunitPath, testReport } from '../test-report.js';

const PROFILES = ['verify', 'keys', 'keygen', 'sign', 'exact'] as const;

interface Step {
  group: string;
  name: string;
  run(peer: Peer): Promise<Omit<Result, 'group'>[]>;
}

function stepsOf(profile: (typeof PROFILES)[number], count: number): Step[] {
  if (profile === 'sign') {
    return [...suites.values()]
      .filter(({ framing }) => framing.hasRound3Keys && !framing.fixedSalt)
      .map((suite) => ({
        group: `sign ${suite.name}`,
        name: 'valid',
        run: (peer) => signingFindings(peer, suite, count),
      }));
  }
  return KNOWN_ANSWERS[profile]().map((one) => ({
    group: `${profile} ${one.scheme}`,
    name: one.name,
    run: async (peer) => [{ name: one.name, ...(await runCase(peer, one)) }],
  }));
}

function numberOf(text: string, flag: FlagName, least: number, most: number): number {
  if (Number(text) >= least && Number(text) <= most) return Number(text);
  throw new UsageError(`--${flag} must be a number from ${least} to ${most}`);
}

export async function parity(flags: Flags): Promise<Report> {
  if (!flags.exec) throw new UsageError('--exec COMMAND is missing');
  const profiles = new Set(
    flags.profile
      ?.flatMap((list) => list.split(','))
      .map((name) => oneOf(name, PROFILES, 'profile')) ?? PROFILES,
  );
  const timeout = numberOf(flags.timeout ?? '20', 'timeout', 0.1, 86400);
  const count = Math.floor(
    numberOf(flags.signatures ?? '1000', 'signatures', LEAST_SIGNATURES, 10_000_000),
  );
  await checkJunitPath(flags);
  const only = flags.scheme === undefined ? undefined : suiteNamed(flags.scheme).name;
  const steps = [...profiles]
    .flatMap((profile) => stepsOf(profile, count))
    .filter(({ group }) => !only || group.endsWith(` ${only}`));
  const results: Result[] = [];
  let current: Step | undefined;
  try {
    await withAdapter(flags.exec, timeout, async (peer) => {
      for (current = steps.shift(); current; current = steps.shift()) {
        const { group, run } = current;
        results.push(...(await run(peer)).map((finding) => ({ group, ...finding })));
      }
    });
  } catch (error) {
    if (!(error instanceof PeerFailure)) throw error;
    results.push({
      group: current?.group ?? 'adapter',
      name: current?.name ?? 'protocol',
      status: 'failed',
      detail: error.message,
    });
    results.push(
      ...steps.map(({ group, name }) => ({
        group,
        name,
        status: 'not run' as const,
        detail: 'the adapter had failed',
      })),
    );
  }
  return testReport('falcon-simd parity', results, flags);
}
