import type Router from '@koa/router';
import type { Stops } from './stops.js';

/** What a process's parts know about the process as a whole. */
export interface ProcessState {
  /** Whether the process has checked its key and its store against Temporal. That check also detects a restore. */
  checked: boolean;
  /** Whether anything, such as a load balancer, has asked for /readyz. */
  probed: boolean;
}

/**
 * Adds /healthz and /readyz. The role is ready if `check` resolves and the process is not stopping. Anyone can call the
 * probes, so they give no reason, and all who ask at once share one check.
 */
export function addProbes(
  router: Router,
  { state, stops }: { state: ProcessState; stops: Stops },
  check: () => Promise<unknown>,
): void {
  let checking: Promise<boolean> | undefined;
  const passes = (): Promise<boolean> =>
    (checking ??= check()
      .then(
        () => true,
        () => false,
      )
      .finally(() => (checking = undefined)));

  router.get('/healthz', (context) => {
    context.body = { status: 'ok' };
  });
  router.get('/readyz', async (context) => {
    state.probed = true;
    const isReady = !stops.stopping.aborted && (await passes());
    context.body = { status: isReady ? 'ready' : 'not ready' };
    context.status = isReady ? 200 : 503;
  });
}
