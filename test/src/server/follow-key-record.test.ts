import assert from 'node:assert/strict';
import { createSealer } from '../../../src/runtime/seal.js';
import { followKeyRecord } from '../../../src/server/follow-key-record.js';
import { until } from '../../../src/dev/fake-providers/until.js';
import { readInstallation, updateInstallation } from '../../../src/store/installation.js';
import { createStops } from '../../../src/runtime/stops.js';
import { createLogger } from '../../../src/runtime/telemetry.js';
import { freshStore } from '../../support/store.js';

describe('an idle API or worker, when rekey retires the old key', () => {
  const [older, newer] = [Buffer.alloc(32, 1), Buffer.alloc(32, 2)];
  // While the store answers, Temporal is asked nothing.
  const client = { connection: { withDeadline: (_, call) => call() } };
  let stops;
  beforeEach(() => (stops = createStops(createLogger('silent'))));
  afterEach(() => stops.run());

  async function startAndRetire(keys) {
    const { db, sealer } = await freshStore({ sealer: createSealer(keys) });
    await followKeyRecord({ client, sealer, settings: { BILLHOOK_RECONCILE_EVERY: 10 }, stops }, db);
    assert.ok(createSealer(older).canOpen(sealer.seal('before')));
    const { sealedDigestKey } = await readInstallation(db);
    await updateInstallation(db, { sealedDigestKey: createSealer([newer, older]).retireLaterKeys(sealedDigestKey) });
    return sealer;
  }

  it('switches to the new key, though the old key is its first', async () => {
    const sealer = await startAndRetire([older, newer]);
    await until('it seals with the new key', () => createSealer(newer).canOpen(sealer.seal('after')));
  });

  it('stops if it has only the old key', async () => {
    await startAndRetire([older]);
    await assert.rejects(stops.broken, /a key that this process lacks/);
  });
});
