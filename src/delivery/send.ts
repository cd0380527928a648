import { Webhook } from 'standardwebhooks';
import type { Sealer } from '../runtime/seal.js';
import { stillSigning, type StoredEndpoint } from '../store/endpoints.js';
import { post, type PostResult } from './post.js';

/** Posts an event to an endpoint that is a URL, with a signature for each secret that it has. */
export function postEvent(sealer: Sealer, endpoint: StoredEndpoint, id: string, body: string): Promise<PostResult> {
  const now = new Date();
  const secrets = [endpoint.sealedSecret ?? '', ...stillSigning(endpoint).map(({ sealed }) => sealed)].map(sealer.open);
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'billhook',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': secrets.map((secret) => new Webhook(secret).sign(id, now, body)).join(' '),
  };
  return post(new URL(sealer.open(endpoint.sealedUrl ?? '')), headers, body);
}
