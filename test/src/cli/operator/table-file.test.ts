import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { z } from 'zod';
import { readTable } from '../../../../src/cli/operator/table-file/index.js';

const schema = z.object({ id: z.string(), name: z.string(), size: z.enum(['s', 'm'], 'must be s or m').optional() });
const format = { schema, ids: ['id'], mostMiB: 2 };

async function read(content, chunkBytes = Infinity, changes = {}) {
  const bytes = Buffer.from(content);
  const size = Math.min(chunkBytes, bytes.length);
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) || 0 }, (_, n) =>
    bytes.subarray(n * size, (n + 1) * size),
  );
  const rows = [];
  for await (const each of readTable(Readable.from(chunks), 'table.csv', { ...format, ...changes })) rows.push(each);
  return rows;
}

describe('a table file', () => {
  const plain = 'id,name,size\n007,Zoë,s\nb2,"Smith, J",\n';
  const rows = [
    { id: '007', name: 'Zoë', size: 's' },
    { id: 'b2', name: 'Smith, J' },
  ];
  const utf16 = Buffer.from(`\ufeff${plain.replaceAll('\n', '\r\n')}`, 'utf16le');

  for (const [form, content, lines] of [
    ['plain CSV', plain, [2, 3]],
    ['CSV with no last line end', plain.trimEnd(), [2, 3]],
    ["Excel's CSV UTF-8", `\ufeff${plain.replaceAll('\n', '\r\n')}`, [2, 3]],
    ["an old Mac's lines", plain.replaceAll('\n', '\r'), [2, 3]],
    ['UTF-16', utf16, [2, 3]],
    ['big-endian UTF-16', Buffer.from(utf16).swap16(), [2, 3]],
    ['semicolons, after a hint', 'sep=;\nid;name;size\n007;Zoë;s\nb2;Smith, J;\n', [3, 4]],
    [
      "tabs, with COPY's null and an empty first column",
      '\tid\tname\tsize\n\t007\tZoë\ts\n\tb2\tSmith, J\t\\N\n',
      [2, 3],
    ],
    ['any case, order and padding', ' Size , NAME,"Id"\ns ,\u00a0Zoë, "007" \nNULL, "Smith, J",b2\n', [2, 3]],
    ['a title and empty rows', 'Our "list,,\n,,\nid,name,size\n\n007,Zoë,s\n,,\n \nb2,"Smith, J",\n\n', [5, 8]],
    ['other columns', 'id,note,name,size,\n007,"two\r\nlines",Zoë,s,\nb2,5" disk,"Smith, J",,\n', [2, 4]],
    ['notes of several lines', 'id\tnote\tname\tsize\n="007"\t"a\nb"\tZoë\ts\nb2\t"""c""\nd"\tSmith, J\t\n', [2, 4]],
    ['ids that are guarded as text', `id,name,size\n="007",Zoë,s\n"=""b2""","Smith, J",\n`, [2, 3]],
    ['two files joined', `id,name,size\n'007,Zoë,s\n\ufeffid,name,size\nb2,"Smith, J",\n`, [2, 4]],
    ["psql's unaligned output", 'id|name|size\n007|Zoë|s\nb2|Smith, J|\n(2 rows)\n', [2, 3]],
    ["psql's timing", `Timing is on.\n${plain}Time: 0,412 ms\n`, [3, 4]],
    ['invisible characters', 'id,name,size\n\u200e007\u200b,Zo\u00adë,s\nb2,"Smith, J",\n', [2, 3]],
    [
      "psql's aligned output",
      ' id  |   name   | note | size \n-----+----------+------+------\n 007 | Zoë      | "a   | s\n b2  | Smith, J |      | \n(2 rows)\n\n',
      [3, 4],
    ],
    [
      "psql's output with borders, in German",
      '┌─────┬──────┬──────┐\n│ id  │ name │ size │\n├─────┼──────┼──────┤\n│ 007 │ Zoë  │ s    │\n│ b2  │ Smith, J │  │\n└─────┴──────┴──────┘\n(2 Zeilen)\n',
      [4, 5],
    ],
  ]) {
    it(`reads ${form}, in chunks of any size`, async () => {
      const expected = rows.map((row, index) => ({ line: lines[index], row }));
      for (const chunkBytes of [Infinity, 1]) assert.deepEqual(await read(content, chunkBytes), expected);
    });
  }

  it('reads Windows-1252 where only a title or another column is not ASCII', async () => {
    const others = [];
    const content = Buffer.from('Übersicht\nid,name,city\n1,Ann,Köln\n', 'latin1');
    const found = await read(content, Infinity, { onOtherColumns: (names) => others.push(...names) });
    assert.deepEqual([found, others], [[{ line: 3, row: { id: '1', name: 'Ann' } }], ['city']]);
  });

  const withIds = (...ids) => `id,name\n${ids.map((id) => `${id},Ann\n`).join('')}`;

  for (const [mistake, content, message] of [
    ['no content', '\n', /It is empty/],
    ['a workbook', 'PK\x03\x04\0\0', /save it as "CSV UTF-8"/],
    ['no header', '1,Ann\n', /no header that names the columns id, name\. It begins with "1,Ann"\.$/],
    ['other names', '\nuser_id,full_name\n', /no header .* It begins with "user_id,full_name"\.$/],
    [
      'a second header',
      'id,name\n1,Ann\nName,Id\nBob,2\n',
      /Line 3: this header has other columns than the one on line 1/,
    ],
    ['a missing column', 'Title\nid;nom\n', /Line 2: the header has no column named name\. It has: id, nom\./],
    ['a column that is there twice', 'id,name,ID\n', /Line 1: the header has two columns named id/],
    ['an empty cell', 'id,name\n\n1,\n', /Line 3: name is empty/],
    ['a wrong value', 'id,name,size\n1,Ann,xl\n', /Line 2: size "xl" must be s or m\./],
    ['too few cells', 'id,name,size\n1,s\n', /Line 2: it has 2 cells, and the header has 3/],
    ['too many cells', 'id,name\n1,Smith, J\n', /Line 2: it has 3 cells, and the header has 2/],
    ['an open quote', 'id,name\n1,Ann\n2,"Bob\n3,Cy\n', /Line 3: a quote is never closed/],
    ['a quote that swallows a row', 'id,name\n1,"Ann\n2,Bob"\n', /Line 2: name "Ann\\n2,Bob" holds a quote, a line/],
    [
      'a quote that swallows a row in an ignored column',
      'id,name,note\n1,Ann,"big\n2,Bob,\n3,Cy,"ok"\n4,Di,\n',
      /Line 2: a quote is never closed/,
    ],
    ['an id in single quotes', "id,name\n'a1',Ann\n", /Line 2: id "'a1'" holds a quote/],
    ...['#NV', '#N/D', '#¡REF!', 'Err:502'].map((cell) => [cell, `id,name\n1,${cell}\n`, /is a spreadsheet's error/]),
    ['another encoding', Buffer.from('id,name\n1,Zoë\n', 'latin1'), /Line 2: name .* is not UTF-8/],
    ['a failed look-up', 'id,name\n1,#N/A\n', /Line 2: name "#N\/A" is a spreadsheet's error/],
    ...['1.23E+17', '"1,23457E+17"', '"1,234,567"', '123456.0'].map((id) => [
      `the id ${id}`,
      withIds('1', id),
      /Line 3: id .* was formatted as a number\. Export/,
    ]),
    ['a rounded id', withIds('1', '123456789012345000'), /Line 3: id "123456789012345000" was rounded/],
    ['rounded ids of 16 digits', withIds(...[1, 2, 3, 4].map((n) => `12345678901234${n}0`)), /Line 2: .* was rounded/],
    ['a row without end', `id,name\n1,"${'x'.repeat(1_100_000)}`, /Line 2: the row is longer than 1 MiB/],
    ['too many bytes', 'x'.repeat(2 ** 21 + 1), /larger than the limit of 2 MiB/],
  ]) {
    it(`names the cause of ${mistake}`, () => assert.rejects(read(content), { message }));
  }

  it('takes long ids of which some end in zeros by chance', async () => {
    const ids = Array.from({ length: 1000 }, (_, n) => String(123456789012345000n + BigInt(n)));
    assert.equal((await read(withIds(...ids))).length, 1000);
    assert.equal((await read(withIds('1234567890123450'))).length, 1);
  });

  it('lists the first ten mistakes, and counts the rest', async () => {
    const { message } = await read(`id,name\n${'1,\n'.repeat(13)}`).catch((error) => error);
    assert.match(
      message,
      /^table\.csv cannot be used\.(\n {2}Line \d+: name is empty\.){10}\n {2}And 3 more mistakes\.$/,
    );
  });

  it('yields rows long before the end of its input, and closes the input when the reader stops', async () => {
    let sent = 0;
    const input = Readable.from(
      (function* endless() {
        yield Buffer.from('id,name\n');
        for (; ; sent++) yield Buffer.from('1,Ann\n'.repeat(1000));
      })(),
    );
    const closed = new Promise((resolve) => input.on('close', resolve));
    const table = readTable(input, 'table.csv', { ...format, mostMiB: 100 });
    assert.equal((await table.next()).value.line, 2);
    await table.return();
    await closed;
    assert.ok(sent < 100, `${sent} chunks were read`);
  });
});
