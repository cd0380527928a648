import { Command, Option } from 'commander';
import { dataDirOf, parseSettings, readEnvironment, type Settings } from '../server/config/index.js';
import { addMissingTokens, simulationFolder, writeSecrets } from '../server/config/secrets.js';
import { roles, type ProcessRole } from '../server/config/roles.js';
import type { SettingName } from '../server/config/settings.js';
import type { Launch } from '../server/serve.js';
import type { Logger } from '../runtime/telemetry.js';
import { exitSoon, stopSignal } from '../runtime/stops.js';
import { checkCredentials, definitions } from '../providers/index.js';

export function serveCommand(): Command {
  return new Command('serve')
    .summary('run the service')
    .description('Runs the webhook ingress, the worker and the API. Settings come from the environment or .env.')
    .addOption(new Option('--role <role...>', 'run only these parts').choices(roles))
    .option('--dev', 'make the secrets, and embed whichever of Temporal and the database is not set')
    .addOption(
      new Option('--simulate', 'run everything embedded, against a Recurly that `billhook sim` drives').conflicts([
        'role',
        'dev',
      ]),
    )
    .addHelpText(
      'after',
      '\nExamples:\n  billhook serve --dev\n  billhook serve --simulate\n  billhook serve --role ingress\n  billhook serve --role worker api',
    )
    .action(
      ({ role = roles, dev = false, simulate }: { role?: readonly ProcessRole[]; dev?: boolean; simulate?: boolean }) =>
        (simulate ? runSimulation() : run(role, dev)).finally(exitSoon),
    );
}

async function runSimulation(): Promise<void> {
  const environment = readEnvironment();
  const [{ startSimulation }, { createLogger }] = await Promise.all([
    import('../dev/simulation/start.js'),
    import('../runtime/telemetry.js'),
  ]);
  const log = createLogger(parseSettings({ BILLHOOK_LOG_LEVEL: environment.BILLHOOK_LOG_LEVEL }).BILLHOOK_LOG_LEVEL);
  const folder = simulationFolder(dataDirOf(environment));
  const service = await startSimulation({ folder, environment, log });
  const started = { ready: Promise.resolve(service), drain: () => Promise.resolve(), stop: service.stop };
  await runUntilStopped(started, log, { simulating: true, folder }, () => log.info('Try: billhook sim subscribe acme'));
}

async function run(wanted: readonly ProcessRole[], dev: boolean): Promise<void> {
  if (dev) {
    const dataDir = dataDirOf(readEnvironment());
    writeSecrets(dataDir);
    addMissingTokens(dataDir);
  }
  const settings = parseSettings(readEnvironment(), ['BILLHOOK_ENCRYPTION_KEY', ...neededBy(wanted, dev)]);

  // The service's modules are loaded only here, so that the other commands start quickly.
  const [{ launch }, { createLogger }] = await Promise.all([
    import('../server/serve.js'),
    import('../runtime/telemetry.js'),
  ]);
  const log = createLogger(settings.BILLHOOK_LOG_LEVEL);
  const starting = launch({ settings, roles: wanted, log });
  await runUntilStopped(starting, log, { roles: wanted }, () => warnOfMissingSettings(settings, wanted, log));
}

async function runUntilStopped(launch: Launch, log: Logger, about: object, advise: () => void): Promise<void> {
  const stopped = stopSignal();
  const running = launch.ready.then(
    ({ webhookUrl, apiUrl, consoleUrl, metricsUrl, temporalAddress, uiUrl, broken }) => {
      log.info({ ...about, webhookUrl, apiUrl, consoleUrl, metricsUrl, temporalAddress, uiUrl }, 'billhook is ready');
      advise();
      return broken;
    },
  );

  try {
    const signal = await Promise.race([stopped, running]);
    log.info({ signal }, 'billhook is stopping');
    // Ctrl-C comes from a person, who has no load balancer to wait for.
    if (signal === 'SIGTERM') await launch.drain();
  } finally {
    await launch.stop();
    log.info('billhook has stopped');
  }
}

/** A role requires only the settings that it uses, so the process facing the internet needs no token or database URL. */
export function neededBy(wanted: readonly ProcessRole[], dev: boolean): SettingName[] {
  const needed: SettingName[] = wanted.includes('api') ? ['BILLHOOK_API_TOKEN'] : [];
  if (!dev) needed.push('TEMPORAL_ADDRESS');
  if (!dev && wanted.some((role) => role !== 'ingress')) needed.push('DATABASE_URL');
  return needed;
}

function warnOfMissingSettings(settings: Settings, wanted: readonly ProcessRole[], log: Logger): void {
  const missing = wanted.includes('ingress') && checkCredentials(settings);
  if (missing) log.warn(missing);
  if (wanted.includes('worker') && definitions.recurly.hasCredentials(settings) && !settings.RECURLY_API_KEY) {
    log.warn("Recurly's notifications are only recorded and forwarded. Set RECURLY_API_KEY for access answers.");
  }
}
