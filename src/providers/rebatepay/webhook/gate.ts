import { readField } from '../assumptions.js';
import type { Sealer } from '../../../seal.js';
import type { RebatePayNotification } from '../notification.js';
import type { RebatePaySettings } from '../settings.js';
import type { Admitted, Envelope, Gate } from '../../../webhook/gate.js';
import { decodeText, parseJsonObject } from '../../../webhook/json.js';
import { digest, plainId, plainType } from '../../../webhook/plain.js';
import { Refusal } from '../../../webhook/refusal.js';
import { verifySignature } from '../../../webhook/signature.js';
import { EVENT_ID_HEADER, EVENT_TYPE_HEADER, rebatePayScheme } from './scheme.js';

export function rebatePayGate(settings: RebatePaySettings, sealer: Sealer): Gate {
  function admit(envelope: Envelope, body: Buffer): Admitted<RebatePayNotification> {
    const { header, receivedAt } = envelope;
    verifySignature(rebatePayScheme(settings), envelope, body);
    const text = decodeText(body);
    const fields = parseJsonObject(text);

    // Only the body is signed, so it wins over the headers.
    const id = readField(fields, settings.REBATEPAY_FIELD_ID) ?? header(EVENT_ID_HEADER);
    const type = readField(fields, settings.REBATEPAY_FIELD_TYPE) ?? header(EVENT_TYPE_HEADER);
    if (id === undefined) {
      throw new Refusal(
        'malformed',
        `Neither the body nor the ${EVENT_ID_HEADER} header has an event id. Set REBATEPAY_FIELD_ID to where the body keeps it.`,
      );
    }
    return {
      hasEventId: true,
      notification: {
        provider: 'rebatepay',
        id: plainId(id) ?? digest(id),
        type: plainType(type),
        receivedAt: new Date(receivedAt).toISOString(),
        sealedBody: sealer.seal(text),
      },
    };
  }

  return (envelope) => {
    if (settings.REBATEPAY_WEBHOOK_SECRET.length === 0) {
      throw new Refusal('not_configured', 'ReBate Pay has no credentials here. Set REBATEPAY_WEBHOOK_SECRET.');
    }
    return (body) => admit(envelope, body);
  };
}
