import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { parseSettings, settingsMatching } from '../../../../src/server/config/index.js';
import { settingsSchema } from '../../../../src/server/config/settings.js';
import { useApi } from '../../../support/api.js';
import { billhook } from '../../../support/cli.js';
import { scratchFolder } from '../../../support/scratch.js';

function fileOf(content) {
  const path = join(scratchFolder(), 'file');
  writeFileSync(path, content);
  return path;
}

const TOKEN = 'a-token-that-nobody-may-see';

describe('a secret that is given as NAME_FILE', () => {
  it('is read for every setting whose name says that it is a secret', () => {
    const names = Object.keys(settingsSchema.shape).filter((name) =>
      /(SECRET|TOKEN|PASSWORD|KEY|CREDENTIALS?|DATABASE_URL)S?$/.test(name),
    );
    assert.ok(names.length > 10);
    // Some settings are refused without others, so the outcome may be the same error.
    const outcomeOf = (environment) => {
      try {
        return parseSettings(environment);
      } catch ({ message }) {
        return message;
      }
    };
    for (const name of names) {
      const value = name === 'DATABASE_URL' ? 'postgres://me:secret@db/billhook' : 'ab'.repeat(32);
      const fromFile = outcomeOf({ [`${name}_FILE`]: fileOf(value) });
      assert.deepEqual(fromFile, outcomeOf({ [name]: value }), `${name} is not registered as a secret`);
      assert.notDeepEqual(fromFile, outcomeOf({}), name);
    }
  });

  it('may be saved with a newline, CRLF or a byte-order mark, and may stand beside an empty NAME', () => {
    for (const saved of [`${TOKEN}\n`, `${TOKEN}\r\n\r\n`, `\uFEFF${TOKEN}\r\n`]) {
      const environment = { RECURLY_API_KEY: '', RECURLY_API_KEY_FILE: fileOf(saved) };
      assert.equal(parseSettings(environment, ['RECURLY_API_KEY']).RECURLY_API_KEY, TOKEN);
    }
  });

  const mistakes = {
    'is set too': () => ({ BILLHOOK_API_TOKEN_FILE: fileOf(TOKEN), BILLHOOK_API_TOKEN: TOKEN }),
    'does not exist': () => ({ BILLHOOK_API_TOKEN_FILE: TOKEN }),
    'is a folder': () => ({ BILLHOOK_API_TOKEN_FILE: scratchFolder() }),
    'is empty': () => ({ BILLHOOK_API_TOKEN_FILE: fileOf('\n') }),
    'not UTF-8': () => ({ BILLHOOK_API_TOKEN_FILE: fileOf(Buffer.from(`\uFEFF${TOKEN}`, 'utf16le')) }),
    'one line': () => ({ BILLHOOK_API_TOKEN_FILE: fileOf(`${TOKEN}\n${TOKEN}2\n`) }),
    'only the value': () => ({ BILLHOOK_API_TOKEN_FILE: fileOf(`BILLHOOK_API_TOKEN=${TOKEN}\n`) }),
    'without spaces': () => ({ BILLHOOK_API_TOKEN_FILE: fileOf(`${TOKEN} ${TOKEN}`) }),
  };
  for (const [cause, environment] of Object.entries(mistakes)) {
    it(`is refused with "${cause}", once, and is not repeated`, () => {
      assert.throws(
        () => parseSettings(environment(), ['BILLHOOK_API_TOKEN']),
        (error) => {
          assert.match(error.message, new RegExp(`^Check the settings:\n  .*BILLHOOK_API_TOKEN_FILE.*${cause}.*$`));
          return !inspect(error).includes(TOKEN);
        },
      );
    });
  }

  it('is read only by a command that uses the setting', () => {
    const environment = { RECURLY_API_KEY_FILE: fileOf(TOKEN), DATABASE_URL_FILE: 'missing' };
    assert.equal(parseSettings(settingsMatching(/^RECURLY_API_KEY$/, environment)).RECURLY_API_KEY, TOKEN);
  });

  describe('to a command', () => {
    const system = useApi();

    it('wins over .env and over the secrets that init wrote, as init says', async () => {
      const cwd = scratchFolder();
      writeFileSync(join(cwd, '.env'), `BILLHOOK_API_TOKEN=${TOKEN}`);
      const env = {
        BILLHOOK_API_URL: system.service.apiUrl,
        BILLHOOK_API_TOKEN_FILE: fileOf(system.env.BILLHOOK_API_TOKEN),
        BILLHOOK_ENCRYPTION_KEY_FILE: fileOf(system.env.BILLHOOK_ENCRYPTION_KEY),
      };
      const { stdout } = await billhook(['init'], { cwd, env });
      assert.match(stdout, /BILLHOOK_ENCRYPTION_KEY_FILE is set, and is used in place of/);
      const { code, stderr } = await billhook(['list'], { cwd, env });
      assert.equal(code, 0, stderr);
    });
  });
});
