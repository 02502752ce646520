// Arguments in messages. People pass a key where its file's name belongs, and messages go to logs.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { quoted } from '../text/codecs.js';

export const STDIN = '-';

const hidden = (text: string): string =>
  `an argument of ${text.length} characters (not shown: it may be key material)`;

/** A flag, a command or a choice. No key or seed is this short. */
export const wordOf = (text: string): string => (text.length <= 30 ? quoted(text) : hidden(text));

/** Whether a path that names nothing could be a key, a seed, a mnemonic or a line of one. */
export function mayBeKeyMaterial(path: string): boolean {
  const stem = path.replace(/\.(sig|signed|key|pub)$/, '');
  if (existsSync(path) || existsSync(stem)) return false;
  let folder = dirname(stem);
  while (folder !== dirname(folder) && !existsSync(folder)) folder = dirname(folder);
  const rest = folder.length > 1 ? stem.slice(folder.length) : stem;
  if (rest.length > 255 || /BEGIN|priv"/.test(rest)) return true;
  return !/\.[a-z]\w{0,7}$/i.test(rest) && (rest.length > 64 || /[\w+/=-]{32}/.test(rest));
}

export function nameOf(path: string): string {
  if (path === STDIN) return 'standard input';
  return mayBeKeyMaterial(path) ? hidden(path) : quoted(path, 300);
}
