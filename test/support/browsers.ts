import { once } from 'node:events';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { chromium, firefox } from 'playwright-core';
import { which } from '../../tools/process.ts';

/** The program of each browser, on PATH unless its variable says otherwise. */
export const BROWSERS = {
  chromium: process.env.CHROMIUM ?? 'chromium',
  firefox: process.env.FIREFOX ?? 'firefox-esr',
};

const QUIET_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const QUIET_PREFERENCES = [
  'toolkit.telemetry.enabled',
  'app.update.enabled',
  'app.normandy.enabled',
  'datareporting.policy.dataSubmissionEnabled',
  'network.captive-portal-service.enabled',
  'network.connectivity-service.enabled',
];

export function launch(name) {
  const executablePath = which(BROWSERS[name]);
  if (name === 'chromium') return chromium.launch({ executablePath, args: QUIET_FLAGS });
  return firefox.launch({
    channel: 'moz-firefox',
    executablePath,
    firefoxUserPrefs: Object.fromEntries(QUIET_PREFERENCES.map((key) => [key, false])),
  });
}

const TYPES = { '.js': 'text/javascript', '.css': 'text/css', '.html': 'text/html' };

/** Serves on loopback. `contentOf` gives a path's content, or throws. */
export async function serve(contentOf, headers = {}) {
  const server = createServer((request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    try {
      const content = contentOf(path);
      response
        .writeHead(200, {
          'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
          ...headers,
        })
        .end(content);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close: () => void server.close().closeAllConnections(),
  };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((done) => server.close(done));
  return port;
}

const PAGE =
  '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/main.js"></script><body>';

/** Serves a page with one script, `/main.js`. */
export const serveScript = (contentOf, headers = {}) =>
  serve((path) => (path === '/index.html' ? PAGE : contentOf(path)), headers);

/** Opens such a page, and gives the JSON that the script writes into it. */
export async function resultOfPage(browser, contentOf, headers = {}) {
  const site = await serveScript(contentOf, headers);
  const page = await browser.newPage();
  try {
    // Firefox reports what a policy blocks as a page error, even when the script catches it.
    const crashed = new Promise((_, fail) =>
      page.on('pageerror', (error) => error.message.includes('settings blocked') || fail(error)),
    );
    const shown = page
      .goto(site.url)
      .then(() => page.locator('output').textContent({ timeout: 600_000 }));
    return JSON.parse(await Promise.race([shown, crashed]));
  } finally {
    await page.close();
    site.close();
  }
}
