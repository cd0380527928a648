import assert from 'node:assert/strict';

/** `now` without the fields that `before` lacks, since later versions may add some. Lists keep every item. */
function fieldsOf(before, now) {
  if (Array.isArray(before) && Array.isArray(now)) return now.map((item, index) => fieldsOf(before[index], item));
  if (!(before instanceof Object && now instanceof Object)) return now;
  return Object.fromEntries(Object.keys(before).map((key) => [key, fieldsOf(before[key], now[key])]));
}

export function assertKept(before, now) {
  assert.deepEqual(fieldsOf(before, now), before);
}
