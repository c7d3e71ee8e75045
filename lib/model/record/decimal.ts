/** Arithmetic on numbers as people type them, so that 0.579 - 0.535 is 0.044. */

const DECIMAL = /^([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([-+]?\d{1,3}))?$/i;
const MOST_CHARACTERS = 64;

export function isDecimal(text: string): boolean {
  return text.length <= MOST_CHARACTERS && DECIMAL.test(text) && Number.isFinite(Number(text));
}

/** The value is `digits` over ten to the power of `places`. */
function parse(text: string): { digits: bigint; places: number } {
  const [, sign, whole, fraction = "", exponent = "0"] = DECIMAL.exec(text) as RegExpExecArray;
  return { digits: BigInt(`${sign}${whole}${fraction}`), places: fraction.length - Number(exponent) };
}

/** `after - before` with its sign, to as many places as the finer of the two has. */
export function difference(after: string, before: string): string {
  const [a, b] = [parse(after), parse(before)];
  const places = Math.max(a.places, b.places, 0);
  const scaled = ({ digits, places: own }: typeof a): bigint => digits * 10n ** BigInt(places - own);
  const result = scaled(a) - scaled(b);
  const digits = (result < 0n ? -result : result).toString().padStart(places + 1, "0");
  return `${result < 0n ? "-" : "+"}${places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits}`;
}
