import assert from 'node:assert/strict';
import { createAuthorizer } from '../../../src/api/tokens.js';
import { parseSettings } from '../../../src/config/index.js';

describe('several tokens', () => {
  const [first, second, reader] = ['a', 'b', 'c'].map((letter) => letter.repeat(16));

  it('each get in, with the rights of their setting', () => {
    const authorize = createAuthorizer(
      parseSettings({ BILLHOOK_API_TOKEN: `${first}, ${second}`, BILLHOOK_READ_TOKEN: reader }),
    );
    for (const token of [first, second]) authorize(`Bearer ${token}`, false);
    assert.throws(() => authorize(`Bearer ${reader}`, false), { status: 403 });
    assert.throws(() => authorize(`Bearer ${first},${second}`, true), { status: 401 });
  });

  it('are each checked, and none may be in both settings', () => {
    assert.throws(() => parseSettings({ BILLHOOK_API_TOKEN: `${first},` }), /16 characters/);
    assert.throws(
      () => parseSettings({ BILLHOOK_API_TOKEN: `${first},${second}`, BILLHOOK_READ_TOKEN: second }),
      /must differ/,
    );
  });
});
