/** Finds ids that a spreadsheet has damaged by reading them as numbers. */

/** A spreadsheet keeps this many digits of a number, and turns the rest into zeros. */
const KEPT_DIGITS = 15;
const TOO_UNLIKELY = Math.log(0.002);

export const FORMAT_AS_TEXT = 'Export the table again, and have the spreadsheet read that column as text.';

/** 1.23E+17, 12345.00 or 1,234,567, with the separators of any locale. */
export function isFormattedAsNumber(id: string): boolean {
  return /^\d([.,]\d+)?E\+\d+$|^\d{4,}[.,]0{1,2}$|^[1-9]\d{0,2}([,.'’\s]\d{3})+([.,]00)?$/i.test(id);
}

export interface RoundingCheck {
  add: (id: string, line: number) => void;
  /** The first id that looks rounded, if the column has more of them than chance would give. */
  result: () => { id: string; line: number } | undefined;
}

/** A true id can end in zeros too, so only the column as a whole shows whether it was rounded. */
export function checkRounding(): RoundingCheck {
  let first: ReturnType<RoundingCheck['result']>;
  let [expected, found, logFactorial] = [0, 0, 0];
  return {
    add(id, line) {
      if (id.length <= KEPT_DIGITS || !/^[1-9]\d+$/.test(id)) return;
      expected += 10 ** (KEPT_DIGITS - id.length);
      if (/[1-9]/.test(id.slice(KEPT_DIGITS))) return;
      first ??= { id, line };
      logFactorial += Math.log(++found);
    },
    // The chance that so many true ids end in zeros is at most expected^found / found!.
    result: () => (found * Math.log(expected) - logFactorial < TOO_UNLIKELY ? first : undefined),
  };
}
