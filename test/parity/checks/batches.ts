// A batch must give each item the status that the item gets alone.
import { concat, flipped, range, seeded, u32 } from '../../support/bytes.ts';
import { casesOf } from '../../support/vectors.ts';
import { EXTERNAL_MU, PREHASHES } from '../protocol.ts';
import { request } from './check.ts';
import { verifyCases } from './known-answers.ts';
import { signCase } from './signing.ts';

const NONE = new Uint8Array();
const BATCH_SIZE = 14;

/** `singles` are `verify` cases with one scheme and the same options. The first key is prepared. */
function batchOf(singles, statuses) {
  const [scheme, first, , , context = NONE, prehash = 0, mode = 0] = singles[0].args;
  const prepared = statuses[0] <= 1 ? first : NONE;
  const parts = singles.flatMap(({ args: [, key, message, signature] }) => [
    key === prepared ? NONE : key,
    signature,
    message,
  ]);
  return request(
    `${singles.length} from ${singles[0].name}`,
    'verify_many',
    [
      scheme,
      concat(...parts.map(({ length }) => u32(length))),
      concat(...parts),
      context,
      prehash,
      mode,
      prepared,
    ],
    Uint8Array.of(statuses.find(Boolean) ?? 0, ...statuses),
  );
}

/** Lengths around the end of a block, which starts after 40, 106 or 115 other bytes. */
const LENGTHS = [0, 95, 96, 97, 29, 30, 31, 231, 232, 233, 500, 21, 1000, 20];

async function freshCases(oracle, keys) {
  const optionsOf = ({ kind }) =>
    ({
      'buff-2025': [[], [seeded('context', 9)], [seeded('context', 255), PREHASHES['SHA-256']]],
      'draft-2026': [[], [NONE, 0, EXTERNAL_MU]],
    })[kind] ?? [[]];
  const plans = keys.flatMap((key) =>
    optionsOf(key).flatMap((options) =>
      LENGTHS.map((length, i) => {
        const message = seeded(i, options[2] ? 64 : options[1] ? 32 : length);
        return { key, options, message, signing: signCase(key, `${i}`, message, options) };
      }),
    ),
  );
  const replies = await oracle.execute(plans.map(({ signing }) => signing));
  return plans.map(({ key, options, message, signing }, i) => {
    const signature = replies[i].subarray(1);
    const [given, signed] =
      i % 5 === 3
        ? [flipped(signature, 41 + i), message]
        : [signature, i % 11 === 7 ? concat(message, [0]) : message];
    return request(signing.name, 'verify', [key.scheme, key.publicKey, signed, given, ...options]);
  });
}

export async function batches(oracle, keys, algorand) {
  const singles = [
    ...(await freshCases(oracle, keys)),
    ...[
      ...casesOf('verify-edge', 'verify-format', 'fndsa-edge').flatMap(verifyCases),
      ...algorand.cases,
    ].filter(({ routine, args }) => routine === 'verify' && args[1].length > 0),
  ];
  const statuses = new Map(
    (await oracle.execute(singles)).map(([status], i) => [singles[i], status]),
  );
  const groups = new Map();
  for (const one of singles) {
    const alike = String([one.args[0], ...one.args.slice(4)]);
    groups.set(alike, [...(groups.get(alike) ?? []), one]);
  }
  const cases = [...groups.values()].flatMap((group) =>
    range(Math.ceil(group.length / BATCH_SIZE)).map((i) => {
      const some = group.slice(BATCH_SIZE * i, BATCH_SIZE * (i + 1));
      return batchOf(
        some,
        some.map((one) => statuses.get(one)),
      );
    }),
  );
  return { name: 'batches', external: true, cases };
}
