/** The limits on what workflows are given. This file imports no package, so that a command starts without Temporal's SDK. */
import type { SignalName } from '../src/billing/causes.js';

/** An id that is safe to show and to put in a workflow id: no email, no markup, and far from the 255-byte limit. */
export const PLAIN_ID = /^[\w.:-]{1,128}$/;

/** A signal's `actor` and `reason` are cut to these lengths. */
export const MAX_ACTOR_LENGTH = 200;
export const MAX_REASON_LENGTH = 1000;

export const signalNames: SignalName[] = ['renew', 'cancel', 'payment', 'refresh'];
