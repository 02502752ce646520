// The signer's job: a file gives its detached signature.
import type { Pool, PoolSigner } from 'falcon-simd/pool';
import { byId, nameOf, offerDownload } from './dom.ts';
import { onFiles } from './files.ts';
import { Problem } from './problems.ts';
import { offerKeys, type SecretKey } from './signing-key.ts';
import { task } from './task.ts';

export function offerSigning(pool: Pool): void {
  const [run, link] = [task('sign'), byId<HTMLAnchorElement>('save-signature')];
  let key: SecretKey | undefined;

  offerKeys(pool, (next) => {
    key = next;
    link.hidden = true;
    run(async () => ['note']);
  });

  onFiles('sign', ([file, ...more]) =>
    run(async (work) => {
      link.hidden = true;
      if (!key) throw new Problem('Make a key or load one first.');
      if (more.length > 0) throw new Problem('Give one file at a time.');
      const signer: PoolSigner = await pool.signer(key.scheme + (key.format ?? ''), key.secretKey);
      try {
        const signature = await signer.signStream(file, work.reading(file));
        work.signal.throwIfAborted();
        link.download = `${file.name}.sig`;
        offerDownload(link, signature);
        return ['good', 'Signed ', nameOf(file), `, of ${file.size.toLocaleString()} bytes.`];
      } finally {
        signer.dispose();
      }
    }),
  );
}
