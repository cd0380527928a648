import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { appStoreAssumptions, webAssumptions } from '../../../../../src/providers/recurly/site-check/assumptions.js';
import { MAX_REQUESTS } from '../../../../../src/providers/recurly/site-check/report.js';

const page = readFileSync(new URL('../../../../../docs/reference/recurly-assumptions.md', import.meta.url), 'utf8');

describe("the manual's page on Recurly", () => {
  it('has the assumptions that the code has', () => {
    const tables = page.match(/^\| Assumption .*\n(\|.*\n)+/gm).map((table) =>
      table
        .trim()
        .split('\n')
        .slice(2)
        .map((row) =>
          row
            .slice(2, -2)
            .split(' | ')
            .map((cell) => cell.trim()),
        ),
    );
    const rowsOf = (assumptions) =>
      Object.values(assumptions).map(({ text, ifWrong, whyUncheckable }) => [
        text,
        ifWrong,
        whyUncheckable ? 'no' : 'yes',
      ]);
    assert.deepEqual(tables, [rowsOf(webAssumptions), rowsOf(appStoreAssumptions)]);
  });

  it("states the site check's bound", () => {
    assert.match(page, new RegExp(`at most ${MAX_REQUESTS}\\srequests`));
  });
});
