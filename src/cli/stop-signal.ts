/** Resolves at the first Ctrl-C or SIGTERM. `npm` passes on the one that the terminal also sent, so repeats are ignored. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  });
}
