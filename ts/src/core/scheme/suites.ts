// Every scheme by name, for the pool and the command.
import { algorandSuite, buffSuite, draftSuite } from './framings.js';
import { round3Suite, type Suite } from './suite.js';

export const suites: ReadonlyMap<string, Suite> = new Map(
  ([512, 1024] as const)
    .flatMap((degree) => [
      round3Suite(degree, 'compressed'),
      round3Suite(degree, 'padded'),
      round3Suite(degree, 'ct'),
      buffSuite(degree),
      draftSuite(degree),
    ])
    .concat(algorandSuite())
    .map((suite) => [suite.name, suite]),
);
