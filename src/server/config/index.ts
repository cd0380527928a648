import { existsSync, readFileSync } from 'node:fs';
import type { TLSConfig } from '@temporalio/client';
import { parse } from 'dotenv';
import { Failure } from '../../runtime/failure.js';
import { needs, tokens } from '../../runtime/setting-values.js';
import type { TemporalTarget } from '../../temporal/connect.js';
import { openIdProblems } from './openid.js';
import { fileVariableOf, readSecretFile, secretNames, settingOf } from './secret-files.js';
import { secretsPath } from './secrets.js';
import { settingsSchema, type SettingName, type Settings } from './settings.js';

export type { Settings };
export type SettingsWith<Needed extends SettingName> = Settings & { [Name in Needed]-?: NonNullable<Settings[Name]> };
export type Environment = Record<string, string | undefined>;

const CURES: Partial<Record<SettingName, string>> = {
  BILLHOOK_ENCRYPTION_KEY: 'Run `billhook init`.',
  BILLHOOK_API_TOKEN: 'Run `billhook init`.',
  DATABASE_URL: 'Point it at PostgreSQL, or use `billhook serve --dev`.',
  TEMPORAL_ADDRESS: 'Point it at Temporal, or use `billhook serve --dev`.',
};

/** The process's environment overrides `.env`, which overrides the secrets that `billhook init` wrote. */
export function readEnvironment(): Environment {
  const given = overlay(readEnvFile('.env'), withoutBlanks(process.env));
  return overlay(readEnvFile(secretsPath(dataDirOf(given))), given);
}

/** A setting in `upper` replaces the one in `lower`, whether each is given as NAME or as NAME_FILE. */
export function overlay(lower: Environment, upper: Environment): Environment {
  const replaced = new Set(Object.keys(upper).map(settingOf));
  return { ...Object.fromEntries(Object.entries(lower).filter(([name]) => !replaced.has(settingOf(name)))), ...upper };
}

export function dataDirOf(environment: Environment): string {
  return settingsSchema.shape.BILLHOOK_DATA_DIR.parse(environment.BILLHOOK_DATA_DIR);
}

export function readEnvFile(path: string): Environment {
  if (!existsSync(path)) return {};
  const text = readFileSync(path, 'utf8');
  if (text.includes('\0')) throw new Failure('settings', `${path} is not UTF-8 text. Save it as UTF-8.`);
  return withoutBlanks(
    Object.fromEntries(Object.entries(parse(text)).map(([name, value]) => [name.toUpperCase(), value])),
  );
}

function withoutBlanks(environment: Environment): Environment {
  const trimmed = Object.entries(environment).map(([name, value]) => [name, value?.trim()] as const);
  return Object.fromEntries(trimmed.filter(([, value]) => value));
}

export function settingsMatching(pattern: RegExp, environment: Environment): Environment {
  return Object.fromEntries(Object.entries(environment).filter(([name]) => pattern.test(settingOf(name))));
}

/** Gives each secret the value in its NAME_FILE. */
function readSecretFiles(environment: Environment): { given: Environment; fileProblems: string[] } {
  const given = { ...environment };
  const fileProblems: string[] = [];
  for (const name of secretNames) {
    const path = given[fileVariableOf(name)];
    if (!path) continue;
    const read = given[name] ? { problem: `is set, and ${name} is set too. Remove one` } : readSecretFile(name, path);
    if ('value' in read) given[name] = read.value;
    else fileProblems.push(`${fileVariableOf(name)} ${read.problem}.`);
  }
  return { given, fileProblems };
}

/** Checks every setting, and reports all that is wrong at once. */
export function parseSettings<Needed extends SettingName = never>(
  environment: Environment,
  needed: Needed[] = [],
): SettingsWith<Needed> {
  const { given, fileProblems } = readSecretFiles(withoutBlanks(environment));
  const isInFile = (name: string): boolean => secretNames.includes(name) && fileVariableOf(name) in given;
  const isSet = (name: string): boolean => name in given || isInFile(name);
  const shown = (name: string): string => (isInFile(name) ? `${name}, in ${fileVariableOf(name)},` : name);
  const parsed = settingsSchema.safeParse(given);
  const problems = [
    ...fileProblems,
    ...(parsed.error?.issues ?? []).map(({ path, message }) => `${shown(String(path[0]))} ${message}.`),
    ...needed.filter((name) => !isSet(name)).map((name) => `${name} is not set. ${CURES[name] ?? ''}`.trim()),
    ...Object.entries(settingsSchema.shape).flatMap(([name, schema]) => {
      const other = needs.get(schema)?.also;
      return other && isSet(name) && !isSet(other) ? `${name} needs ${other} too.` : [];
    }),
    ...openIdProblems(given, isSet),
  ];
  const names = ['BILLHOOK_API_TOKEN', 'BILLHOOK_SUPPORT_TOKEN', 'BILLHOOK_READ_TOKEN', 'BILLHOOK_APP_TOKEN'];
  const tokensOf = (name: string): string[] => tokens.safeParse(given[name]).data ?? [];
  for (const [index, name] of names.entries()) {
    const twin = names.slice(0, index).find((other) => tokensOf(other).some((token) => tokensOf(name).includes(token)));
    if (twin) problems.push(`${name} must differ from ${twin}.`);
  }
  if (problems.length > 0) throw new Failure('settings', ['Check the settings:', ...problems].join('\n  '));
  return parsed.data as SettingsWith<Needed>;
}

export function databaseUrl({ DATABASE_URL: given, DATABASE_PASSWORD: password }: Settings): string | undefined {
  if (!given || !password) return given;
  const url = new URL(given);
  url.password ||= encodeURIComponent(password);
  return url.href;
}

/** TLS is on wherever an API key or a certificate is given, as Temporal Cloud needs. */
export function targetOf(settings: Settings, address: string): TemporalTarget {
  const { TEMPORAL_TLS_CLIENT_CERT_PATH: crt, TEMPORAL_TLS_CLIENT_KEY_PATH: key, TEMPORAL_API_KEY: apiKey } = settings;
  const tls: TLSConfig = {
    clientCertPair: crt && key && { crt, key },
    serverRootCACertificate: settings.TEMPORAL_TLS_SERVER_CA_CERT_PATH,
    serverNameOverride: settings.TEMPORAL_TLS_SERVER_NAME,
  };
  const secure = settings.TEMPORAL_TLS ?? (apiKey !== undefined || Object.values(tls).some(Boolean));
  return { address, apiKey, tls: secure && tls };
}
