import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { falcon512 } from 'falcon-simd';
import { importKey } from 'falcon-simd/keys';
import { expect, onTestFinished, test } from 'vitest';
import { root, run } from '../../tools/process.ts';
import { BROWSERS, launch, serve } from '../support/browsers.ts';
import { flipped, seeded } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';

const folder = join(root, 'examples', 'browser');
const NAME = '<img src=x onerror=alert(1)> report.pdf';

test('the page signs, verifies and measures, and shows a file name as text', async (context) => {
  needs(context, BROWSERS.chromium);
  await run([join(folder, 'node_modules/.bin/vite'), 'build'], { cwd: folder });
  const site = await serve((path) => readFileSync(join(folder, 'dist', path)));
  const browser = await launch('chromium');
  onTestFinished(() => Promise.all([browser.close(), site.close()]));
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 } });
  page.setDefaultTimeout(120_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(site.url);

  const data = seeded('file', 9_000_000);
  const choose = (zone, bytes) =>
    page.setInputFiles(`#${zone}-file`, {
      name: NAME,
      mimeType: 'application/pdf',
      buffer: Buffer.from(bytes),
    });
  const result = (zone, verdict) => page.locator(`#${zone}-result.${verdict}`).textContent();
  await choose('sign', data);
  expect(await result('sign', 'good')).toContain(`${NAME}Signed 9,000,000 bytes`);
  expect(await page.locator('#sign-progress').evaluate((bar) => bar.value)).toBe(1);
  await choose('verify', flipped(data, -1));
  expect(await result('verify', 'bad')).toContain('Bad signature');
  await choose('verify', data);
  expect(await result('verify', 'good')).toContain('Good signature');

  const saved = (id) =>
    page
      .locator(id)
      .evaluate(async ({ href }) => [...new Uint8Array(await (await fetch(href)).arrayBuffer())])
      .then((bytes) => Uint8Array.from(bytes));
  expect(
    falcon512.verify(
      await saved('#save-signature'),
      data,
      importKey(await saved('#save-key')).publicKey,
    ),
  ).toBe(true);

  const dataTransfer = await page.evaluateHandle((name) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['dropped'], name));
    return transfer;
  }, NAME);
  await page.dispatchEvent('#verify-drop', 'drop', { dataTransfer });
  expect(await result('verify', 'bad')).toContain(NAME);

  await page.click('#measure');
  await page.locator('.bar').nth(5).waitFor();
  expect([await page.locator('img').count(), errors]).toEqual([0, []]);
  await page.screenshot({
    path: join(root, 'build', 'screenshots', 'page-wide.png'),
    fullPage: true,
  });
  await page.setViewportSize({ width: 375, height: 700 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.screenshot({
    path: join(root, 'build', 'screenshots', 'page-narrow.png'),
    fullPage: true,
  });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});
