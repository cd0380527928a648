import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { defaultPayloadConverter } from '@temporalio/common';
import { opened, textOf } from '../../chaos/contents.js';
import { createSealer } from '../../src/runtime/seal.js';

describe('what the chaos oracle searches', () => {
  it("shows a code that is sealed inside a sealed value in a history's payload", () => {
    const sealer = createSealer(randomBytes(32));
    const payload = defaultPayloadConverter.toPayload({ body: sealer.seal(`{"code":"${sealer.seal('acme')}"}`) });
    const text = textOf({ events: [{ eventId: 1, input: { payloads: [payload] }, memo: null }] });
    assert.doesNotMatch(text, /acme/);
    assert.match(opened(text, sealer), /{"code":"acme"}/);
  });
});
