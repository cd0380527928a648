/** A body cannot be verified until it is complete, so an unfinished body must not hold memory that others need. */
import type { IncomingMessage } from 'node:http';
import { BODY_WITHIN_MS, MAX_ARRIVING_BYTES, MAX_BODY_BYTES } from '../../providers/verify/limits.js';
import { WebhookRefusal } from '../../providers/verify/refusal.js';

/** Roughly the memory that a chunk takes beyond its bytes. This is the main cost of a body sent a byte at a time. */
const CHUNK_OVERHEAD_BYTES = 256;

interface Arriving {
  heldBytes: number;
  refuse: (refusal: WebhookRefusal) => void;
}

export function createBodyReader(): (request: IncomingMessage, receivedAt: number) => Promise<Buffer> {
  // The unfinished bodies, ordered by the arrival of their first byte.
  const arriving = new Set<Arriving>();
  let heldBytes = 0;

  function hold(body: Arriving, bytes: number): void {
    arriving.add(body);
    body.heldBytes += bytes;
    heldBytes += bytes;
    while (heldBytes > MAX_ARRIVING_BYTES) oldestOverItsShare()?.refuse(crowdedOut());
  }

  // A real notification is small, or at least quick, so it is the least likely body to be chosen here.
  function oldestOverItsShare(): Arriving | undefined {
    for (const body of arriving) if (body.heldBytes * arriving.size >= heldBytes) return body;
  }

  return (request, receivedAt) =>
    new Promise((resolve, reject) => {
      if (Number(request.headers['content-length']) > MAX_BODY_BYTES) throw tooLarge();
      const chunks: Buffer[] = [];
      let length = 0;
      const body: Arriving = { heldBytes: 0, refuse };
      const timer = setTimeout(giveUp, receivedAt + BODY_WITHIN_MS - Date.now());
      request.on('data', take).on('end', finish).on('close', giveUp);

      function take(chunk: Buffer): void {
        chunks.push(chunk);
        length += chunk.length;
        if (length > MAX_BODY_BYTES) refuse(tooLarge());
        else hold(body, chunk.length + CHUNK_OVERHEAD_BYTES);
      }
      function finish(): void {
        resolve(Buffer.concat(chunks));
        release();
      }
      function giveUp(): void {
        refuse(incomplete());
      }
      function refuse(refusal: WebhookRefusal): void {
        reject(refusal);
        release();
      }
      function release(): void {
        clearTimeout(timer);
        request.off('data', take).off('end', finish).off('close', giveUp);
        if (arriving.delete(body)) heldBytes -= body.heldBytes;
        chunks.length = 0;
      }
    });
}

function tooLarge(): WebhookRefusal {
  return new WebhookRefusal('too_large', 'The body is over 1 MiB. Send one notification in each request.');
}

function incomplete(): WebhookRefusal {
  return new WebhookRefusal(
    'incomplete_body',
    `The whole body did not arrive within ${BODY_WITHIN_MS} ms. Send it again.`,
  );
}

function crowdedOut(): WebhookRefusal {
  return new WebhookRefusal(
    'overloaded',
    'Too many unfinished bodies are arriving, and this was the slowest. Try again.',
  );
}
