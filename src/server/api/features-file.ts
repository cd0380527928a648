/** The schema of a features file. The API checks it. The command checks it too, to name the line of a mistake. */
import { z } from 'zod';
import { MAX_CODE_LENGTH } from '../../billing/model.js';
import { text } from './requests.js';

const LARGEST = 1e15;
const NUMBER = `a number from 0 to ${LARGEST.toExponential()}`;
const LEAVE_OUT = 'To turn it off, leave it out';

const NOT_A_NAME = "is no feature's name: up to 64 letters, digits, dots, colons, hyphens and underscores";

export const featureName = z.string().regex(/^[a-z\d][\w.:-]{0,63}$/i, NOT_A_NAME);

const limit = z.number(`must be ${NUMBER}`).min(0, `must be ${NUMBER}`).max(LARGEST, `must be ${NUMBER}`);
const floor = z.union([limit, z.literal(true)], `must be true, or ${NUMBER}. ${LEAVE_OUT}`);
export const customValue = z
  .union([limit, z.literal(true)], `must be true, or ${NUMBER}. To turn it off, use 0`)
  .describe('A limit, or true for no limit. It replaces what the features file gives');
const allowance = z.union(
  [limit, z.literal(true), z.strictObject({ each: limit })],
  `must be true, ${NUMBER}, or { each: a number }. ${LEAVE_OUT}`,
);

function byName<Value extends z.ZodType>(value: Value): z.ZodRecord<z.ZodString, Value> {
  return z.record(featureName, value, {
    error: ({ code }) => (code === 'invalid_key' ? NOT_A_NAME : 'must list features, as in { projects: 50 }'),
  });
}

const byCode = z.record(
  text(),
  byName(allowance),
  `must list codes of up to ${MAX_CODE_LENGTH} characters, each with its features`,
);

export const featuresFile = z
  .strictObject(
    {
      everyone: byName(floor).default({}).describe('The least that any account has, unless it is blocked'),
      plans: byCode.default({}),
      addOns: byCode.default({}),
    },
    'may hold only everyone, plans and addOns',
  )
  .superRefine((file, context) => {
    const sections = (['plans', 'addOns'] as const).map((section) =>
      Object.keys(file[section]).map((code) => [section, code] as const),
    );
    const names = [
      ...Object.keys(file.everyone).map((name) => ['everyone', name]),
      ...sections
        .flat()
        .flatMap(([section, code]) => Object.keys(file[section][code] ?? {}).map((name) => [section, code, name])),
    ];
    // Codes ignore letter case and feature names do not, so two spellings would merge two plans or split one feature.
    for (const paths of [...sections, names]) {
      const spellings = new Map<string, string>();
      for (const path of paths) {
        const key = path.at(-1) ?? '';
        const first = spellings.get(key.toLowerCase()) ?? key;
        spellings.set(key.toLowerCase(), first);
        if (first !== key)
          context.addIssue({ code: 'custom', path: [...path], message: `differs from ${first} only in letter case` });
      }
    }
  });
