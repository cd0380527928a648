import { createHmac } from 'node:crypto';
import type { Sealer } from '../runtime/seal.js';
import { SECRET_PREFIX, stillSigning, type StoredEndpoint } from '../store/endpoints.js';
import { post, type Sent } from './post.js';

/**
 * Posts events to an endpoint that is a URL, with a Standard Webhooks signature for each secret that it has. The
 * standard's own library computes its HMAC in JavaScript, which is several times slower.
 */
export function posterFor(sealer: Sealer, endpoint: StoredEndpoint): (id: string, body: string) => Promise<Sent> {
  let url: URL | undefined, keys: Buffer[] | undefined;
  return (id, body) => {
    url ??= new URL(sealer.open(endpoint.sealedUrl ?? ''));
    keys ??= [endpoint.sealedSecret ?? '', ...stillSigning(endpoint).map(({ sealed }) => sealed)].map((sealed) =>
      Buffer.from(sealer.open(sealed).slice(SECRET_PREFIX.length), 'base64'),
    );
    const timestamp = String(Math.floor(Date.now() / 1000));
    const signatures = keys.map((key) => createHmac('sha256', key).update(`${id}.${timestamp}.${body}`));
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'billhook',
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': signatures.map((signature) => `v1,${signature.digest('base64')}`).join(' '),
    };
    return post(url, headers, body);
  };
}
