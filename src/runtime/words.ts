/** Figures in words, for the commands and the console. */
export function count(howMany: number, one: string, many = `${one}s`): string {
  return `${howMany.toLocaleString('en')} ${howMany === 1 ? one : many}`;
}

const SPANS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

export function span(ms: number, round = Math.round): string {
  const seconds = Math.abs(ms) / 1000;
  const [unit, size] = SPANS.find(([, each]) => seconds >= 2 * each) ?? ['second', 1];
  return count(round(seconds / size), unit);
}
