// WebKitGTK, by the WebDriver protocol, on a display of its own.
import { spawn } from 'node:child_process';
import { expect } from 'vitest';
import { freePort } from './browsers.ts';

export const WEBKIT_PROGRAMS = ['WebKitWebDriver', 'xvfb-run', 'xauth'];

/** Gives the text of the first `output` element that the page shows. */
export async function outputInWebKit(url) {
  const port = await freePort();
  const driver = spawn('xvfb-run', ['-a', 'WebKitWebDriver', `--port=${port}`], {
    detached: true,
    stdio: 'ignore',
  });
  async function post(path, body) {
    const { value } = await (
      await fetch(`http://127.0.0.1:${port}${path}`, { method: 'POST', body: JSON.stringify(body) })
    ).json();
    if (value?.error) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }
  try {
    await expect
      .poll(() => fetch(`http://127.0.0.1:${port}/status`), { timeout: 60_000 })
      .toMatchObject({ ok: true });
    const { sessionId } = await post('/session', { capabilities: {} });
    await post(`/session/${sessionId}/url`, { url });
    const shown = () =>
      post(`/session/${sessionId}/execute/sync`, {
        script: 'return document.querySelector("output")?.textContent',
        args: [],
      });
    await expect.poll(shown, { timeout: 180_000 }).toBeTruthy();
    return await shown();
  } finally {
    process.kill(-driver.pid, 'SIGTERM');
  }
}
