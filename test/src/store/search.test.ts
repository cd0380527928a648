import assert from 'node:assert/strict';
import { useApi } from '../../support/api.js';
import { subscribe } from '../../support/store.js';
import { operatorOf } from '../cli/in-process.js';

describe('a search for what was pasted from a ticket', () => {
  const system = useApi();
  const search = (q, prefix = undefined) => system.api.call('GET', '/search', { query: { q, prefix } });
  const found = async (q, prefix = undefined) => (await search(q, prefix)).data.map(({ account }) => account);

  before(async () => {
    await subscribe(system.store, 'ann@example.com', { invoiceNumber: 1008 });
    await subscribe(system.store, 'bob', { invoiceNumber: 'IE1009' });
    for (const code of ['<bob>', 'bo\u200bb']) await subscribe(system.store, code);
  });

  for (const text of [
    'No. 1008',
    'no 1008',
    'Invoice 1008',
    'INVOICE #1008',
    'Invoice number: 1008.',
    'Invoice No.\u00a01008',
    '№1008',
    '<ann@example.com>',
    'Ann Lee <Ann@Example.com>',
    'mailto:ann@example.com',
    '“ann@example.com”,',
    '\u202a1008\u202c',
    '\ufeffann@\u200bexam\u00adple.com\t',
  ]) {
    it(`takes ${JSON.stringify(text)}`, async () => assert.deepEqual(await found(text), ['ann@example.com']));
  }

  it('is the same for the commands', async () => {
    assert.match((await operatorOf(system).succeeds('show No.1008')).stdout, /ann@example\.com has access/);
  });

  it('prefers a code that is exactly the text', async () => {
    assert.deepEqual([await found('<bob>'), await found('bo\u200bb')], [['<bob>'], ['bo\u200bb']]);
  });

  it("keeps a country's prefix as part of an invoice number", async () => {
    assert.deepEqual([await found('Invoice ie1009'), await found('NO1008')], [['bob'], []]);
  });

  it('finds the start of a pasted code, and nothing for invisible characters alone', async () => {
    assert.deepEqual([await found('\u200eann@', true), await found('\u200e', true)], [['ann@example.com'], []]);
  });

  it('says when more codes begin with the text than it lists', async () => {
    const sizeOf = ({ data, more }) => [data.length, more];
    for (let n = 0; n < 20; n++) await subscribe(system.store, `shop-${n}`);
    assert.deepEqual(sizeOf(await search('shop', true)), [20, false]);
    await subscribe(system.store, 'shop-20');
    assert.deepEqual(sizeOf(await search('shop', true)), [20, true]);
  });
});
