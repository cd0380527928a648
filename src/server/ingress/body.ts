/** A body proves nothing until all of it has come, so none may hold room that another needs. */
import type { IncomingMessage } from 'node:http';
import { BODY_WITHIN_MS, MAX_ARRIVING_BYTES, MAX_BODY_BYTES } from '../../providers/verify/limits.js';
import { Refusal } from '../../providers/verify/refusal.js';

/** About what it takes to hold a chunk beside its bytes, which is most of the cost of a body sent a byte at a time. */
const CHUNK_OVERHEAD_BYTES = 256;

interface Arriving {
  heldBytes: number;
  refuse: (refusal: Refusal) => void;
}

export function createBodyReader(): (request: IncomingMessage, receivedAt: number) => Promise<Buffer> {
  // In the order of their first bytes.
  const arriving = new Set<Arriving>();
  let heldBytes = 0;

  function hold(body: Arriving, bytes: number): void {
    arriving.add(body);
    body.heldBytes += bytes;
    heldBytes += bytes;
    while (heldBytes > MAX_ARRIVING_BYTES) oldestOverItsShare()?.refuse(crowdedOut());
  }

  // A real notification is small, or at least quick, so it is the last that this would choose.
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
      function refuse(refusal: Refusal): void {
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

function tooLarge(): Refusal {
  return new Refusal('too_large', 'The body is over 1 MiB. Send one notification in each request.');
}

function incomplete(): Refusal {
  return new Refusal('incomplete_body', `The whole body did not arrive within ${BODY_WITHIN_MS} ms. Send it again.`);
}

function crowdedOut(): Refusal {
  return new Refusal('overloaded', 'Too many unfinished bodies are arriving, and this was the slowest. Try again.');
}
