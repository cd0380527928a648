import { execSync } from 'node:child_process';
import { chromium } from 'playwright-core';

/** Debian's Chromium, or the one that CHROMIUM names. A test that cannot get it fails. */
export function launchBrowser() {
  const executablePath = process.env.CHROMIUM ?? execSync('command -v chromium').toString().trim();
  return chromium.launch({ executablePath });
}
