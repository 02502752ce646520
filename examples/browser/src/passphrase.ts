import { byId } from './dom.ts';

/** Gives undefined if the person cancels. A new passphrase is typed twice, since a slip loses the key. */
export async function askPassphrase(title: string, isNew: boolean): Promise<string | undefined> {
  const dialog = byId<HTMLDialogElement>('ask');
  const [first, second] = ['passphrase', 'passphrase-again'].map(byId<HTMLInputElement>);
  byId('ask-title').textContent = title;
  byId('again').hidden = !isNew;
  first.autocomplete = isNew ? 'new-password' : 'current-password';
  second.setCustomValidity('');
  dialog.oninput = () =>
    second.setCustomValidity(isNew && first.value !== second.value ? 'The two differ.' : '');
  dialog.returnValue = '';
  dialog.showModal();
  await new Promise((done) => dialog.addEventListener('close', done, { once: true }));
  const { value } = first;
  first.value = second.value = '';
  return dialog.returnValue ? value : undefined;
}
