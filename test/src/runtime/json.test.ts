import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseJson, stringifyJson } from '../../../src/runtime/json.js';

describe('JSON', () => {
  it('keeps the digits of a large whole number, and leaves other numbers as they are', () => {
    const text = '[1790000000000000001,-1790000000000000001.0,9007199254740991,30.50,1e3]';
    assert.equal(
      stringifyJson(parseJson(text)),
      '[1790000000000000001,-1790000000000000001,9007199254740991,30.5,1000]',
    );
  });

  it('finds the smallest large number wherever a number may stand', () => {
    for (const text of ['#', '-#', '[#]', '[0,#]', '{"id":#}', '{"id":\n\t#.0}'])
      assert.match(stringifyJson(parseJson(text.replace('#', '9007199254740993'))), /9007199254740993/);
  });

  it('takes the last of a repeated key', () => {
    assert.deepEqual(parseJson('{"id":1,"id":null}'), { id: null });
    assert.deepEqual(parseJson('{"id":1790000000000000001,"id":null}'), { id: null });
  });

  it('writes back what it read', () => {
    fc.assert(
      fc.property(fc.json(), (text) => stringifyJson(parseJson(text)) === text),
      { seed: 20270304 },
    );
  });
});
