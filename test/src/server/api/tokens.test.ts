import assert from 'node:assert/strict';
import { createRoleFinder } from '../../../../src/server/api/tokens.js';
import { parseSettings } from '../../../../src/server/config/index.js';

describe('several tokens', () => {
  const [first, second, reader] = ['a', 'b', 'c'].map((letter) => letter.repeat(16));

  it('each get in, with the rights of their setting', () => {
    const roleOf = createRoleFinder(
      parseSettings({ BILLHOOK_API_TOKEN: `${first}, ${second}`, BILLHOOK_READ_TOKEN: reader }),
    );
    assert.deepEqual([first, second, reader, `${first},${second}`, ''].map(roleOf), [
      'admin',
      'admin',
      'reader',
      undefined,
      undefined,
    ]);
  });

  it('are each checked, and none may be in two settings', () => {
    assert.throws(() => parseSettings({ BILLHOOK_API_TOKEN: `${first},` }), /16 characters/);
    for (const name of ['BILLHOOK_APP_TOKEN', 'BILLHOOK_READ_TOKEN', 'BILLHOOK_SUPPORT_TOKEN'])
      assert.throws(() => parseSettings({ BILLHOOK_API_TOKEN: `${first},${second}`, [name]: second }), /must differ/);
  });
});
