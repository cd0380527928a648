import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import type { Notification } from './billing/causes.js';
import type { AccountRef, Provider } from './billing/model.js';
import { Failure } from './failure.js';

export interface Sealer {
  /** Tells one key from another without revealing either. */
  fingerprint: string;
  seal: (text: string) => string;
  open: (sealed: string) => string;
  /** How Temporal and the logs show an account code. */
  label: (code: string) => string;
  /** Every label that it can have there, since workflows outlive a change of the setting. */
  labels: (code: string) => string[];
  toAccountRef: (provider: Provider, code: string) => AccountRef;
  accountCode: (account: AccountRef) => string;
}

/** A sealed value is this prefix, then base64url of nonce, tag and AES-256-GCM ciphertext. */
const FORMAT = 'v1.';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

// Even where plain codes are asked for, an email is hidden: Recurly's hosted pages use it as the account code.
const PLAIN_CODE = /^[\w.+-]{1,64}$/;

/** No pattern can tell a name or a phone number from an id, so every code is hidden unless `plainCodes` is set. */
export function createSealer(masterKey: Buffer, { plainCodes = false } = {}): Sealer {
  const derive = (purpose: string): Buffer => Buffer.from(hkdfSync('sha256', masterKey, '', `billhook ${purpose}`, 32));
  const sealingKey = derive('seal');
  const labelKey = derive('label');

  function seal(text: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', sealingKey, nonce);
    const ciphertext = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]);
    return FORMAT + Buffer.concat([nonce, cipher.getAuthTag(), ciphertext]).toString('base64url');
  }

  function open(sealed: string): string {
    const bytes = Buffer.from(sealed.slice(FORMAT.length), 'base64url');
    try {
      const nonce = bytes.subarray(0, NONCE_BYTES);
      const decipher = createDecipheriv('aes-256-gcm', sealingKey, nonce, { authTagLength: TAG_BYTES });
      decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]).toString();
    } catch {
      throw new Failure(
        'wrong_key',
        'A sealed value does not open. Restore the BILLHOOK_ENCRYPTION_KEY that sealed it.',
      );
    }
  }

  // Keyed, because a plain hash of an email is undone with a list of emails.
  const digest = (code: string): string =>
    `digest:${createHmac('sha256', labelKey).update(code).digest('hex').slice(0, 20)}`;
  const isShown = (code: string): boolean => plainCodes && PLAIN_CODE.test(code);
  const label = (code: string): string => (isShown(code) ? code : digest(code));

  return {
    fingerprint: derive('fingerprint').toString('hex').slice(0, 16),
    seal,
    open,
    label,
    labels: (code) => (PLAIN_CODE.test(code) ? [digest(code), code] : [digest(code)]),
    toAccountRef: (provider, code) => ({
      provider,
      label: label(code),
      ...(!isShown(code) && { sealed: seal(code) }),
    }),
    accountCode: (account) => (account.sealed ? open(account.sealed) : account.label),
  };
}

/** A stored notification has the label of its day, which may be the plain code. */
export function withCurrentLabel(sealer: Sealer, notification: Notification): Notification {
  const { account } = notification;
  if (!account) return notification;
  return { ...notification, account: sealer.toAccountRef(account.provider, sealer.accountCode(account)) };
}
