import type { IncomingMessage } from 'node:http';
import getRawBody from 'raw-body';
import { byDeadline } from '../deadline.js';
import { BODY_WITHIN_MS, MAX_BODY_BYTES } from '../webhook/limits.js';
import { Refusal } from '../webhook/refusal.js';

export async function readBody(request: IncomingMessage, receivedAt: number): Promise<Buffer> {
  const reading = getRawBody(request, { limit: MAX_BODY_BYTES, length: request.headers['content-length'] });
  try {
    return await byDeadline(receivedAt + BODY_WITHIN_MS, reading, incomplete);
  } catch (error) {
    if ((error as getRawBody.RawBodyError).type !== 'entity.too.large') throw incomplete();
    throw new Refusal('too_large', 'The body is over 1 MiB. Send one notification in each request.');
  }
}

function incomplete(): Refusal {
  return new Refusal('incomplete_body', `The whole body did not arrive within ${BODY_WITHIN_MS} ms. Send it again.`);
}
