import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { falcon512, falcon1024, falcon1024padded } from 'falcon-simd';
import { decryptKey, exportKey, importKey, thumbprint } from 'falcon-simd/keys';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { root, run } from '../../tools/process.ts';
import { BROWSERS, launch, serve } from '../support/browsers.ts';
import { flipped, seeded } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import { keysOf } from '../support/schemes.ts';

const example = join(root, 'examples', 'browser');
const disk = mkdtempSync(join(tmpdir(), 'falcon-simd-'));
beforeAll(() => run([join(example, 'node_modules/.bin/vite'), 'build'], { cwd: example }));
afterAll(() => rmSync(disk, { recursive: true }));

let count = 0;
function onDisk(name, content) {
  const folder = join(disk, String(count++));
  mkdirSync(folder);
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const NAME = '<img src=x onerror=alert(1)> report.pdf';
const [keys, other, data] = [keysOf(falcon512), keysOf(falcon1024), seeded('file', 3_000_000)];
const pemOf = ({ publicKey }) => exportKey({ publicKey }, 'pem');
const file = onDisk(NAME, data);
const tampered = onDisk(NAME, flipped(data, -1));
const signature = onDisk('download (1)', falcon512.sign(data, keys.secretKey));
const key = onDisk('release.txt', pemOf(keys));

const browsers = {};
afterAll(() => Promise.all(Object.values(browsers).map(async (one) => (await one).close())));

async function open(context, name, headers = {}) {
  needs(context, BROWSERS[name]);
  browsers[name] ??= launch(name);
  const site = await serve((path) => readFileSync(join(example, 'dist', path)), headers);
  const page = await (await browsers[name]).newPage({ viewport: { width: 1200, height: 900 } });
  page.setDefaultTimeout(120_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  onTestFinished(async () => {
    await page.close();
    site.close();
    expect(errors).toEqual([]);
  });
  await page.goto(site.url);
  await page.getByText('Ready, on the').waitFor();
  /** Acts, and gives the result that follows. */
  async function resultOf(section, act) {
    await page.locator(`#${section}-result`).evaluate((result) => result.replaceChildren());
    await act();
    const result = page.locator(`#${section}-result:not(:empty)`);
    const text = await result.textContent();
    return `${(await result.getAttribute('class')).split(' ')[1]}: ${text}`;
  }
  const give = (...files) => resultOf('verify', () => page.setInputFiles('#verify-file', files));
  const shoot = (title) =>
    page.screenshot({ path: join(root, 'build', 'screenshots', `${title}.png`), fullPage: true });
  return { page, resultOf, give, shoot };
}

describe.each(Object.keys(BROWSERS))('a recipient in %s', (name) => {
  test('gives three files in any order, and gets a verdict that names the key', async (context) => {
    const { page, give, shoot } = await open(context, name);
    const good = `good: Good signature${NAME} was signed by the key release.txt, whose thumbprint is ${thumbprint(keys)}.`;
    for (const order of ['012', '021', '102', '120', '201', '210']) {
      const files = [...order].map((i) => [file, signature, key][i]);
      await page.click('#verify-clear');
      expect(await give(files[0])).toMatch(/^note: Now add .* and /);
      expect(await give(files[1])).toMatch(/^note: Now add (?!.* and )/);
      expect([await give(files[2]), await give(...files)]).toEqual([good, good]);
    }
    await shoot(`recipient-${name}`);
    expect(await give(key, signature, tampered)).toMatch(/^bad: Bad signature/);
    expect(await give(file)).toBe(good);
    expect(await give(file, onDisk('other.pub', pemOf(other)))).toMatch(
      `not signed by the key other.pub, whose thumbprint is ${thumbprint(other)}`,
    );
    expect(
      await give(file, onDisk('padded', falcon1024padded.sign(data, other.secretKey))),
    ).toMatch(/^good/);
    expect(await page.locator('img').count()).toBe(0);
  });

  test('no file of a drop is ignored, and each wrong one is named', async (context) => {
    const { page, resultOf, give } = await open(context, name);
    for (const [files, sentence] of [
      [[file, tampered], 'Give one file, one signature and one public key'],
      [[file, signature, key, tampered], 'Give one file'],
      [[file, onDisk('a.sig', 'rubbish')], 'signature file is damaged'],
      [[file, onDisk('a.pub', 'rubbish')], 'not a Falcon key'],
      [[file, onDisk('a.key', exportKey(keys, 'pem'))], 'This is a secret key'],
    ]) {
      expect(await give(file, signature, key)).toMatch(/^good/);
      expect(await give(...files)).toMatch(new RegExp(`^bad: .*${sentence}`));
    }
    expect(await give(file, signature, key)).toMatch(/^good/);
    expect(await give(onDisk('README.md', `Changed. Our key:\n${pemOf(keys)}`))).toBe(
      'note: Now add the file.',
    );
    // What was signed is itself a key.
    const signed = onDisk('next.pub', pemOf(other));
    const itsSignature = falcon512.sign(readFileSync(signed), keys.secretKey);
    expect(await give(signed, key, onDisk('next.pub.sig', itsSignature))).toMatch(/^good/);
    const choose = (path) => resultOf('verify', () => page.setInputFiles('#pick-file', path));
    expect([await choose(key), await choose(signed)]).toEqual([
      expect.stringMatching(/^bad: Bad/),
      expect.stringMatching(/^good/),
    ]);

    const dropped = await resultOf('verify', () =>
      page.evaluate(() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(['dropped'], 'a\u202efdp.exe'));
        document.getElementById('verify-drop').dispatchEvent(
          Object.defineProperty(new Event('drop', { bubbles: true }), 'dataTransfer', {
            value: dataTransfer,
          }),
        );
      }),
    );
    expect(dropped).toMatch(/^bad: Bad signaturea\ufffdfdp.exe/);
  });
});

const savedBy = (page, link) =>
  page
    .locator(link)
    .evaluate(async ({ href }) => [...new Uint8Array(await (await fetch(href)).arrayBuffer())])
    .then((bytes) => Uint8Array.from(bytes));

test('a signer, by keyboard, saves a key, loads it again, and is warned before losing one', async (context) => {
  const { page, resultOf, shoot } = await open(context, 'chromium');
  const sign = () => resultOf('sign', () => page.setInputFiles('#sign-file', file));
  async function press(id) {
    for (let tabs = 0; await page.evaluate((id) => document.activeElement.id !== id, id); tabs++) {
      expect(tabs).toBeLessThan(30);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press('Enter');
  }
  const warnings = [];
  page.on('dialog', (dialog) => warnings.push(dialog.type()) && dialog.dismiss());

  expect(await sign()).toBe('bad: Make a key or load one first.');
  await page.selectOption('#scheme', 'falcon1024');
  await resultOf('key', () => press('generate'));
  const { publicKey } = importKey(await savedBy(page, '#save-key'));
  await page.selectOption('#scheme', 'falcon512');
  await press('generate');
  await page.evaluate(() => location.reload());
  await expect
    .poll(() => warnings, { timeout: 60_000 })
    .toEqual(['confirm', 'confirm', 'beforeunload']);
  expect([await page.inputValue('#scheme'), await page.textContent('#thumbprint')]).toEqual([
    'falcon1024',
    thumbprint({ publicKey }),
  ]);
  await shoot('signer');

  await press('save-secret-key');
  await page.keyboard.type('corrèct horse');
  await page.fill('#passphrase-again', 'a slip');
  await page.keyboard.press('Enter');
  expect(await page.isVisible('#ask')).toBe(true);
  await page.fill('#passphrase-again', 'corrèct horse');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.keyboard.press('Enter'),
  ]);
  const saved = onDisk('falcon.key', readFileSync(await download.path()));
  expect((await decryptKey(readFileSync(saved), 'corrèct horse')).publicKey).toEqual(publicKey);

  // With the key saved, leaving needs no warning. After Back the menu agrees with the next key.
  await page.goto('about:blank');
  await page.goBack();
  await resultOf('key', () => page.click('#generate'));
  expect(importKey(await savedBy(page, '#save-key')).scheme).toBe(await page.inputValue('#scheme'));
  page.removeAllListeners('dialog').on('dialog', (dialog) => dialog.accept());
  const load = (passphrase) =>
    resultOf('key', async () => {
      await page.setInputFiles('#load-key', saved);
      await page.fill('#passphrase', passphrase);
      await page.keyboard.press('Enter');
    });
  expect(await load('wrong')).toBe('bad: That passphrase does not open this key.');
  expect([await load('corrèct horse'), await page.inputValue('#scheme')]).toEqual([
    'good: Loaded falcon.key',
    'falcon1024',
  ]);
  expect(await sign()).toBe(`good: Signed ${NAME}, of 3,000,000 bytes.`);
  expect([
    warnings.length,
    falcon1024.verify(await savedBy(page, '#save-signature'), data, publicKey),
  ]).toEqual([3, true]);
});

test('measures, and fits 320 pixels', async (context) => {
  const { page, resultOf, give, shoot } = await open(context, 'chromium');
  await page.setViewportSize({ width: 320, height: 700 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await give(tampered, signature, key);
  await resultOf('key', () => page.click('#generate'));
  await page.click('#measure');
  await page.locator('.bar').nth(5).waitFor();
  await shoot('narrow');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

test('without WebAssembly it falls back to the js engine', async (context) => {
  const { page, give } = await open(context, 'chromium', {
    'content-security-policy': "script-src 'self'",
  });
  expect([await page.textContent('#engine-note'), await give(file, signature, key)]).toEqual([
    'Ready, on the js engine.',
    expect.stringMatching(/^good/),
  ]);
});

test('without workers it says so in words', async (context) => {
  const { give } = await open(context, 'chromium', {
    'content-security-policy': "worker-src 'none'",
  });
  expect(await give(file, signature, key)).toBe(
    'bad: The page could not start its background work. Reload it, and try again.',
  );
});
