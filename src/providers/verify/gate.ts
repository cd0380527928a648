import type { Notification } from '../../billing/causes.js';

/** The parts of a request that are known before its body is read. */
export interface Envelope {
  /** The address at the other end of the socket. */
  peer: string;
  /** A header's value, by its name in lower case. An empty header counts as absent. */
  header: (name: string) => string | undefined;
  /** Milliseconds since 1970. */
  receivedAt: number;
}

export interface Admitted<Own = Notification> {
  notification: Own;
  /** Without an event id, two real notifications can be the same bytes, and so look like one repeated. */
  hasEventId: boolean;
}

/**
 * A provider's checks, in two steps so that a stranger's body need not be read. The first step checks the envelope and
 * returns the function that checks the body. Neither step does any I/O or throws anything but a `WebhookRefusal`.
 */
export type Gate = (envelope: Envelope) => (body: Buffer) => Admitted;
