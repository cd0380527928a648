import { createHash, timingSafeEqual } from 'node:crypto';
import type { Settings } from '../config/index.js';
import { Problem } from './problem.js';

const NO_TOKEN = 'Send BILLHOOK_API_TOKEN or BILLHOOK_READ_TOKEN as "Authorization: Bearer <token>".';
const NOT_FOR_READERS =
  'BILLHOOK_READ_TOKEN may only read accounts, subscriptions, features and the status, and refresh accounts. This needs BILLHOOK_API_TOKEN.';

// Digests have one length, which a constant-time comparison needs.
const digest = (token: string): Buffer => createHash('sha256').update(token).digest();

export function createAuthorizer(settings: Settings): (authorization: string, forReaders: boolean) => void {
  const [admin, reader] = [settings.BILLHOOK_API_TOKEN, settings.BILLHOOK_READ_TOKEN].map((tokens) =>
    tokens?.map(digest),
  );

  return (authorization, forReaders) => {
    const given = digest(/^bearer +(\S+)$/i.exec(authorization)?.[1] ?? '');
    const isGiven = (token: Buffer): boolean => timingSafeEqual(given, token);
    if (admin?.some(isGiven)) return;
    if (!reader?.some(isGiven)) throw new Problem(401, 'unauthorized', NO_TOKEN);
    if (!forReaders) throw new Problem(403, 'forbidden', NOT_FOR_READERS);
  };
}
