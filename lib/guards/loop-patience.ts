/** After a loop guard's first word, the model gets this many tries to change course before the next rung. */
export const GRACE = 2;

/** A result that says "still working" may be asked for this many times more often than any other. */
export const POLL_PATIENCE = 5;

/** Evidence names the latest steps only, so that a firing stays small however long the loop. */
export const MOST_EVIDENCE = 10;
