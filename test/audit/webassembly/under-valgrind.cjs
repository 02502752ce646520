// Runs scripts (see script.ts) in a Node that is itself under Valgrind. The argument is the addon
// of memcheck.c. Reads a list of { path, script }, and writes a list of { errors, marks, tier }.
const { readFileSync } = require('node:fs');

const memcheck = require(process.argv[2]);
// Only V8's own syntax can tell which compiler made a function, and no linter reads that.
const tierOf = new Function(
  'f',
  "return %IsLiftoffFunction(f) ? 'Liftoff' : %IsTurboFanFunction(f) ? 'TurboFan' : 'none'",
);

const modules = new Map();

function audit({ path, script }) {
  if (!modules.has(path)) modules.set(path, new WebAssembly.Module(readFileSync(path)));
  const { exports } = new WebAssembly.Instance(modules.get(path), {
    audit: { declassify: memcheck.reveal },
  });
  const { buffer } = exports.memory;
  if (!(memcheck.attach(buffer) >= 0)) throw new Error('this must run under Valgrind');
  const [io, view] = [exports.io(), new DataView(buffer)];
  const [errors, marks] = [{}, []];
  const steps = {
    zero: (offset, size) => new Uint8Array(buffer, io + offset, size).fill(0),
    store: (offset, word) => view.setUint32(io + offset, word, true),
    hide: (offset, size) => memcheck.hide(io + offset, size),
    print: (offset) => marks.push(view.getUint32(io + offset, true)),
  };
  // Node has errors of its own, so only those within a call count.
  const call = (name, ...numbers) => {
    const before = memcheck.countErrors();
    if (exports[name](io, ...numbers) < 0) throw new Error(`${name} failed`);
    const count = memcheck.countErrors() - before;
    if (count > 0) errors[name] = (errors[name] ?? 0) + count;
  };
  for (const line of script.trim().split('\n')) {
    const [word, ...numbers] = line.split(' ');
    if (word in steps) steps[word](...numbers.map(Number));
    else call(word, ...numbers.map(Number));
  }
  return { errors, marks, tier: tierOf(exports.signFinish) };
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, 'utf8')).map(audit)));
