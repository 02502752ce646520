// Turns plans into calls of a module, for each audit of WebAssembly. A script has a step on each
// line: a word and two numbers. Offsets count from the block of native/engine/exports.h.
//
//   zero OFFSET SIZE    writes zeros          hide OFFSET SIZE    marks bytes as secret
//   store OFFSET WORD   writes 32 bits        print OFFSET 0      prints 32 bits
//   EXPORT A B          a call, which must succeed
import { SECRET_KEY, SIGNATURE, WINDOW } from '../../../ts/src/core/engine/layout.ts';
import { ALGORAND, CT, marksOf, type Plan, type PlannedCall } from '../plans.ts';

/** As in programs/secret_calls.h and programs/inputs.h. */
const [SEED_SIZE, ENTROPY_SIZE, MESSAGE_SIZE, MARK_OFFSET] = [48, 32, 59, 200];
const PUBLIC_KEY_SIZE = { 512: 897, 1024: 1793 };
const [SECOND_SAMPLER, DRAFT_FRAMING] = [1 << 18, 2];

const input = (choice, size, isSecret) => [
  ['zero', WINDOW, size],
  ['store', WINDOW, choice],
  ...(isSecret ? [['hide', WINDOW, size]] : []),
];

/** A module signs in one way only, so two calls of a plan are enough to meet both samplers. */
const signaturesOf = ({ calls }: Plan) => calls.filter(({ name }) => /^(SIGN|STREAM)$/.test(name));

function stepsOf(plan: Plan, hidesMessage: boolean) {
  const { framing, degree, format, keySize } = plan;
  const scheme = framing | (Math.log2(degree) << 8) | (format << 16);
  const isAlgorand = framing === ALGORAND;
  const message = (update, choice) => [
    ...input(choice, MESSAGE_SIZE, hidesMessage),
    [update, MESSAGE_SIZE, 0],
  ];
  const signing = ({ choice, sampler }: PlannedCall) =>
    isAlgorand
      ? [['algorandStart', 0, 0], ...message('algorandUpdate', choice), ['algorandFinish', 0, 0]]
      : [
          ...input(choice, ENTROPY_SIZE, true),
          ['signStart', ENTROPY_SIZE, sampler === 2 ? SECOND_SAMPLER : 0],
          ...message('update', choice),
          ['signFinish', 0, 0],
        ];
  return [
    ...input(0, SEED_SIZE, true),
    ['keygen', scheme, SEED_SIZE],
    ['hide', SECRET_KEY, keySize],
    [isAlgorand ? 'prepareAlgorand' : 'prepareSigner', scheme, keySize],
    ['signerPublicKey', 0, 0],
    ['prepareVerifier', scheme, PUBLIC_KEY_SIZE[degree]],
    ...signaturesOf(plan).flatMap((call) => [
      ...signing(call),
      ['print', SIGNATURE + MARK_OFFSET, 0],
      ['verifyStart', call.size, 0],
      ...message('update', call.choice),
      ['verifyFinish', call.size, 0],
      ...input(call.choice, MESSAGE_SIZE, hidesMessage),
      ['verifyWhole', call.size | (MESSAGE_SIZE << 11), 0],
    ]),
    ...(isAlgorand ? [] : [['convertSecretKey', DRAFT_FRAMING, 0]]),
  ];
}

/** `marks` is what the script must print. A control hides the message in every format. */
export const scriptOf = (plans: Plan[], isControl = false) => ({
  script: plans
    .flatMap((plan) => stepsOf(plan, isControl || plan.format === CT))
    .map((step) => `${step.join(' ')}\n`)
    .join(''),
  marks: marksOf(plans.flatMap(signaturesOf)),
});
