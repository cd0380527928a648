import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import type { Notification } from '../billing/causes.js';
import type { AccountRef, Provider } from '../billing/model.js';
import { SECOND } from '../billing/time.js';
import { Failure } from './failure.js';

/** The record of an installation's keys, which the store and the Schedule both keep. */
export interface KeyRecord {
  /** The fingerprint of the key that the installation began with. */
  fingerprint: string;
  /**
   * The digest key in hex, followed by the fingerprints of the keys that `rekey` has retired, with a space before each.
   * 0.2.0 reads the hex and ignores the rest. Absent where 0.1.0 wrote the record.
   */
  sealedDigestKey?: string | null;
}

export interface Sealer {
  /** Identifies the first key without revealing it. */
  fingerprint: string;
  hasLaterKeys: boolean;
  seal: (text: string) => string;
  open: (sealed: string) => string;
  canOpen: (sealed: string) => boolean;
  /** Takes a sealed value, or JSON that holds some. Each value that a later key sealed is sealed again with the first. */
  reseal: (text: string) => string;
  /** The record that `useRecord` accepted. Before that call, the record for a new installation. */
  record: () => Key['record'];
  /**
   * Adopts the record's digest key, and from now on seals with the first key that the record has not retired. Returns
   * false, and changes nothing, if none of the keys opens the record or all of them are retired.
   */
  useRecord: (record: KeyRecord) => boolean;
  /** Returns a record's `sealedDigestKey` with every key but the first retired, sealed by the same key as before. */
  retireLaterKeys: (sealedDigestKey: string) => string;
  /** After this time, in milliseconds since 1970, sealing fails with `KEY_UNCONFIRMED` until a later time is given. */
  sealUntil: (time: number) => void;
  digest: (text: string) => string;
  /** How Temporal and the logs show an account code. */
  label: (code: string) => string;
  /** Every label that a code can have in Temporal, since workflows outlive a change of BILLHOOK_PLAIN_ACCOUNT_CODES. */
  labels: (code: string) => string[];
  toAccountRef: (provider: Provider, code: string) => AccountRef;
  accountCode: (account: AccountRef) => string;
}

/**
 * A process may seal for this long after it last read the key record. `rekey` can therefore tell when every process has
 * seen a change.
 */
export const KEY_CONFIRMED_FOR = 90 * SECOND;
export const KEY_UNCONFIRMED = 'key_unconfirmed';

/** A sealed value is this prefix, then base64url of nonce, tag and AES-256-GCM ciphertext. */
const FORMAT = 'v1.';
const SEALED = /\bv1\.[\w-]{38,}/g;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

// Even where plain codes are asked for, an email is hidden: Recurly's hosted pages use it as the account code.
const PLAIN_CODE = /^[\w.+-]{1,64}$/;

/**
 * Every key opens values. The first key seals them, unless `rekey` has retired it. No pattern can tell a name or a
 * phone number from an id, so every account code is hidden unless `plainCodes` is set.
 */
export function createSealer(masterKeys: Buffer | [Buffer, ...Buffer[]], { plainCodes = false } = {}): Sealer {
  const [firstMaster, ...laterMasters] = Array.isArray(masterKeys) ? masterKeys : [masterKeys];
  const [first, later] = [keyFrom(firstMaster), laterMasters.map(keyFrom)];
  const keys = [first, ...later];
  let { digestKey, record } = first;
  let sealingKey = first;
  let sealsUntil = Infinity;

  function seal(text: string): string {
    if (Date.now() <= sealsUntil) return sealingKey.seal(text);
    throw new Failure(
      KEY_UNCONFIRMED,
      'This process has not been able to check lately that its encryption key is still in use, so it seals nothing.',
    );
  }

  function openWith(some: Key[], sealed: string): string | undefined {
    return some.reduce<string | undefined>((text, key) => text ?? key.open(sealed), undefined);
  }

  function open(sealed: string): string {
    const text = openWith(keys, sealed);
    if (text !== undefined) return text;
    throw new Failure('wrong_key', 'A sealed value does not open. Restore the BILLHOOK_ENCRYPTION_KEY that sealed it.');
  }

  function useRecord({ fingerprint, sealedDigestKey }: KeyRecord): boolean {
    const sealed =
      sealedDigestKey ?? keys.find((key) => key.record.fingerprint === fingerprint)?.record.sealedDigestKey;
    const text = sealed && openWith(keys, sealed);
    if (!text) return false;
    const [hex = '', ...retired] = text.split(' ');
    const usable = keys.find((key) => !retired.includes(key.record.fingerprint));
    if (!usable) return false;
    [digestKey, record, sealingKey] = [Buffer.from(hex, 'hex'), { fingerprint, sealedDigestKey: sealed }, usable];
    return true;
  }

  function retireLaterKeys(sealedDigestKey: string): string {
    const [hex, ...before] = open(sealedDigestKey).split(' ');
    const retired = new Set([...before, ...later.map((key) => key.record.fingerprint)]);
    retired.delete(first.record.fingerprint);
    const sealedBy = later.find((key) => key.open(sealedDigestKey) !== undefined) ?? first;
    return sealedBy.seal([hex, ...retired].join(' '));
  }

  // The digest is keyed, because a plain hash of an email can be reversed with a list of emails.
  const digest = (text: string): string =>
    `digest:${createHmac('sha256', digestKey).update(text).digest('hex').slice(0, 20)}`;
  const isShown = (code: string): boolean => plainCodes && PLAIN_CODE.test(code);
  const label = (code: string): string => (isShown(code) ? code : digest(code));

  return {
    fingerprint: first.record.fingerprint,
    hasLaterKeys: later.length > 0,
    seal,
    open,
    canOpen: (sealed) => openWith(keys, sealed) !== undefined,
    reseal: (text) =>
      text.replace(SEALED, (sealed) => {
        const plain = first.open(sealed) === undefined ? openWith(later, sealed) : undefined;
        return plain === undefined ? sealed : first.seal(plain);
      }),
    record: () => record,
    useRecord,
    retireLaterKeys,
    sealUntil(time) {
      sealsUntil = time;
    },
    digest,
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

interface Key {
  seal: (text: string) => string;
  open: (sealed: string) => string | undefined;
  /** The digest key and the record for an installation that begins with this key. */
  digestKey: Buffer;
  record: { fingerprint: string; sealedDigestKey: string };
}

function keyFrom(masterKey: Buffer): Key {
  const derive = (purpose: string): Buffer => Buffer.from(hkdfSync('sha256', masterKey, '', `billhook ${purpose}`, 32));
  const [sealingKey, digestKey] = [derive('seal'), derive('label')];

  function seal(text: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', sealingKey, nonce);
    const ciphertext = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]);
    return FORMAT + Buffer.concat([nonce, cipher.getAuthTag(), ciphertext]).toString('base64url');
  }

  function open(sealed: string): string | undefined {
    const bytes = Buffer.from(sealed.slice(FORMAT.length), 'base64url');
    try {
      const nonce = bytes.subarray(0, NONCE_BYTES);
      const decipher = createDecipheriv('aes-256-gcm', sealingKey, nonce, { authTagLength: TAG_BYTES });
      decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]).toString();
    } catch {
      return undefined;
    }
  }

  const fingerprint = derive('fingerprint').toString('hex').slice(0, 16);
  return { seal, open, digestKey, record: { fingerprint, sealedDigestKey: seal(digestKey.toString('hex')) } };
}

/**
 * Relabels a stored notification's account. The stored label followed the setting of its time, and may be the plain
 * code.
 */
export function withCurrentLabel(sealer: Sealer, notification: Notification): Notification {
  const { account } = notification;
  if (!account) return notification;
  return { ...notification, account: sealer.toAccountRef(account.provider, sealer.accountCode(account)) };
}
