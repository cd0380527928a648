import fc from 'fast-check';

/**
 * An account's life, as whether it owes after each change, and that life's signals in any order and with repeats.
 * Each carries the document of its own change or of a later one. Falling into debt is the starting event.
 */
export const lives = fc.array(fc.boolean(), { minLength: 1, maxLength: 6 }).chain((later) => {
  const owes = [true, ...later];
  const signalsOf = (_, change) =>
    fc.array(fc.integer({ min: change, max: owes.length - 1 }), { minLength: 1, maxLength: 2 }).map((reads) =>
      reads.map((read) => ({
        event: { id: `evt_${change}`, type: 'subscription.changed', data: { sequence: change } },
        access: { provider: 'recurly', account: 'acme', sequence: read, subscriptions: [{ unpaid: owes[read] }] },
        starts: owes[change] && !owes[change - 1],
      })),
    );
  return fc
    .tuple(...owes.map(signalsOf))
    .chain((all) => fc.shuffledSubarray(all.flat(), { minLength: all.flat().length }))
    .map((signals) => ({ owes, signals }));
});
