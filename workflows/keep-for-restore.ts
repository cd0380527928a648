/**
 * Ends at once. Its input stays in Temporal for the namespace's retention, so that an erasure or a features file can be
 * read back after the store is restored from an older backup.
 */
export function keepForRestore(): Promise<void> {
  return Promise.resolve();
}
