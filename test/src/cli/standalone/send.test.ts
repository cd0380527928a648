import assert from 'node:assert/strict';
import { freePort } from '../../../../src/temporal/embedded/free-port.js';
import { useApi } from '../../../support/api.js';
import { useOperatorApi } from '../../../support/operator-api.js';
import { SECRET } from '../../providers/verify/samples.js';
import { apiSettings } from '../in-process.js';
import { billhook } from './send-verify.js';

describe('billhook send, where no ingress listens', () => {
  const [simulation, real] = [useOperatorApi(), useApi()];
  async function send(beside, env = {}) {
    const settings = { ...apiSettings(beside), PORT: String(await freePort()), ...env };
    const { code, output } = await billhook(['send', 'recurly', 'account.created'], settings);
    assert.equal(code, 1);
    return output;
  }

  it('says that a simulation takes no webhooks, whether or not a secret is set', async () => {
    for (const env of [{}, { RECURLY_WEBHOOK_SECRET: SECRET }])
      assert.match(await send(simulation, env), /^billhook: The running billhook is a simulation.*`billhook sim`/);
  });

  it('gives the usual cause beside a billhook that is not simulating', async () => {
    assert.match(await send(real), /RECURLY_WEBHOOK_SECRET is not set/);
    assert.match(await send(real, { RECURLY_WEBHOOK_SECRET: SECRET }), /Cannot reach/);
  });
});
