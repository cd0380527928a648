import { apiSettings, run } from '../in-process.js';

/** Runs doctor with the system's settings and some changes. `troubles` holds the checks that were not ok. */
export function doctorOf(system) {
  return async (changes = {}) => {
    const { code, stdout } = await run(['doctor', '--json'], { ...system.env, ...apiSettings(system), ...changes });
    const troubled = JSON.parse(stdout).checks.filter(({ outcome }) => outcome !== 'ok');
    return {
      code,
      troubles: Object.fromEntries(troubled.map((each) => [each.name, `${each.outcome}: ${each.detail}`])),
    };
  };
}
