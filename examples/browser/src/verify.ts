// The recipient's job: a file, its signature and a public key give a verdict.
import { inspect } from 'falcon-simd';
import { importKey, MAX_KEY_FILE_SIZE, thumbprint } from 'falcon-simd/keys';
import type { Pool } from 'falcon-simd/pool';
import { byId, element, nameOf } from './dom.ts';
import { onChosen, onFiles, readSmall } from './files.ts';
import { Problem } from './problems.ts';
import { type Outcome, task, type Work } from './task.ts';

const ROLES = { file: 'the file', signature: 'its signature', key: 'the public key' };
type Role = keyof typeof ROLES;
type Slots = Partial<Record<Role, File>>;
const roles = Object.keys(ROLES) as Role[];

/** By its content, and by its name where the content is damaged or is itself what was signed. */
async function roleOf(file: File, others: File[]): Promise<Role> {
  if (file.size > MAX_KEY_FILE_SIZE || others.some(({ name }) => name === `${file.name}.sig`))
    return 'file';
  const bytes = await readSmall(file);
  if (file.name.endsWith('.sig') || inspect(bytes).kind === 'signature') return 'signature';
  try {
    importKey(bytes).secretKey?.fill(0);
    return 'key';
  } catch {
    return /\.(pub|key)$/.test(file.name) ? 'key' : 'file';
  }
}

/** Every file of a drop gets a role, or none does. */
async function slotsOf(files: File[], held: Slots): Promise<Slots> {
  const slots: Slots = {};
  const tooMany = new Problem(
    'Give one file, one signature and one public key. If the file is itself a key or a signature, use "Choose".',
  );
  if (files.length > roles.length) throw tooMany;
  for (const file of files) {
    const role = await roleOf(file, [...files, ...Object.values(held)]);
    if (slots[role]) throw tooMany;
    slots[role] = file;
  }
  return slots;
}

async function verdictOf(
  pool: Pool,
  { file, signature, key }: Required<Slots>,
  work: Work,
): Promise<Outcome> {
  const { publicKey, secretKey, scheme } = importKey(await readSmall(key));
  if (secretKey?.fill(0))
    throw new Problem(
      'This is a secret key, which its owner must keep private. To verify, use the public key.',
    );
  const bytes = await readSmall(signature);
  const found = inspect(bytes);
  if (found.kind !== 'signature')
    throw new Problem(
      'The signature file is damaged, or is not a detached Falcon signature in binary.',
    );
  if (found.encoding !== 'round3')
    throw new Problem(
      'This signature is of another form of Falcon. The falcon-simd command can check it.',
    );
  const format = found.format === 'compressed' ? '' : found.format;
  const valid = await pool.verifyStream(
    scheme + format,
    bytes,
    file,
    publicKey,
    work.reading(file),
  );
  const named = [
    nameOf(key),
    ', whose thumbprint is ',
    element('code', '', thumbprint({ publicKey })),
    '.',
  ];
  return valid
    ? [
        'good',
        element('strong', '', 'Good signature'),
        nameOf(file),
        ' was signed by the key ',
        ...named,
      ]
    : [
        'bad',
        element('strong', '', 'Bad signature'),
        nameOf(file),
        ' has been changed, or was not signed by the key ',
        ...named,
      ];
}

export function offerVerifying(pool: Pool): void {
  const run = task('verify');
  let held: Slots = {};
  // Drops are sorted in the order that they came, however long each takes to read.
  let sorted: Promise<unknown> = Promise.resolve();

  function hold(slots: Slots): void {
    held = slots;
    for (const role of roles) {
      const file = held[role];
      byId(`slot-${role}`).replaceChildren(file ? nameOf(file) : 'none yet');
    }
  }

  function update(next: () => Promise<Slots> | Slots): void {
    const done = sorted.then(next).then(hold);
    sorted = done.catch(() => hold({}));
    run(async (work) => {
      await done;
      const missing = roles.filter((role) => !held[role]).map((role) => ROLES[role]);
      if (missing.length === 0) return verdictOf(pool, held as Required<Slots>, work);
      return ['note', missing.length < roles.length ? `Now add ${missing.join(' and ')}.` : ''];
    });
  }

  onFiles('verify', (files) =>
    update(async () => {
      // A changed file can pass for a key or a signature. The old file's verdict must not answer it.
      const kept = roles.every((role) => held[role])
        ? { signature: held.signature, key: held.key }
        : held;
      return { ...kept, ...(await slotsOf(files, held)) };
    }),
  );
  for (const role of roles)
    onChosen(`pick-${role}`, ([file]) => update(() => ({ ...held, [role]: file })));
  byId('verify-clear').addEventListener('click', () => update(() => ({})));
  hold({});
}
