// Builds dist/ from ts/src and the committed modules. It needs Node alone: a git install runs it.
import {
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { embed } from './embed.ts';
import { root, run } from './process.ts';
import { singleFile } from './single-file.ts';

const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const dist = join(root, 'dist');
const source = (name: string): string => join(root, 'ts', 'src', `${name}.ts`);
const moduleFile = (name: string): string => join(root, 'wasm', 'modules', name);

/** Each export's name in ts/src, and its flat name in dist. */
const entries = Object.keys(manifest.exports)
  .filter((path) => path !== './package.json')
  .map((path) => (path === '.' ? 'index' : path.slice(2)))
  .map((name) => ({ in: source(name), out: name.replace('/', '-') }));

function write(path: string, text: string): void {
  mkdirSync(dirname(join(dist, path)), { recursive: true });
  writeFileSync(join(dist, path), text);
}

/** Edge runtimes cannot compile from bytes. They import a module's file, with this after its name. */
const COMPILED_BY_PLATFORM: Record<string, string> = { workerd: '', 'edge-light': '?module' };

/** Supplies the modules of ts/src/modules.d.ts. */
const supply = (moduleSuffix?: string): Plugin => ({
  name: 'supply',
  setup(builder) {
    builder.onResolve({ filter: /^(wasm|translated|script):/ }, ({ path }) => {
      const [kind, name] = path.split(':');
      if (kind === 'translated') return { path: moduleFile(`${name}.js`), sideEffects: false };
      if (kind === 'wasm' && moduleSuffix !== undefined)
        return { path: `../../wasm/modules/${name}.wasm${moduleSuffix}`, external: true };
      return { path: name, namespace: kind, sideEffects: false };
    });
    builder.onLoad({ filter: /./, namespace: 'wasm' }, ({ path }) => ({
      contents: embed(readFileSync(moduleFile(`${path}.wasm`))),
      resolveDir: dirname(source('engines/embedding')),
    }));
    builder.onLoad({ filter: /./, namespace: 'script' }, async ({ path }) => {
      const { outputFiles = [] } = await bundle({
        entryPoints: [source(path)],
        format: 'iife',
        minify: true,
        write: false,
      });
      return { contents: outputFiles[0].text, loader: 'text' };
    });
  },
});

const bundle = (options: BuildOptions): ReturnType<typeof build> =>
  build({
    absWorkingDir: root,
    bundle: true,
    format: 'esm',
    target: 'es2022',
    logLevel: 'warning',
    plugins: [supply()],
    ...options,
    define: { PACKAGE_VERSION: JSON.stringify(manifest.version), ...options.define },
  });

/** For loaders that cannot require an ES module, such as Jest. One file, so that entries share state. */
async function commonJs(): Promise<void> {
  const contents = entries
    .map((entry, i) => `export const entry${i} = () => require(${JSON.stringify(entry.in)});`)
    .join('\n');
  await bundle({
    stdin: { contents, resolveDir: root },
    format: 'cjs',
    outfile: join(dist, 'cjs', 'all.js'),
    define: { 'import.meta.url': '__filename' },
  });
  write('cjs/package.json', '{ "type": "commonjs", "sideEffects": false }\n');
  for (const [i, { out }] of entries.entries()) {
    const loaded = `require('./all.js').entry${i}()`;
    // Tools look for these very assignments to recognise a default export.
    const asDefault = `exports.__esModule = true;\nexports.default = ${loaded}.default;\n`;
    write(`cjs/${out}.js`, out.startsWith('engines') ? asDefault : `module.exports = ${loaded};\n`);
  }
  cpSync(join(dist, 'types'), join(dist, 'cjs', 'types'), { recursive: true });
}

const core = join(root, 'ts', 'src', 'core');

/** The rest of core/ goes into core.js. These hold no state, and most entry points need none of them. */
const NOT_SHARED = ['engine/addon', 'engine/addon-path', 'scheme/suites'];
const shared = readdirSync(core, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => join(core, file))
  .filter((file) => !NOT_SHARED.some((name) => file === source(`core/${name}`)));

const importCore: Plugin = {
  name: 'import-core',
  setup(builder) {
    builder.onResolve({ filter: /^\..*\.js$/ }, ({ path, resolveDir }) =>
      shared.includes(join(resolveDir, path.replace(/js$/, 'ts')))
        ? { path: './core.js', external: true }
        : undefined,
    );
  },
};

/** The entry points that a page which only verifies may need. Each is one file, without core.js. */
const STAND_ALONE = [
  'verify',
  'engines-simd128-verify',
  'engines-scalar',
  'engines-scalar-verify',
  'engines-integer',
  'engines-js',
  'engines-native',
];

/** Each file adds to a cold start, so an entry point is one file and, unless it stands alone, core.js. */
async function modules(folder: string, more: typeof entries): Promise<void> {
  const outdir = join(dist, folder);
  const supplied = supply(COMPILED_BY_PLATFORM[folder]);
  const standsAlone = ({ out }: { out: string }): boolean => STAND_ALONE.includes(out);
  const contents = shared.map((file) => `export * from ${JSON.stringify(file)};`).join('\n');
  await Promise.all([
    bundle({
      stdin: { contents, resolveDir: core },
      outfile: join(outdir, 'core.js'),
      plugins: [supplied],
    }),
    bundle({
      entryPoints: entries.filter(standsAlone),
      outdir,
      plugins: [supplied],
      minifyIdentifiers: true,
      minifySyntax: true,
    }),
    bundle({
      entryPoints: [...entries.filter((entry) => !standsAlone(entry)), ...more],
      outdir,
      plugins: [supplied, importCore],
      external: ['node:*'],
    }),
  ]);
}

rmSync(dist, { recursive: true, force: true });
await Promise.all([
  modules('esm', [{ in: source('cli/main'), out: 'cli' }]),
  ...Object.keys(COMPILED_BY_PLATFORM).map((folder) => modules(folder, [])),
  run([process.execPath, join(root, 'node_modules', 'typescript', 'bin', 'tsc'), '-p', 'ts']).then(
    commonJs,
  ),
]);
for (const [name, text] of Object.entries(singleFile())) write(`c/${name}`, text);
// What `selftest` and `parity` read.
for (const name of [
  'algorand-det1024',
  'exact',
  'keygen-seeds',
  'secret-keys',
  'verify-edge',
  'verify-format',
])
  cpSync(
    join(root, 'test', 'vectors', `${name}.json.gz`),
    join(dist, 'vectors', `${name}.json.gz`),
  );
cpSync(join(root, 'test', 'vectors', 'README.md'), join(dist, 'vectors', 'README.md'));
chmodSync(join(dist, 'esm', 'cli.js'), 0o755);
