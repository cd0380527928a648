import { LRUCache } from 'lru-cache';
import { MINUTE } from '../../../billing/time.js';
import type { Sealer } from '../../../runtime/seal.js';
import type { RecurlySettings } from '../settings.js';
import { matchAddresses, senderAddress } from '../../verify/addresses.js';
import type { Admitted, Envelope, Gate } from '../../verify/gate.js';
import { digest, plainId } from '../../verify/plain.js';
import { WebhookRefusal } from '../../verify/refusal.js';
import { verifySignature } from '../../verify/signature.js';
import { basicCredentials, verifyBasicAuth } from './basic-auth.js';
import { reduceBody } from './reduce.js';
import { NOTIFICATION_ID_HEADER, recurlyScheme } from './scheme.js';
import { isXml } from './xml.js';
import { withSenders } from './senders.js';
import type { RecurlyNotification } from '../notification.js';

const MAX_EVENT_ID_LENGTH = 64;

/** Every layer that is configured must pass: the address, Basic auth, the signature. */
export function recurlyGate(settings: RecurlySettings, sealer: Sealer): Gate {
  const isAllowed = matchAddresses(withSenders(settings.RECURLY_ALLOWED_IPS));
  const isProxy = matchAddresses(settings.BILLHOOK_TRUSTED_PROXIES);
  const credentials = basicCredentials(settings);
  const isSigned = settings.RECURLY_WEBHOOK_SECRET.length > 0;
  const justIssued = new LRUCache<string, true>({ max: 10_000, ttl: 10 * MINUTE });

  function checkSender({ peer, header }: Envelope): void {
    // Every Recurly site sends from the same addresses, so an allowlist alone proves nothing.
    if (!isSigned && !credentials) {
      throw new WebhookRefusal(
        'not_configured',
        'Recurly has no credentials here. Set RECURLY_WEBHOOK_SECRET, or RECURLY_WEBHOOK_USER and RECURLY_WEBHOOK_PASSWORD.',
      );
    }
    const sender = senderAddress(peer, header('x-forwarded-for'), isProxy);
    if (settings.RECURLY_ALLOWED_IPS.length > 0 && !isAllowed(sender)) {
      throw new WebhookRefusal(
        'address',
        "The sender's address is not in RECURLY_ALLOWED_IPS. Behind a proxy, list the proxy in BILLHOOK_TRUSTED_PROXIES.",
      );
    }
    if (credentials) verifyBasicAuth(header('authorization'), credentials);
  }

  function checkUnsignedXml(): void {
    if (!credentials) {
      throw new WebhookRefusal(
        'xml_not_allowed',
        'Recurly does not sign XML. Switch the endpoint to JSON, or set RECURLY_WEBHOOK_USER, RECURLY_WEBHOOK_PASSWORD and RECURLY_ALLOW_XML=true.',
      );
    }
    if (isSigned && !settings.RECURLY_ALLOW_XML) {
      throw new WebhookRefusal(
        'xml_not_allowed',
        'Recurly does not sign XML, and a signing secret is set. Switch the endpoint to JSON, or set RECURLY_ALLOW_XML=true.',
      );
    }
  }

  function admit(envelope: Envelope, body: Buffer): Admitted<RecurlyNotification> {
    const xml = isXml(body);
    if (xml) checkUnsignedXml();
    const signed = isSigned && !xml && verifySignature(recurlyScheme(settings), envelope, body);
    const { accountCode, ...reduced } = reduceBody(body);
    const eventId = envelope.header(NOTIFICATION_ID_HEADER);
    // Nothing in the body tells a debtor's payment from a renewal's, but a renewal's invoice has only just been created.
    const invoice = reduced.object?.kind === 'invoice' ? (reduced.object.id ?? reduced.object.number) : undefined;
    if (invoice && reduced.type.endsWith('.created')) justIssued.set(invoice, true);
    const paidAtOnce = invoice !== undefined && /\.(paid|closed)$/.test(reduced.type) && justIssued.has(invoice);
    return {
      hasEventId: eventId !== undefined,
      notification: {
        provider: 'recurly',
        id: identify(eventId, body),
        receivedAt: new Date(envelope.receivedAt).toISOString(),
        ...reduced,
        ...(signed && { signed }),
        ...(paidAtOnce && { paidAtOnce }),
        ...(accountCode !== undefined && { account: sealer.toAccountRef('recurly', accountCode) }),
      },
    };
  }

  return (envelope) => {
    checkSender(envelope);
    return (body) => admit(envelope, body);
  };
}

// The header is unsigned. With the digest beside it, a replayed body cannot use up the id of another notification.
function identify(eventId: string | undefined, body: Buffer): string {
  if (eventId === undefined) return digest(body);
  const shown = eventId.length <= MAX_EVENT_ID_LENGTH ? plainId(eventId) : undefined;
  return `${shown ?? digest(eventId)}-${digest(body).slice(0, 12)}`;
}
