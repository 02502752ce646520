// The signer's key: made, saved under a passphrase, loaded again, and never dropped without a warning.
import { FalconError } from 'falcon-simd';
import {
  decryptKey,
  encryptKey,
  exportKey,
  type FalconKey,
  importKey,
  thumbprint,
} from 'falcon-simd/keys';
import type { Pool } from 'falcon-simd/pool';
import { byId, nameOf, offerDownload } from './dom.ts';
import { onChosen, readSmall } from './files.ts';
import { askPassphrase } from './passphrase.ts';
import { Problem } from './problems.ts';
import { task } from './task.ts';

export type SecretKey = FalconKey & { kind: 'secret' };

function checkSecureContext(): void {
  if (!isSecureContext)
    throw new Problem('Browsers encrypt and decrypt keys only on pages that come over HTTPS.');
}

async function openKey(file: File): Promise<FalconKey | undefined> {
  const bytes = await readSmall(file);
  try {
    return importKey(bytes);
  } catch (error) {
    if (!(error instanceof FalconError) || error.code !== 'KEY_ENCRYPTED') throw error;
    checkSecureContext();
    const passphrase = await askPassphrase('Open the secret key', false);
    return passphrase === undefined ? undefined : await decryptKey(bytes, passphrase);
  } finally {
    bytes.fill(0);
  }
}

export function offerKeys(pool: Pool, onKey: (key: SecretKey) => void): void {
  const [run, menu] = [task('key'), byId<HTMLSelectElement>('scheme')];
  let key: SecretKey | undefined;
  let unsaved = false;

  const mayReplace = (): boolean =>
    !unsaved ||
    confirm('Your secret key is not saved. If you go on, it is lost, and can never sign again.');

  function matchMenu(): void {
    if (key) menu.value = key.scheme;
  }

  function setUnsaved(value: boolean): void {
    unsaved = value;
    byId('unsaved').hidden = !value;
  }

  function adopt(next: SecretKey, isNew: boolean): void {
    onKey(next);
    key?.secretKey.fill(0);
    key = next;
    setUnsaved(isNew);
    matchMenu();
    const { publicKey } = next;
    byId('key').hidden = false;
    byId('thumbprint').textContent = thumbprint({ publicKey });
    offerDownload(byId('save-key'), exportKey({ publicKey }, 'pem'));
  }

  function generate(): void {
    const scheme = menu.value as FalconKey['scheme'];
    matchMenu();
    if (!mayReplace()) return;
    run(async ({ signal }) => {
      adopt(
        { ...(await pool.keygen(scheme, undefined, { signal })), scheme, kind: 'secret' },
        true,
      );
      return ['good', 'Made a new key.'];
    });
  }

  byId('generate').addEventListener('click', generate);
  menu.addEventListener('change', () => key && generate());
  onChosen('load-key', ([file]) =>
    run(async ({ signal }) => {
      const loaded = await openKey(file);
      if (loaded?.kind === 'public')
        throw new Problem('This is a public key. To sign, load the secret key.');
      if (!loaded || signal.aborted || !mayReplace()) {
        loaded?.secretKey.fill(0);
        return ['note', 'No key was loaded.'];
      }
      adopt(loaded, false);
      return ['good', 'Loaded ', nameOf(file)];
    }),
  );
  byId('save-secret-key').addEventListener('click', () =>
    run(async ({ signal }) => {
      checkSecureContext();
      const passphrase = await askPassphrase('Protect the secret key', true);
      if (passphrase === undefined) return ['note', 'The key was not saved.'];
      const [saving, link] = [
        key as SecretKey,
        Object.assign(document.createElement('a'), { download: 'falcon.key' }),
      ];
      offerDownload(link, await encryptKey(saving, passphrase));
      link.click();
      if (key === saving) setUnsaved(false);
      signal.throwIfAborted();
      return [
        'good',
        'Sent falcon.key to your downloads. Check that it is there, and keep its passphrase.',
      ];
    }),
  );
  addEventListener('beforeunload', (event) => unsaved && event.preventDefault());
  // After Back, a browser may put back the choice that the menu had.
  addEventListener('pageshow', matchMenu);
}
