import { readField } from '../assumptions.js';
import type { Sealer } from '../../../runtime/seal.js';
import { notificationId, type RebatePayNotification } from '../notification.js';
import type { RebatePaySettings } from '../settings.js';
import type { Admitted, Envelope, Gate } from '../../verify/gate.js';
import { decodeText, parseJsonObject } from '../../verify/json.js';
import { plainType } from '../../verify/plain.js';
import { WebhookRefusal } from '../../verify/refusal.js';
import { verifySignature } from '../../verify/signature.js';
import { EVENT_ID_HEADER, EVENT_TYPE_HEADER, rebatePayScheme } from './scheme.js';

export function rebatePayGate(settings: RebatePaySettings, sealer: Sealer): Gate {
  function admit(envelope: Envelope, body: Buffer): Admitted<RebatePayNotification> {
    const { header, receivedAt } = envelope;
    const signed = verifySignature(rebatePayScheme(settings), envelope, body);
    const text = decodeText(body);
    const fields = parseJsonObject(text);

    // Only the body is signed, so it wins over the headers.
    const signedId = readField(fields, settings.REBATEPAY_FIELD_ID);
    const signedType = readField(fields, settings.REBATEPAY_FIELD_TYPE);
    const id = signedId ?? header(EVENT_ID_HEADER);
    if (id === undefined) {
      throw new WebhookRefusal(
        'malformed',
        `Neither the body nor the ${EVENT_ID_HEADER} header has an event id. Set REBATEPAY_FIELD_ID to where the body keeps it.`,
      );
    }
    return {
      hasEventId: true,
      notification: {
        provider: 'rebatepay',
        id: notificationId(id),
        type: plainType(signedType ?? header(EVENT_TYPE_HEADER)),
        receivedAt: new Date(receivedAt).toISOString(),
        sealedBody: sealer.seal(text),
        ...(!(signedId && signedType) && { signed }),
      },
    };
  }

  return (envelope) => {
    if (settings.REBATEPAY_WEBHOOK_SECRET.length === 0) {
      throw new WebhookRefusal('not_configured', 'ReBate Pay has no credentials here. Set REBATEPAY_WEBHOOK_SECRET.');
    }
    return (body) => admit(envelope, body);
  };
}
