// What tools/package.ts supplies at build time.

/** A file of wasm/modules: as a function that gives its bytes, or on edge runtimes as a compiled module. */
declare module 'wasm:*' {
  const source: object;
  export default source;
}

/** A module translated to JavaScript. Each call starts a copy, and gives its exports. */
declare module 'translated:*' {
  export default function start(): unknown;
}

/** A source file, bundled into one script. */
declare module 'script:*' {
  const text: string;
  export default text;
}

declare const PACKAGE_VERSION: string;
