// What browsers.ts runs in a page.
import type { Results } from './comparison.ts';
import { DEGREES, ourTimers, peerTimers } from './contenders.ts';
import { interleave } from './measure.ts';

const byDegree: Results[] = [];
for (const degree of DEGREES) {
  // Firefox's clock is coarse, so the turns are long.
  byDegree.push(
    await interleave(
      { ...ourTimers(degree, 'simd128'), ...(await peerTimers(degree)) },
      21,
      50_000,
    ),
  );
}
document.body.append(
  Object.assign(document.createElement('output'), { textContent: JSON.stringify(byDegree) }),
);
