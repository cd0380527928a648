import assert from 'node:assert/strict';
import { freshNamespace } from '../../../support/temporal.js';
import { inputOf, startIngress } from '../../server/ingress/ingress.js';
import { BASIC, rebate, sealer, SECRET, UUID, WHSEC, xml } from '../../providers/verify/samples.js';
import { billhook } from './send-verify.js';

const environment = {
  ...BASIC,
  RECURLY_WEBHOOK_SECRET: SECRET,
  RECURLY_ALLOW_XML: 'true',
  REBATEPAY_WEBHOOK_SECRET: WHSEC,
  REBATEPAY_FIELD_SUBSCRIPTION: 'data.object.id',
};

describe('billhook send', () => {
  let client, ingress;
  before(async () => {
    ({ client } = await freshNamespace());
    ingress = await startIngress(client, environment);
  });
  after(() => ingress.close());

  const send = (line, changes = {}, files?) =>
    billhook(['send', ...line.split(' ')], { ...environment, PORT: String(ingress.port), ...changes }, files);

  async function accepted(sending) {
    const { code, output } = await sending;
    assert.equal(code, 0, output);
    assert.match(output, /^accepted \S+\n$/);
    return inputOf(client, output.split(/\s/)[1]);
  }

  async function assertFails(sending, message) {
    const { code, output } = await sending;
    assert.match(output, message);
    assert.equal(code, 1);
  }

  it("makes up a Recurly notification for this machine's ingress, and repeats it under the same event id", async () => {
    const line = `recurly subscription.pause.scheduled --subscription ${UUID} --id abc --account acme --event-id n1`;
    const { id, type, object, account } = await accepted(send(line));
    assert.deepEqual(
      [type, object, sealer.accountCode(account)],
      ['subscription.pause.scheduled', { kind: 'subscription', id: 'abc', uuid: UUID }, 'acme'],
    );
    assert.deepEqual(await send(line), { code: 0, output: `duplicate recurly:notification:${id}\n` });
  });

  it("puts ReBate Pay's fields where the settings say", async () => {
    const { sealedBody } = await accepted(send('rebatepay subscription.created --subscription sub_9 --account cus_9'));
    const { type, data } = JSON.parse(sealer.open(sealedBody));
    assert.deepEqual([type, data.object.id, data.customerId], ['subscription.created', 'sub_9', 'cus_9']);
  });

  it('sends a file byte for byte', async () => {
    const body = ` ${rebate({ id: 'evt_file', note: 'é' })}\r\n`;
    const line = `rebatepay saved --url ${ingress.url}/webhooks/rebatepay/`;
    assert.equal(sealer.open((await accepted(send(line, {}, { saved: body }))).sealedBody), body);
  });

  it('sends XML as Recurly does, with no event id', async () => {
    assert.match((await accepted(send('recurly a.xml', {}, { 'a.xml': xml() }))).id, /^[\da-f]{32}$/);
  });

  it("fails with the ingress's reason", () =>
    assertFails(send('recurly account.created', { RECURLY_WEBHOOK_SECRET: 'other' }), /401\. The signature does not/));

  it('fails on a missing file, a word that is no type, or no secret', async () => {
    await assertFails(send('recurly missing.json'), /Cannot read missing\.json/);
    await assertFails(send('recurly renewed'), /neither a file nor a type/);
    await assertFails(send('rebatepay payment.failed', { REBATEPAY_WEBHOOK_SECRET: '' }), /SECRET is not set/);
  });

  it('fails when the ingress has stopped', async () => {
    const stopped = await startIngress(client, environment);
    await stopped.close();
    await assertFails(send(`recurly account.created --url ${stopped.url}`), /Cannot reach .*ECONNREFUSED/);
  });
});
