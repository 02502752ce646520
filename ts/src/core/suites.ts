// Every scheme by name, for the pool and the command.
import { buff, draft } from './framings.js';
import { defineSuite, round3Suite, type Suite } from './suite.js';

export const suites: ReadonlyMap<string, Suite> = new Map(
  ([512, 1024] as const)
    .flatMap((degree) => [
      round3Suite(degree, 'compressed'),
      round3Suite(degree, 'padded'),
      round3Suite(degree, 'ct'),
      defineSuite(`falcon${degree}buff`, degree, 'padded', buff),
      defineSuite(`fndsa${degree}`, degree, 'padded', draft),
    ])
    .map((suite) => [suite.name, suite]),
);
