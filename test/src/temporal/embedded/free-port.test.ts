import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { freePort } from '../../../../src/temporal/embedded/free-port.js';

describe('freePort', () => {
  it('gives the preferred port while it is free, and another once it is busy', async () => {
    const preferred = await freePort();
    assert.equal(await freePort(preferred), preferred);

    const occupant = createServer().listen(preferred, '127.0.0.1');
    await once(occupant, 'listening');
    const other = await freePort(preferred).finally(() => occupant.close());
    assert.notEqual(other, preferred);
  });
});
