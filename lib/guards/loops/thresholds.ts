/**
 * Every number that decides what the detector makes of a run. Caps on memory and time stand beside the code that they
 * bound. `bench/detector-fit.ts` fits the last group.
 * Where a more patient value than its choice does nearly as well, that is used.
 */
export const THRESHOLDS = {
  // Stage 1: normalise
  /** A shorter duration in a call only lets a command finish, and is no wait. */
  pauseSeconds: 2,
  /** An argument this long that runs over several lines is a file, a patch or a script. */
  contentLength: 100,

  // Stage 2: measure what is new
  /** A call is compared with this many of its tool's latest calls. */
  recentCalls: 4,
  /** With this share of their tokens, it is similar to them. */
  similarShare: 0.6,
  /** With up to this many tokens swapped for others, it is about the next subject. */
  swappedTokens: 2,
  /** In a command of more tokens than this, a swap is more likely a tweak than a subject. */
  shortCommand: 6,
  /** A line that counts on through this many changes of the result around it is a harness's counter. */
  counterSightings: 2,
  /** A number that moves one way this often is getting somewhere, even if it sets no record. */
  steadyMoves: 4,

  // Stage 3: judge progress
  /** This many new lines are progress, whatever else is true of them. */
  manyLines: 3,
  /** This many rows with new values, after the first, are a list that goes on. */
  manyRows: 2,
  /** A call that works this many calls after it failed, with a pause between at most, is a retry that got through. */
  retryGap: 2,
  /** The share of new words that makes a user's turn a person's, and a model's talk worth a step. */
  newTurnShare: 0.5,
  newTalkShare: 0.3,
  /** The characters of new text in a reply that make a retry a reasoned one. */
  reasoningLength: 30,
  /** A gap of this many milliseconds on the run's clock is a pause. */
  clockPauseMs: 20_000,
  /** A pause excuses one look each by this many calls. */
  callsAfterPause: 6,
  /** How many times longer than a plain repeat a poll may go on: with no pause, and with one. */
  pollPatience: 4,
  pausePatience: 10,
  /** The steps between a guard's first rung and its next, in a run that has achieved nothing. */
  grace: 2,
  /** Each step that gains something, after this many, earns one more. */
  freeGains: 6,
  /** Each so many tokens that the model wrote up to its last gain earn one more reasoned retry. */
  tokensPerRetry: 10,
  /** The steps between the first rung and the next for a run that drifts or waits. */
  slowGrace: 7,
  /** After this many gains, a run that varies a call for a known answer is investigating, and not stuck. */
  productiveGains: 10,
  /** How many idle steps a step of progress makes up for. A detail makes up for one. */
  progressCredit: 10,

  // Stage 3, fitted to long runs
  /** The most grace that gains can earn, and the most that reasoned retries can. */
  mostGrace: 10,
  mostRetries: 60,
  /** A run drifts when its idle steps reach this many times the limit of `no-progress`. */
  driftFactor: 10,
};
