export const MAX_BODY_BYTES = 1024 * 1024;

/** Levels of JSON objects and arrays, or of XML elements. Recurly's deepest bodies have fewer than ten. */
export const MAX_DEPTH = 32;

/** The most subscriptions that are taken from one body. `reconcile` finds the changes to any others. */
export const MAX_SUBSCRIPTIONS = 200;

/** The memory for all bodies that are still arriving, and so have not been verified. */
export const MAX_ARRIVING_BYTES = 64 * MAX_BODY_BYTES;

/** Verified notifications that are waiting for Temporal. Each may hold a whole body. */
export const MAX_IN_FLIGHT = 128;

// Recurly waits 5 s and billhook promises an answer in 4. These count from when the headers are read, which under
// overload can itself take a second.
export const BODY_WITHIN_MS = 2000;
export const ANSWER_WITHIN_MS = 2700;
