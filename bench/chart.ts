import { writeFileSync } from 'node:fs';
import { type Results, typical } from './comparison.ts';

const PANELS: Record<string, [sample: string, label: string][]> = {
  'Falcon-512 signatures a second': [
    ['sign-prepared: AVX2', 'falcon-simd, native AVX2, prepared'],
    ['sign-prepared: simd128', 'falcon-simd, WebAssembly, prepared'],
    ['sign: simd128', 'falcon-simd, WebAssembly, one-shot'],
    ['sign: PQClean AVX2', 'PQClean, native AVX2'],
    ['sign-prepared: fn-dsa 0.4', 'fn-dsa 0.4, native, prepared'],
    ['sign: noble', 'noble, JavaScript'],
    ['sign: liboqs-js', 'liboqs-js, WebAssembly'],
  ],
  'Falcon-512 verifications a second, one-shot': [
    ['verify: AVX2', 'falcon-simd, native AVX2'],
    ['verify: simd128', 'falcon-simd, WebAssembly'],
    ['verify: fn-dsa 0.4', 'fn-dsa 0.4, native'],
    ['verify: PQClean AVX2', 'PQClean, native AVX2'],
    ['verify: liboqs-js', 'liboqs-js, WebAssembly'],
    ['verify: noble', 'noble, JavaScript'],
  ],
};

const [WIDTH, LABELS, LONGEST_BAR, ROW] = [760, 270, 410, 26];

export function drawChart(path: string, results: Results): void {
  const shapes: string[] = [];
  let y = 8;
  for (const [title, bars] of Object.entries(PANELS)) {
    y += ROW;
    shapes.push(`<text x="16" y="${y}" font-weight="bold" font-size="15">${title}</text>`);
    const rates = bars.map(([name]) => 1e6 / typical(name, results[name]));
    for (const [i, [, label]] of bars.entries()) {
      y += ROW;
      const length = Math.round((LONGEST_BAR * rates[i]) / Math.max(...rates));
      shapes.push(
        `<text x="${LABELS - 10}" y="${y}" text-anchor="end">${label}</text>`,
        `<rect x="${LABELS}" y="${y - 14}" width="${length}" height="18" fill="${label.startsWith('falcon-simd') ? '#0b7285' : '#adb5bd'}"/>`,
        `<text x="${LABELS + length + 8}" y="${y}">${Math.round(rates[i]).toLocaleString('en-US')}</text>`,
      );
    }
    y += ROW / 2;
  }
  const head = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${y + 8}" font-family="sans-serif" font-size="13" fill="#212529">`;
  writeFileSync(
    path,
    [head, '<rect width="100%" height="100%" fill="#fff"/>', ...shapes, '</svg>', ''].join('\n'),
  );
}
